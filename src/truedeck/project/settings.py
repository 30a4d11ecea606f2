"""The `truedeck:` settings of a document: from _quarto.yml, the folders' _metadata.yml and its own front matter."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from truedeck.project.course import Course
from truedeck.system.errors import error_at

CHOICES = {"unbound": ("error", "warn"), "decimal-mark": (".", ",")}


@dataclass(frozen=True)
class Settings:
    literal: tuple[str, ...] = ()
    unbound: str = "error"
    decimal_mark: str = "."

    def merged(self, given: object, file: str, line: int | None = None) -> "Settings":
        """As in Quarto, a nearer value replaces a farther one, and lists add up."""
        if given is None:
            return self
        if not isinstance(given, dict):
            raise error_at(file, line, "`truedeck:` must hold settings, such as `unbound: warn`, indented below it.")
        settings = self
        for name, value in given.items():
            if name == "literal":
                settings = replace(settings, literal=(*settings.literal, *_phrases(value, file, line)))
            elif name not in CHOICES:
                raise error_at(file, line, f"truedeck has no setting `{name}`. Use literal, unbound or decimal-mark.")
            elif value not in CHOICES[name]:
                allowed = " or ".join(f'"{choice}"' for choice in CHOICES[name])
                raise error_at(file, line, f"`{name}` cannot be {value!r}. Make it {allowed}.")
            else:
                settings = replace(settings, **{name.replace("-", "_"): value})
        return settings


def settings_for(course: Course, path: Path) -> Settings:
    """All but those of the document's own front matter."""
    settings = Settings()
    for name, level in course.settings_chain(path):
        settings = settings.merged(level.get("truedeck"), name)
    return settings


def _phrases(value: object, file: str, line: int | None) -> list[str]:
    if not isinstance(value, list):
        raise error_at(file, line, '`literal` must be a list of phrases. Write it as `literal: ["10-fold"]`.')
    for phrase in value:
        if not isinstance(phrase, str | int | float):
            raise error_at(file, line, f"{phrase!r} in `literal` is not a phrase. Put it in quotation marks.")
        if not isinstance(phrase, str) or not re.search(
            r"[^\W\d]", re.sub(r"(?<=\d)(?:e[-+]?\d+|[kKMB]\b)", "", phrase)
        ):
            raise error_at(
                file,
                line,
                f"`{phrase}` in `literal` is a bare number, which would hide every result that equals it. "
                "Add a word that goes with it, or mark it `.lit` where it stands.",
            )
    return value
