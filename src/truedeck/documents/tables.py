"""Pandoc's four kinds of table, cut into cells."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from truedeck.documents.lines import CODE_SPAN, Line, Lines
from truedeck.documents.patterns import MATH
from truedeck.problems.problem import Span

PIPE_RULE = re.compile(r" {0,3}(?=.*\|)\|?[ \t]*+:?-++:?[ \t]*+(?:[|+][ \t]*+:?-++:?[ \t]*+)*+\|?[ \t]*+$")
PIPE = re.compile(rf"{CODE_SPAN.pattern}|{MATH}|<!--.*?-->|(?P<pipe>\|)")
GRID_RULE = re.compile(r" {0,3}\+(?::?[-=]++:?\+)++[ \t]*$")
DASHES = re.compile(r"^ {0,3}-++(?: ++-++)*+[ \t]*$")

Row = list[list[Line]]  # the lines of each cell


@dataclass(frozen=True)
class Grid:
    head: list[Row]
    body: list[Row]
    end: int  # the line after the table
    aligned: bool = True
    blocks: bool = False  # its cells hold blocks, not just a line of text


def table_at(lines: Lines, index: int) -> Grid | None:
    first, second = lines.text(index), lines.text(index + 1)
    if "|" in first and PIPE_RULE.match(second) and lines[index].indent < 4:
        return _pipe_table(lines, index)
    if GRID_RULE.match(first) and second.lstrip().startswith("|"):
        return _grid_table(lines, index)
    if DASHES.match(first) and second.strip() and first.count("-") > 2:
        return _ruled_table(lines, index)
    if DASHES.match(second) and len(second.split()) > 1 and lines.text(index + 2).strip():
        end = lines.find(r"^\s*$|^:::", index + 2) or len(lines)
        rows = [_columns([line], second) for line in lines[index:end] if not DASHES.match(line.text)]
        return Grid(rows[:1], rows[1:], end)
    return None


def is_numbered(table: Grid) -> bool:
    """Whether the first column only counts the rows, from 0 or 1, beside columns that say more."""
    firsts = [" ".join(line.text for line in row[0]).strip() if len(row) > 1 else "" for row in table.body]
    return len(firsts) > 2 and any(firsts == [str(first + row) for row in range(len(firsts))] for first in (0, 1))


def spans_of(rows: list[Row]) -> list[list[Span]]:
    """Of each cell's first line."""
    return [[Span.of(*cell[0]) for cell in row] for row in rows]


def _pipe_table(lines: Lines, index: int) -> Grid:
    rows, end = [_pipe_row(lines[index]) or [[lines[index]]]], index + 2
    while end < len(lines) and (row := _pipe_row(lines[end])):
        rows.append(row)
        end += 1
    return Grid(rows[:1], rows[1:], end, aligned=False)


def _pipe_row(line: Line) -> Row:
    line = line.stripped()
    pipes = [token.start() for token in PIPE.finditer(line.text) if token["pipe"]]
    cells = [line.cut(left + 1, right) for left, right in pairwise([-1, *pipes, len(line.text)])]
    # A pipe at either end of the line is a border, with no cell beyond it.
    return [[cell] for cell in cells[not cells[0].text : len(cells) - (not cells[-1].text)]] if pipes else []


def _grid_table(lines: Lines, index: int) -> Grid:
    end = lines.find(r"^(?! {0,3}[+|])", index) or len(lines)
    corners = {
        corner.start() for line in lines[index:end] for corner in re.finditer(r"\+(?=:?[-=])|(?<=[-=:])\+", line.text)
    }
    head: list[Row] = []
    body: list[Row] = []
    for is_rule, group in groupby(lines[index:end], lambda line: bool(GRID_RULE.match(line.text))):
        if is_rule:
            if "=" in next(group).text and not head:
                head, body = body, []
            continue
        cells: dict[int, list[Line]] = {}
        for line in group:
            walls = [wall.start() for wall in re.finditer(r"[|+]", line.text) if wall.start() in corners]
            for left, right in pairwise(sorted({0, *walls, len(line.text.rstrip()) - 1})):
                cells.setdefault(left, []).append(line.cut(left + 1, right))
        body.append([_flush_left(cell) for cell in cells.values()])
    return Grid(head, body, end, blocks=True)


def _flush_left(cell: list[Line]) -> list[Line]:
    margin = min((line.indent for line in cell if not line.blank), default=0)
    return [line.dedented(margin) for line in cell]


def _ruled_table(lines: Lines, index: int) -> Grid | None:
    """A table between lines of dashes, whose rows may take several lines."""
    rule = lines.find(DASHES.pattern, index + 1)
    if rule is None or any(line.text.startswith(("#", ":::", "```")) for line in lines[index:rule]):
        return None
    head, columns = [], lines.text(index)
    last = lines.find(DASHES.pattern, rule + 1)
    if last and lines.text(rule + 1).strip() and not any(line.blank for line in lines[index:rule]):
        columns = lines.text(rule)
        head, index, rule = [_columns(lines[index + 1 : rule], columns)], rule, last
    content = lines[index + 1 : rule]
    groups = [list(group) for blank, group in groupby(content, lambda line: line.blank) if not blank]
    rows = groups if len(groups) > 1 or head else [[line] for line in content if not line.blank]
    return Grid(head, [_columns(row, columns) for row in rows], rule + 1)


def _columns(lines: list[Line], rule: str) -> Row:
    starts = [0, *[dashes.start() for dashes in re.finditer("-+", rule)][1:], None]
    return [[line.cut(left or 0, right) for line in lines] for left, right in pairwise(starts)]
