"""How a script hands its results to the lecture.

Under `build` they are stored when the script succeeds. A script that runs by itself has them checked in the
same way, and stores nothing.
"""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec

from truedeck.compute.recording import keep
from truedeck.compute.results import Entry, Kind
from truedeck.recordable.figures import as_svg
from truedeck.recordable.names import refuse_unusable
from truedeck.recordable.refusal import Refusal
from truedeck.recordable.scalars import native
from truedeck.recordable.values import as_json, refuse_surrogates, table_of, values_in
from truedeck.system.errors import error_at
from truedeck.system.files import name_from

__all__ = ["claim", "data", "figure", "table", "value"]

_root = Path.cwd()
_Arguments = ParamSpec("_Arguments")


def _door(record: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """Reports a refusal at the line that called."""

    @wraps(record)
    def recording(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> None:
        try:
            record(*arguments, **keywords)
        except Refusal as refusal:
            raise error_at(*_caller(), str(refusal)) from None

    return recording


@_door
def value(key: str, result: object) -> None:
    """Record a number, a text, a date or a DataFrame without its index.

    A mapping, a Series, a list or a fitted model gives each of its items as `key.name`.
    """
    for kind, whole_key, content in values_in(key, result):
        _add(kind, whole_key, content)


@_door
def table(key: str, frame: object) -> None:
    """Record a DataFrame or a Series with its row labels, or the regression table of one model or of several."""
    _add("table", key, table_of(key, frame))


@_door
def claim(key: str, holds: object) -> None:
    """Record whether a statement in the lecture is true."""
    if not isinstance(holds := native(holds), bool):
        advice = "Compare, or use .all() or .any()"
        raise Refusal(key, f"is {type(holds).__name__}, but a claim is True or False. {advice}")
    _add("claim", key, holds)


@_door
def figure(key: str, drawing: object, *, alt: str) -> None:
    """Record a plot of matplotlib, seaborn or plotnine as `artifacts/figures/<key>.svg`, with what it shows."""
    if not alt.strip():
        raise Refusal(key, "has no alt text. Say in `alt` what the figure shows")
    _add("figure", key, " ".join(alt.split()), as_svg(key, drawing))


@_door
def data(key: str, content: object) -> None:
    """Record JSON for a widget as `artifacts/data/<key>.json`. A DataFrame becomes a list of rows."""
    _add("data", key, None, as_json(key, content))


def _caller() -> tuple[str, int]:
    frame = sys._getframe()
    while frame.f_code.co_filename == __file__ and frame.f_back:
        frame = frame.f_back
    return name_from(_root, _root / frame.f_code.co_filename), frame.f_lineno


def _add(kind: Kind, key: str, content: object, file: bytes = b"") -> None:
    entry = Entry(kind, key, content, *_caller())
    refuse_unusable(key, names_file=bool(entry.artifact))
    refuse_surrogates(key, content)
    keep(entry, file)
