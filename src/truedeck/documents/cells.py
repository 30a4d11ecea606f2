"""A body cell of a table that quotes a recorded frame."""

import re
from dataclasses import replace

from truedeck.documents.inline import read_inline, without_emphasis
from truedeck.documents.lines import Line
from truedeck.documents.segments import Cell, Context, Segment, Text
from truedeck.number_grammar import parts_of

SPAN = re.compile(r"\[(.*)\]\{[^{}]*\}", re.DOTALL)
MATH = re.compile(r"\$([^\s$](?:\\\$|[^$])*)\$")
TWICE = "this cell is already checked against its table. Remove the pin and keep the number"


def read_bound_cell(cell: Line, context: Context, found: list[Segment]) -> Cell:
    """The cell without its emphasis. Any marks in it are added to `found`."""
    found += [
        segment for segment in read_inline(cell, replace(context, no_pins=TWICE)) if not isinstance(segment, Text)
    ]
    cell = without_emphasis(cell)
    if span := SPAN.fullmatch(cell.text):
        cell = without_emphasis(cell.cut(*span.span(1)))
    if (math := MATH.fullmatch(cell.text)) and (parts_of(math[1]) or not math[1].strip("-")):
        return Cell(*cell.cut(*math.span(1)), context, math=True)
    return Cell(*cell, context)
