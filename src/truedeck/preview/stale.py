"""Mark stale numbers and false claims where they stand in a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from truedeck.check.findings import findings
from truedeck.compute.results import Results
from truedeck.documents.document import read_document
from truedeck.documents.segments import Mark, Printout, Segment, Table, Text
from truedeck.problems.problem import Problem, Span
from truedeck.project.course import Course

FORMULAS = "span.math"


@dataclass(frozen=True)
class Stale:
    selector: str
    typed: str | None  # what the element says, so that the mark goes as soon as a sketch shows it mended
    label: str


def stale_in(course: Course, path: Path, results: Results) -> list[Stale]:
    document = read_document(course, path)
    return [
        Stale(selector, typed, _label(problem, selector, document.source.at(problem.place)))
        for problem in findings(document.segments, results, document.settings)
        if problem.kind in ("stale", "false-claim")
        for segment in document.segments
        for selector, typed in _elements(segment, problem)
    ]


def mark(tree: LexborHTMLParser, stale: list[Stale]) -> None:
    labels: dict[LexborNode, dict[str, None]] = {}
    for each in stale:
        for node in tree.css(each.selector):
            if each.typed is None or _essence(node.text()) == _essence(each.typed):
                labels.setdefault(node, {})[each.label] = None
    for node, texts in labels.items():
        node.attrs["data-td-stale"] = "; ".join(texts)


def _elements(segment: Segment, problem: Problem[Span]) -> Iterator[tuple[str, str | None]]:
    def holds(start: int, text: str) -> bool:
        return start <= problem.place.start <= start + len(text)

    match segment:
        case Mark(kind="claim") if problem.kind == "false-claim" and holds(segment.start, segment.text):
            yield f'[data-claim="{_escaped(segment.key)}"]', None
        case Mark(kind="pin") if problem.kind == "stale" and holds(segment.start, segment.text):
            yield f'span[data-v="{_escaped(segment.key)}"]', segment.text
        case Text() if segment.tex and problem.kind == "stale" and holds(segment.start, segment.text):
            yield FORMULAS, segment.tex
        case Table() | Printout() if segment.start <= problem.place.start <= segment.body.end:
            whole = f'[data-v="{_escaped(segment.key)}"]'
            cells: list[tuple[str, str | None]] = [
                (f"{whole} tbody > :nth-child({y}) > :nth-child({x})", cell.text)
                for y, row in enumerate((segment.rows or []) if isinstance(segment, Table) else [], 1)
                for x, cell in enumerate(row, 1)
                if holds(cell.start, cell.text)
            ]
            yield from cells or [(whole, None)]


def _label(problem: Problem[Span], selector: str, typed: str) -> str:
    if problem.kind == "false-claim":
        return "false"
    if not problem.fix or "\n" in problem.fix.text:
        return "stale"
    old, new = (re.sub(r"[\\{}]", "", text).strip() for text in (typed, problem.fix.text))
    return f"{old} is now {new}" if selector == FORMULAS else f"now {new}"


def _essence(text: str) -> str:
    """What the source and the page have in common. Quarto ends a labelled equation in a tag."""
    return re.sub(r"\\tag\{[^}]*\}|\\qquad\(.*\)\s*$|\\[a-zA-Z]+|[^\w.-]", "", text.replace("−", "-"))


def _escaped(key: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", key)
