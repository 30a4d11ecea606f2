"""The `truedeck:` settings of a document: from _quarto.yml, the folders' _metadata.yml and its own front matter."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from truedeck.number_grammar import BARE_NUMBER
from truedeck.project.course import Course
from truedeck.system.errors import error_at
from truedeck.system.shipped import EXAMPLE

CHOICES = {"unbound": ("error", "warn", "ignore"), "decimal-mark": (".", ","), "online": ("error", "allow")}
NAMES = sorted([*CHOICES, "freeze", "labels", "literal", "scripts", "words"])
LABEL = re.compile(r"(?=.*[^\W\d_])\D{1,30}")


@dataclass(frozen=True)
class Settings:
    literal: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    lang: str = "en"  # Quarto's own setting
    unbound: str = "error"
    decimal_mark: str = "."
    online: str = "error"
    scripts: tuple[str, ...] = ()
    freeze: tuple[str, ...] = ()

    def merged(self, level: Mapping[str, object], file: str, line: int | None = None) -> "Settings":
        """With those of a nearer level of YAML. As in Quarto, its value replaces a farther one, and lists add up."""
        settings = replace(self, lang=lang) if isinstance(lang := level.get("lang"), str) else self
        if (given := level.get("truedeck")) is None:
            return settings
        if not isinstance(given, dict):
            raise error_at(file, line, "`truedeck:` must hold settings, such as `unbound: warn`, indented below it.")
        for name, value in given.items():
            if name not in NAMES:
                raise error_at(file, line, f"truedeck has no setting `{name}`. Use one of {', '.join(NAMES)}.")
            if name == "literal":
                settings = replace(settings, literal=(*settings.literal, *_phrases(value, file, line)))
            elif name == "labels":
                settings = replace(settings, labels=(*settings.labels, *_labels(value, file, line)))
            elif name == "scripts":
                settings = replace(settings, scripts=(*settings.scripts, *_patterns(name, value, file, line)))
            elif name == "freeze":
                settings = replace(settings, freeze=(*settings.freeze, *_patterns(name, value, file, line)))
            elif name == "words":  # which the Quarto filters read
                _check_words(value, file, line)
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
        settings = settings.merged(level, name)
    return settings


def is_phrase(text: str) -> bool:
    """Whether it is more than a bare number, and so may stand in `literal`."""
    return bool(re.search(r"[^\W\d]", BARE_NUMBER.sub(" ", text)))


def _phrases(value: object, file: str, line: int | None) -> list[str]:
    if not isinstance(value, list):
        raise error_at(file, line, '`literal` must be a list of phrases. Write it as `literal: ["10-fold"]`.')
    for phrase in value:
        if not isinstance(phrase, str | int | float):
            raise error_at(file, line, f"{phrase!r} in `literal` is not a phrase. Put it in quotation marks.")
        if not isinstance(phrase, str) or not is_phrase(phrase):
            raise error_at(
                file,
                line,
                f"`{phrase}` in `literal` is a bare number, which would hide every result that equals it. "
                "Add a word that goes with it, or mark it `.lit` where it stands.",
            )
    return value


def _labels(value: object, file: str, line: int | None) -> list[str]:
    words = [value] if isinstance(value, str) else value
    if not isinstance(words, list) or not all(isinstance(word, str) and LABEL.fullmatch(word) for word in words):
        raise error_at(file, line, "`labels` must list words, without their numbers. Write it as `labels: [Séance]`.")
    return words


def _patterns(name: str, value: object, file: str, line: int | None) -> list[str]:
    patterns = [value] if isinstance(value, str) else value
    if not isinstance(patterns, list) or not all(isinstance(pattern, str) and pattern for pattern in patterns):
        raise error_at(file, line, f'`{name}` must list paths. Write it as `{name}: ["computations/week-*/*.py"]`.')
    return patterns


def _check_words(value: object, file: str, line: int | None) -> None:
    if not isinstance(value, dict) or not all(isinstance(text, str) for text in value.values()):
        raise error_at(file, line, "`words` must give a text for each key. Write it as `words: {notes: Handout}`.")
    known = json.loads((EXAMPLE / "_extensions/truedeck/words/en.json").read_bytes())
    for key in value:
        if key not in known:
            raise error_at(file, line, f"truedeck shows no word `{key}`. Use one of {', '.join(known)}.")
