"""The cells of a table that quotes a recorded frame."""

import re
from dataclasses import replace
from typing import NamedTuple

from truedeck.documents.inline import read_inline, without_emphasis
from truedeck.documents.lines import Line, join
from truedeck.documents.segments import Cell, Context, Segment, Text
from truedeck.documents.tables import Grid
from truedeck.number_grammar import parts_of, split_stars
from truedeck.problems.problem import Span

SPAN = re.compile(r"\[(.*)\]\{[^{}]*\}", re.DOTALL)
MATH = re.compile(r"\$([^\s$](?:\\\$|[^$])*)\$")
TWICE = "this cell is already checked against its table. Remove the pin and keep the number"


class BoundTable(NamedTuple):
    rows: list[list[Cell]]
    head: list[Cell]
    lines: list[Span]


def read_bound_table(source: str, grid: Grid, lines: list[Line], context: Context, found: list[Segment]) -> BoundTable:
    """Any marks in its body are added to `found`."""
    rows = [[_read_cell(join(cell), context, found) for cell in row] for row in grid.body]
    head = [Cell(*without_emphasis(join(cell)), context) for row in grid.head[-1:] for cell in row]
    whole = [Span(source.rfind("\n", 0, line.start) + 1, source.find("\n", line.start) + 1) for line in lines[1:]]
    return BoundTable(rows, head, [] if context.aligned else whole)


def _read_cell(cell: Line, context: Context, found: list[Segment]) -> Cell:
    """The cell without its emphasis."""
    found += [
        segment for segment in read_inline(cell, replace(context, no_pins=TWICE)) if not isinstance(segment, Text)
    ]
    cell = without_emphasis(cell)
    if span := SPAN.fullmatch(cell.text):
        cell = without_emphasis(cell.cut(*span.span(1)))
    if (math := MATH.fullmatch(cell.text)) and (parts_of(split_stars(math[1])[0]) or not math[1].strip("-")):
        return Cell(*cell.cut(*math.span(1)), context, math=True)
    return Cell(*cell, context)
