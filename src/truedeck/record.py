"""How a script hands its results to the lecture.

Under `build` they are stored when the script succeeds. A script that runs by itself has them checked in the
same way, and stores nothing.
"""

import io
import math
import os
import re
import sys
from collections.abc import Mapping
from enum import Enum
from numbers import Integral, Rational, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

from truedeck.compute.recording import keep
from truedeck.compute.results import Entry, Kind
from truedeck.system.errors import CourseError, error_at
from truedeck.system.files import json_bytes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["claim", "data", "figure", "value"]

_KEY = re.compile(r"\w[\w.-]*", re.ASCII)
_LARGEST_WHOLE = 10**4000  # Python refuses to spell a number that is much longer
_DEEPEST_KEY = 200
_root = Path.cwd()


def value(key: str, result: object) -> None:
    """Record a number, a text, a DataFrame (as a table) or a mapping (each item as `key.name`)."""
    if hasattr(result, "columns") and hasattr(result, "itertuples"):
        _add("table", key, _table(key, result))
    elif hasattr(result, "items"):
        if str(key).count(".") > _DEEPEST_KEY:
            raise _error(f"{key[:40]}...", "nests without end. Record a mapping that does not hold itself")
        for name, item in result.items():
            value(f"{key}.{name}", item)
    else:
        scalar = _scalar(key, result)
        _add("text" if isinstance(scalar, str) else "number", key, scalar)


def claim(key: str, holds: object) -> None:
    """Record whether a statement in the lecture is true."""
    holds = _native(holds)
    if not isinstance(holds, bool):
        raise _error(key, f"is {type(holds).__name__}, but a claim is True or False. Compare, or use .all() or .any()")
    _add("claim", key, holds)


def figure(key: str, drawing: "Figure", *, alt: str) -> None:
    """Record a matplotlib figure as `artifacts/figures/<key>.svg`, with the text that describes it."""
    import matplotlib

    if not alt.strip():
        raise _error(key, "has no alt text. Say in `alt` what the figure shows")
    svg = io.BytesIO()
    # A fixed salt and no date, so that the same figure gives the same bytes.
    with matplotlib.rc_context({"svg.hashsalt": key}):
        drawing.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    _add("figure", key, " ".join(alt.split()), svg.getvalue())


def data(key: str, content: object) -> None:
    """Record JSON for a widget as `artifacts/data/<key>.json`. A DataFrame becomes a list of rows."""
    try:
        encoded = json_bytes(_plain(key, content))
    except UnicodeEncodeError as error:
        raise _not_text(key, error) from None
    except RecursionError:
        raise _error(key, "holds itself, which JSON cannot. Use numbers, texts, lists and mappings") from None
    except ValueError:
        raise _error(key, "holds NaN or infinity, which JSON cannot. Use None for what is undefined") from None
    except TypeError as error:
        raise _error(key, f"cannot be stored ({error}). Use numbers, texts, lists and mappings") from None
    _add("data", key, None, encoded)


def _native(item: object) -> object:
    item = item.value if isinstance(item, Enum) else item
    return item.tolist() if hasattr(item, "tolist") else item


def _plain(key: str, item: Any) -> object:
    item = item.to_dict("records") if hasattr(item, "itertuples") else _native(item)
    if isinstance(item, Mapping):
        return {_native(name): _plain(key, part) for name, part in item.items()}
    if isinstance(item, list | tuple):
        return [_plain(key, part) for part in item]
    return _within(key, item, sys.float_info.max) if isinstance(item, int) else item


def _within(key: str, number: Any, limit: float) -> Any:
    if abs(number) > limit:
        raise _error(key, "is too large to store. Record its logarithm or its number of digits")
    return number


def _scalar(key: str, item: object) -> int | float | str:
    item = _native(item)
    if isinstance(item, bool):
        raise _error(key, "is True or False. Record it with record.claim, or turn it into a text")
    if isinstance(item, str):
        return item
    if isinstance(item, Integral):
        return int(_within(key, item, _LARGEST_WHOLE))
    if not isinstance(item, Real):
        raise _error(key, f"is {type(item).__name__}. Record a number, a text, a mapping or a DataFrame")
    if isinstance(item, Rational):
        return float(_within(key, item, sys.float_info.max))
    if not math.isfinite(item):
        raise _error(key, f"is {item}, which no lecture can quote. Mend the computation, or record a text")
    return float(item)


def _table(key: str, frame: Any) -> dict[str, list[Any]]:
    rows = [
        [None if missing else _scalar(key, cell) for cell, missing in zip(cells, gaps, strict=True)]
        for cells, gaps in zip(frame.itertuples(index=False), frame.isna().itertuples(index=False), strict=True)
    ]
    return {"columns": [str(column) for column in frame.columns], "rows": rows}


def _caller() -> tuple[str, int]:
    frame = sys._getframe()
    while frame.f_code.co_filename == __file__ and frame.f_back:
        frame = frame.f_back
    return Path(os.path.relpath(_root / frame.f_code.co_filename, _root)).as_posix(), frame.f_lineno


def _error(key: str, complaint: str) -> CourseError:
    return error_at(*_caller(), f"`{key}` {complaint}.")


def _not_text(key: str, error: UnicodeEncodeError) -> CourseError:
    half = ascii(error.object[error.start])
    return _error(key, f"holds {half}, which is no character. Read the text with the encoding that it was saved in")


def _add(kind: Kind, key: str, content: object, file: bytes = b"") -> None:
    if not isinstance(key, str) or not _KEY.fullmatch(key):
        raise _error(key, "is not a usable key. Use letters, digits, dots, hyphens and underscores")
    try:
        json_bytes(content)
    except UnicodeEncodeError as error:
        raise _not_text(key, error) from None
    entry = Entry(kind, key, content, *_caller())
    keep(entry, file)
