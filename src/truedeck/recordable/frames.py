"""A DataFrame or a Series as a recorded table."""

from collections.abc import Callable
from typing import Any

from truedeck.recordable.refusal import Refusal
from truedeck.recordable.scalars import native, scalar


def is_frame(item: object) -> bool:
    return hasattr(item, "columns") and hasattr(item, "itertuples")


def body(key: str, frame: Any) -> dict[str, Any]:
    """Without its index."""
    return {"columns": [str(column) for column in frame.columns], "rows": _rows(key, frame, scalar)}


def labelled(key: str, frame: Any) -> dict[str, Any]:
    """With its row labels as leading columns."""
    if is_series := hasattr(frame, "to_frame"):
        frame = frame.to_frame("Value" if frame.name is None else frame.name)
    if not is_frame(frame):
        wanted = "a DataFrame, a Series, a fitted model of statsmodels, or a mapping of such models"
        raise Refusal(key, f"is {type(frame).__name__}, but a table is {wanted}")
    index, rows = frame.index, _rows(key, frame, _cell)
    # Whole numbers that have no name are the positions of the rows, or what sorting and filtering left of them.
    are_positions = list(index.names) == [None] and index.dtype.kind == "i"
    names = [] if are_positions and (not is_series or list(index) == list(range(len(index)))) else index.names
    labels = [[_label(level) for level in (label if len(names) > 1 else [label])] if names else [] for label in index]
    return {
        "columns": [*("" if name is None else str(name) for name in names), *map(_label, frame.columns)],
        "rows": [[*label, *row] for label, row in zip(labels, rows, strict=True)],
        "labels": len(names),
        "crossed": any(name is not None for name in frame.columns.names),
    }


def _rows(key: str, frame: Any, convert: Callable[[str, Any], object]) -> list[list[object]]:
    return [
        [None if missing else convert(key, cell) for cell, missing in zip(cells, gaps, strict=True)]
        for cells, gaps in zip(frame.itertuples(index=False), frame.isna().itertuples(index=False), strict=True)
    ]


def _cell(key: str, item: Any) -> object:
    return str(item) if isinstance(native(item), bool) else scalar(key, item)


def _label(label: Any) -> str:
    if isinstance(label, tuple):
        return " ".join(filter(None, map(_label, label)))
    label = native(label)
    if isinstance(label, float):
        return "NA" if label != label else f"{label:.15g}"
    return "NA" if label is None else str(label)
