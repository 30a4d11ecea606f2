"""From the name of an item to its part of a key. `R/keys.R` in the R package has the same rule."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any
from unicodedata import category, normalize

from truedeck.recordable.refusal import Refusal
from truedeck.recordable.scalars import native


def refuse_unusable(key: object, names_file: bool) -> None:
    if not isinstance(key, str) or key[:1] in ("", ".", "-") or not all(map(_fits, key)):
        raise Refusal(str(key), "is not a usable key. Use letters, digits, dots, hyphens and underscores")
    if names_file and not key.isascii():  # file systems and addresses spell other letters in more than one way
        raise Refusal(key, "is not a usable key for a file. Use the letters a to z, without accents")


def keyed(key: str, items: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    """Each item under its whole key."""
    found: dict[str, Any] = {}
    names: dict[str, Any] = {}
    for name, item in items:
        whole = f"{key}.{_part(key, name)}"
        if whole in found:
            raise Refusal(whole, f"would be the key of both `{names[whole]}` and `{name}`. Rename one of them")
        found[whole], names[whole] = item, name
    return found


def _part(key: str, name: Any) -> str:
    """`C(region)[T.west]` gives `C_region_T.west`, and the levels of a tuple are joined by dots."""
    if re.fullmatch(r"[\w.-]*", f"{name}", re.ASCII):
        return f"{name}"
    if isinstance(name, tuple):
        return ".".join(_part(key, level) for level in name if level != "")
    letters = normalize("NFC", str(native(name))).replace("−", "-")
    if not (words := ["".join(run) for fits, run in groupby(letters, _fits) if fits]):
        raise Refusal(key, f"has an item named `{name}`, with no letter or digit to make a key of. Rename it")
    return "_".join(words)


def _fits(letter: str) -> bool:
    return letter in "_.-" or category(letter)[0] in "LMN"
