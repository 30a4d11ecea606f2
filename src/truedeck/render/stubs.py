"""Stand-ins for pages that are only linked to, of which Quarto needs no more than what menus show."""

import json
import re

import yaml

from truedeck.documents.file import File
from truedeck.documents.reading import front_matter
from truedeck.project.yaml_files import Mapping

SHOWN = ("title", "order", "draft", "output-file", "output-ext")
FENCED = re.compile(r"^(`{3,}).*?^\1", re.MULTILINE | re.DOTALL)


def stub_of(file: File, held_back: bool) -> bytes:
    settings = front_matter(file)
    shown = _shown(settings) | ({"draft": True} if held_back else {})
    if formats := settings.get("format"):  # which decide the name of the page's file
        shown["format"] = (
            {name: _shown(each) or "default" for name, each in formats.items()}
            if isinstance(formats, dict)
            else formats
        )
    heading = re.search(r"^#+ .*", FENCED.sub("", file.text), re.MULTILINE) if "title" not in shown else None
    text = f"---\n{yaml.safe_dump(shown, allow_unicode=True, sort_keys=False)}---\n" if shown else ""
    text += f"{heading[0] if heading else ''}\n"
    if file.name.endswith(".ipynb"):
        cells = [{"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}]
        kernel = {"name": "python3", "language": "python", "display_name": "Python"}
        text = json.dumps({"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4})
    return text.encode()


def _shown(settings: object) -> Mapping:
    return {name: settings[name] for name in SHOWN if name in settings} if isinstance(settings, dict) else {}
