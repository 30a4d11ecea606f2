"""One typed number or text against one recorded value: the rule that pins and table cells share."""

import re
from decimal import Decimal

from truedeck.check.typed_number import TypedNumber
from truedeck.documents.segments import Cell
from truedeck.problems.problem import Edit, Problem, Span

SPECIAL = re.compile(r"[\\`*$|<\[\]^~@]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|\{(?=[{#.]|v|claim)")


def compare_number(
    cell: Cell, number: TypedNumber, value: float, place: str, step: Decimal | None = None
) -> list[Problem[Span]]:
    if number.holds(value, step):
        return []
    fresh = number.respell(value, step)
    message = f"typed {cell.text or 'nothing'}, computed {fresh}{in_full(value, fresh)}, at {place}"
    return [stale(cell.start, cell.text, message, fresh, cell.context.aligned)]


def compare_text(cell: Cell, value: str, place: str) -> list[Problem[Span]]:
    """The text may be typed as Markdown that shows it, or exactly as it was recorded."""
    value, typed = " ".join(value.split()), " ".join(cell.text.split())
    shown = re.sub(r"\\([^\w\s]|_)|(\*+)(?=\S)(.*?[^\s\\])\2", lambda markup: markup[1] or markup[3], typed)
    if value in (typed, shown, f"${typed}$" if cell.math else typed):
        return []
    message = f'typed "{typed}", computed "{value}", at {place}'
    if cell.math or (cell.context.yaml and re.search(r"""[:#'"\\]""", escaped(value))):
        return [Problem(Span.of(cell.start, cell.text), "stale", message, "Retype it: it needs quoting here.")]
    return [stale(cell.start, cell.text, message, escaped(value), cell.context.aligned)]


def escaped(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def in_full(value: float, shown: str) -> str:
    full = str(value) if isinstance(value, int) else f"{value:.6g}"
    return "" if full == re.sub(r"[{,}]", "", shown) else f" ({full})"


def stale(start: int, typed: str, message: str, fresh: str, aligned: bool = False) -> Problem[Span]:
    """Text that `update` replaces, unless that would push the columns of its table out of line."""
    span = Span.of(start, typed)
    if aligned and len(fresh) != len(typed):
        return Problem(span, "stale", message, "Retype it and realign the table, or use a pipe table.")
    return Problem(span, "stale", message, fix=Edit(span, fresh))
