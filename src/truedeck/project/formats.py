"""The formats that settings name."""

import re

from truedeck.project.yaml_files import Mapping, setting, texts

HTML_FORMAT = re.compile(r"(?:.*-)?(?:html|revealjs|dashboard)(?:\+.*)?")


def formats_in(settings: Mapping) -> Mapping:
    formats = settings.get("format")
    return (
        {str(name): each for name, each in formats.items()}
        if isinstance(formats, dict)
        else dict.fromkeys(texts(formats))
    )


def formats_without_clash(folders: list[Mapping], own: Mapping) -> list[str]:
    """Quarto adds a folder's formats to the page's own, and fails if two of them write one file.

    The page's wins. With no such clash the list is empty, which leaves the choice to Quarto.
    """
    mine = formats_in(own)
    inherited = [name for level in folders for name in formats_in(level) if name not in mine]
    is_taken = any(HTML_FORMAT.fullmatch(name) and not setting(each, "output-file") for name, each in mine.items())
    kept = [name for name in inherited if not (is_taken and HTML_FORMAT.fullmatch(name))]
    return [*mine, *kept] if kept != inherited else []
