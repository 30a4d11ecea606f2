"""Propose pins for numbers that were typed by hand."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from truedeck.check.findings import findings
from truedeck.check.numerals import Numeral, unbound_numerals
from truedeck.check.rewrite import rewrite
from truedeck.check.rounding import exact
from truedeck.check.typed_number import SIGNIFICANT, TypedNumber
from truedeck.compute.results import Results
from truedeck.documents.document import read_document
from truedeck.documents.segments import Text
from truedeck.problems.problem import Edit, Span
from truedeck.project.course import Course
from truedeck.system.console import command, count, progress

SHOWN = 5


@dataclass(frozen=True, order=True)
class Candidate:
    value: float
    key: str
    is_cell: bool = False


def adopt(course: Course, path: Path, results: Results, write: bool) -> None:
    document = read_document(course, path)
    settings, candidates = document.settings, _candidates(results)
    texts = [segment for segment in document.segments if isinstance(segment, Text)]
    texts = [text for text in texts if not (text.context.literal or text.context.lenient)]
    unbound = {each.place.start for each in findings(document.segments, results, settings) if each.kind == "unbound"}
    found = [(each, text) for text in texts for each in unbound_numerals(text, settings) if each.start in unbound]
    edits = []
    for numeral, text in sorted(found, key=lambda pair: pair[0].start):
        typed = re.sub(r"(?<!\\)\$", r"\\$", numeral.text)
        number = TypedNumber.parse(typed, settings.decimal_mark, text.kind == "math")
        matches = _matches(number, candidates) if number else []
        obstacle = _obstacle(number, matches, numeral, text, document.source.text)
        span = Span.of(numeral.start, numeral.text)
        if not obstacle:
            key = matches[0].key
            pin = rf"\val{{{key}}}{{{typed}}}" if text.kind == "math" else f"[{typed}]{{v={key}}}"
            is_script = text.kind == "math" and document.source.text[numeral.start - 1] in "^_"
            edits.append(Edit(span, f"{{{pin}}}" if is_script else pin))
        keys = [match.key for match in matches[:SHOWN]] + [f"{len(matches) - SHOWN} more"] * (len(matches) > SHOWN)
        verdict = [", ".join(keys), f"({obstacle})" if obstacle else ""]
        print(f"{document.source.place(span)}: {numeral.text}  {' '.join(verdict).strip()}")
    total = count(len(found), "unbound numeral")
    if write:
        for edit in rewrite(document.source, edits):
            progress(f"{document.source.place(edit.place)}: {document.source.at(edit.place)} -> {edit.text}")
        progress(f"Pinned {len(edits)} of {total}. Read each new pin: a value can match by chance.")
    else:
        advice = f" Run {command(f'adopt {course.name(path)} --write')} to pin them." if edits else ""
        progress(f"Of {total}, {len(edits)} can be pinned without a guess.{advice}")


def _candidates(results: Results) -> list[Candidate]:
    """Every recorded number, in order. A table's cell cannot be pinned, but it may be what a numeral means."""
    entries = results.values.values()
    numbers = [Candidate(entry.value, entry.key) for entry in entries if entry.kind == "number"]
    values = {number.value for number in numbers}
    cells = {
        Candidate(cell, f"a cell of {entry.key}", is_cell=True)
        for entry in entries
        if entry.kind == "table"
        for row in entry.value["rows"]
        for cell in row
        if isinstance(cell, int | float) and cell not in values
    }
    return sorted([*numbers, *cells])


def _matches(number: TypedNumber, candidates: list[Candidate]) -> list[Candidate]:
    assert number.number is not None
    margin = Decimal(1).scaleb(-number.decimals)

    def size(candidate: Candidate) -> Decimal:
        return exact(candidate.value, number.shift)

    first = bisect_left(candidates, number.number - margin, key=size)
    last = bisect_right(candidates, number.number + margin, key=size)
    return [candidate for candidate in candidates[first:last] if number.holds(candidate.value)]


def _obstacle(number: TypedNumber | None, matches: list[Candidate], numeral: Numeral, text: Text, source: str) -> str:
    """Why the numeral is left to a person, if it is."""
    if not number or not matches:
        return "no key matches"
    if len(matches) > 1:
        return "choose one"
    if matches[0].is_cell:
        return "quote the table, or record this value"
    if number.significant_digits < SIGNIFICANT:
        return "too few digits to be sure"
    context, before = text.context, source[numeral.start - 1 : numeral.start]
    if text.kind == "code" or context.no_pins or context.no_markup or context.aligned or context.yaml:
        return "a pin does not fit here as the text stands"
    if not source.startswith(numeral.text, numeral.start) or (text.kind == "prose" and before in list("!^]\\")):
        return "a pin does not fit here as the text stands"
    return ""
