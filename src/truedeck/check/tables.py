"""A table, cell by cell, against a recorded frame."""

import re
from typing import Any

from truedeck.check.keys import look_up
from truedeck.check.marks import why_no_number
from truedeck.check.typed_number import TypedNumber
from truedeck.check.values import compare_number, compare_text, escaped, stale
from truedeck.compute.results import Entry, Results
from truedeck.documents.segments import Cell, Table
from truedeck.problems.problem import Edit, Problem, Span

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
        return [Problem(Span.of(table.start, table.key), "stale", f"the table is empty; {computed}", fix=fix)]
    width = next((len(row) for row in table.rows if len(row) != len(columns)), len(columns))
    if (len(table.rows), width) != (len(rows), len(columns)):
        message = f"the table's body is {len(table.rows)} by {width}; {computed}"
        remedy = "Give the table that shape, with `?` in new cells, or empty its div. Then run `update`."
        return [Problem(Span.of(table.start, table.key), "stale", message, remedy)]
    return [
        finding
        for cells, values in zip(table.rows, rows, strict=True)
        for cell, value in zip(cells, values, strict=True)
        for finding in _compare_cell(cell, value, entry.place, decimal_mark)
    ]


def _compare_cell(cell: Cell, value: Any, place: str, decimal_mark: str) -> list[Problem[Span]]:
    if isinstance(value, str):
        return compare_text(cell, value, place)
    if value is None:
        message = f"typed {cell.text}, computed no value, at {place}"
        fresh = "-" if cell.math else MISSING
        return (
            []
            if NO_VALUE.fullmatch(cell.text)
            else [stale(cell.start, cell.text, message, fresh, cell.context.aligned)]
        )
    if not (number := TypedNumber.parse("?" if NO_VALUE.fullmatch(cell.text) else cell.text, decimal_mark, cell.math)):
        return [Problem(Span.of(cell.start, cell.text), "malformed", why_no_number(cell.text, decimal_mark))]
    return compare_number(cell, number, value, place)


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
