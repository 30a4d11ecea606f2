"""A body cell of a table that quotes a recorded frame."""

import re
from dataclasses import replace

from truedeck.documents.inline import read_inline, without_emphasis
from truedeck.documents.lines import Line
from truedeck.documents.segments import Cell, Context, Segment, Text

SPAN = re.compile(r"\[(.*)\]\{[^{}]*\}", re.DOTALL)
NUMBER_IN_MATH = re.compile(r"\$([-+.\d?](?:[-+.,\d?e{}^ ]|\\[,%]|\\times)*)\$")
TWICE = "this cell is already checked against its table. Remove the pin and keep the number"


def read_bound_cell(cell: Line, context: Context, found: list[Segment]) -> Cell:
    """The cell without its emphasis. Any marks in it are added to `found`."""
    found += [
        segment for segment in read_inline(cell, replace(context, no_pins=TWICE)) if not isinstance(segment, Text)
    ]
    cell = without_emphasis(cell)
    if span := SPAN.fullmatch(cell.text):
        cell = without_emphasis(cell.cut(*span.span(1)))
    if math := NUMBER_IN_MATH.fullmatch(cell.text):
        return Cell(*cell.cut(*math.span(1)), context, math=True)
    return Cell(*cell, context)
