"""Open a document as the kind of file that it is, and look at its front matter."""

import re
from pathlib import Path

import yaml

from truedeck.documents.file import File
from truedeck.documents.notebook import Notebook
from truedeck.project.yaml_files import Mapping, YamlLoader

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)


def read_file(path: Path, name: str, unsaved: str | None = None) -> File:
    kind = Notebook if path.suffix.lower() == ".ipynb" else File
    return kind.read(path, name) if unsaved is None else kind.of(path, name, unsaved)


def front_matter(file: File) -> Mapping:
    match = FRONT_MATTER.match(file.text)
    try:
        settings = yaml.load(match[1], YamlLoader) if match else None
    except (yaml.YAMLError, ValueError, KeyError, AttributeError):  # reported when the page is checked
        return {}
    return settings if isinstance(settings, dict) else {}
