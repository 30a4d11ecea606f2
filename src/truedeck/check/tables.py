"""A table, cell by cell, against a recorded frame."""

import re
from dataclasses import replace
from typing import Any

from truedeck.check.comparisons import names_p_value
from truedeck.check.keys import look_up
from truedeck.check.rounding import in_brief
from truedeck.check.typed_number import TypedNumber
from truedeck.check.units import fitting_scale
from truedeck.check.values import compare_number, compare_text, escaped, stale, subject_of, why_no_number, zero_p_value
from truedeck.compute.results import Entry, Results
from truedeck.documents.segments import Around, Cell, Table
from truedeck.problems.problem import Change, Edit, Problem, Span
from truedeck.system.console import count

MISSING = "–"
NO_VALUE = re.compile(r"[-–—]*|NA|NaN|n/a|none|undefined", re.IGNORECASE)


def compare_table(table: Table, results: Results, decimal_mark: str) -> list[Problem[Span]]:
    entry = look_up(results, table.key, ("table",), table.start, len(table.key))
    if isinstance(entry, Problem):
        return [entry]
    columns, rows = entry.value["columns"], entry.value["rows"]
    computed = f"computed {len(rows)} by {len(columns)}, at {entry.place}"
    if table.rows is None:
        text = "".join(f"{table.body.margin}{line}\n" for line in _pipe_table(entry, decimal_mark))
        fix = Edit(Span(table.body.start, table.body.start), text) if columns else None
        message, change = f"the table is empty; {computed}", Change(subject_of(entry), "", count(len(rows), "row"))
        return [Problem(Span.of(table.start, table.key), "stale", message, fix=fix, change=change)]
    width = next((len(row) for row in table.rows if len(row) != len(columns)), len(columns))
    if (len(table.rows), width) != (len(rows), len(columns)):
        message = f"the table's body is {len(table.rows)} by {width}; {computed}"
        remedy = "Give the table that shape, with `?` in new cells, or empty its div. Then run `update`."
        return [Problem(Span.of(table.start, table.key), "stale", message, remedy)]
    problems = []
    for index, name in enumerate(columns):
        cells = [_in_row(row, index) for row in table.rows]
        has_bounds = any((number := TypedNumber.parse(cell.text, decimal_mark)) and number.relation for cell in cells)
        for cell, row in zip(cells, rows, strict=True):
            problems += _compare_cell(cell, row[index], entry, decimal_mark, names_p_value(name), has_bounds)
    return problems


def _in_row(cells: list[Cell], index: int) -> Cell:
    return replace(cells[index], around=Around(f"{cells[0].text} | " if index else ""))


def _compare_cell(
    cell: Cell, value: Any, entry: Entry, decimal_mark: str, is_p: bool, has_bounds: bool
) -> list[Problem[Span]]:
    span = Span.of(cell.start, cell.text)
    if isinstance(value, str):
        return compare_text(cell, value, entry)
    if value is None:
        message, fresh = f"typed {cell.text}, computed no value, at {entry.place}", "-" if cell.math else MISSING
        return [] if NO_VALUE.fullmatch(cell.text) else [stale(cell, message, fresh, subject_of(entry))]
    if not (number := TypedNumber.parse("?" if NO_VALUE.fullmatch(cell.text) else cell.text, decimal_mark, cell.math)):
        return [Problem(span, "malformed", why_no_number(cell.text, decimal_mark))]
    if number.holds(value):
        zero = zero_p_value(number, value) if is_p else ""
        return [Problem(span, "zero", zero, severity="warning")] if zero else []
    if scale := fitting_scale(number, value):
        message = f"typed {cell.text}, which is the computed {in_brief(value)} times {scale}, at {entry.place}"
        return [
            Problem(span, "stale", message, "Record a table in the units that it shows, or type them in each cell.")
        ]
    fresh = number.least_bound() if (is_p or has_bounds) and value > 0 and number.rounds_to_zero(value) else ""
    return compare_number(cell, number, value, entry, fresh=fresh)


def _pipe_table(entry: Entry, decimal_mark: str) -> list[str]:
    blank = TypedNumber.parse("?", decimal_mark)
    assert blank

    def spelled(value: Any) -> str:
        return MISSING if value is None else escaped(value) if isinstance(value, str) else blank.respell(value)

    header, rows = [escaped(name) for name in entry.value["columns"]], entry.value["rows"]
    rule = [":--" if any(isinstance(row[index], str) for row in rows) else "--:" for index in range(len(header))]
    return [
        f"| {' | '.join(cells)} |" for cells in (header, rule, *([spelled(value) for value in row] for row in rows))
    ]
