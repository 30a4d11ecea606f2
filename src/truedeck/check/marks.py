"""Pins, bounds, claims and figures, each against what was recorded under its key."""

import re
from decimal import Decimal

from truedeck.check.keys import look_up
from truedeck.check.typed_number import COMPARISONS, TypedNumber
from truedeck.check.values import compare_number, compare_text
from truedeck.compute.results import Entry, Results
from truedeck.documents.segments import HIDDEN, Cell, Mark
from truedeck.problems.problem import Place, Problem, Span

STEP = re.compile(r"(?=.*[1-9])(?:\d*\.)?\d+", re.ASCII)


def compare_mark(mark: Mark, results: Results, decimal_mark: str) -> list[Problem[Span]]:
    is_pin = mark.kind in ("pin", "math")
    if mark.context.no_pins and (is_pin or mark.context.no_markup):
        return _malformed(mark, mark.context.no_pins)
    kinds = ("number", "text") if mark.kind == "pin" else ("number",) if is_pin else (mark.kind,)
    entry = look_up(results, mark.key, kinds, mark.start, len(mark.text))
    if isinstance(entry, Problem):
        return [entry]
    if is_pin:
        return _compare_pin(mark, entry, decimal_mark)
    if mark.kind == "claim" and not entry.value:
        message = f'"{" ".join(mark.text.split())}" does not hold: `{mark.key}` is false, at {entry.place}'
        remedy = "Read each false claim: reword the sentence and its test in the script, or mend the computation."
        return [
            Problem(
                Span.of(mark.start, mark.text),
                "false-claim",
                message,
                remedy,
                statement=Place.of_line(entry.file, entry.line),
            )
        ]
    return []


def _compare_pin(mark: Mark, entry: Entry, decimal_mark: str) -> list[Problem[Span]]:
    text = mark.text.lstrip(HIDDEN)  # the first of two backslashes, in YAML's double quotes
    cell = Cell(mark.start + len(mark.text) - len(text), text, mark.context, mark.kind == "math")
    step, relation = mark.options.get("round"), mark.options.get("op")
    if unknown := [name for name in mark.options if name not in ("round", "op", "style", "fragment-index")]:
        return _malformed(mark, f"a pin has no option `{unknown[0]}`. Use `round` or `op`")
    if entry.kind == "text":
        if step is not None or relation is not None:
            return _malformed(mark, f"`{mark.key}` is a text, at {entry.place}. Remove `round` and `op`")
        return compare_text(cell, entry.value, entry.place)
    if not (number := TypedNumber.parse(text, decimal_mark, cell.math)):
        return _malformed(mark, why_no_number(text, decimal_mark))
    if mark.before_percent and 0 < abs(entry.value) < 1:
        return _malformed(mark, f"this would show the share {entry.value:.3g} as a percentage. Put `%` inside the pin")
    if relation is not None or number.relation:
        return _compare_bound(mark, number, number.relation or relation or "", entry)
    if step is not None and not STEP.fullmatch(step):
        return _malformed(mark, f"`round={step}` is not a positive number. Write it like `round=100`")
    return compare_number(cell, number, entry.value, entry.place, Decimal(step) if step else None)


def _compare_bound(mark: Mark, number: TypedNumber, relation: str, entry: Entry) -> list[Problem[Span]]:
    if relation not in COMPARISONS:
        return _malformed(mark, f'`op="{relation}"` is not a comparison. Use "<", "<=", ">" or ">="')
    if number.number is None or "round" in mark.options:
        return _malformed(mark, "a bound is chosen by you and is not rounded. Type its number, without `round`")
    if number.bounds(entry.value, relation):
        return []
    message = f"computed {entry.value!r}, which is not {relation} {mark.text}, at {entry.place}"
    remedy = "Choose a bound that holds, and read its sentence again: `update` leaves bounds to you."
    return [Problem(Span.of(mark.start, mark.text), "stale", message, remedy)]


def why_no_number(text: str, decimal_mark: str) -> str:
    if re.search(r"(?<!\\)\$", text):
        return r"a dollar sign can open math. Write `\$` for the currency, and `\val{key}{number}` in math"
    if HIDDEN in text:
        return "this number has doubled backslashes. Put the YAML text in single quotes, where one is enough"
    other = "," if decimal_mark == "." else "."
    if TypedNumber.parse(text, other):
        return f'`{text}` is not a number when the decimal mark is "{decimal_mark}". Retype it, or set `decimal-mark`'
    return (
        f"`{' '.join(text.split())}` is not a number. Keep only the number inside the pin, or type `?` and run `update`"
    )


def _malformed(mark: Mark, message: str) -> list[Problem[Span]]:
    return [Problem(Span.of(mark.start, mark.text), "malformed", message)]
