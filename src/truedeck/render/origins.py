"""What the notes say of where a number came from.

A build renders blanks and fills them afterwards, so a script's lines can move without any page being rendered again.
"""

import re
from html import escape

from truedeck.compute.results import Entry, Results

# Between two characters of the private use area: a key, and the row and column of a table's cell.
BLANK = re.compile("\ue000([^ \ue001]+)(?: ([0-9]+) ([0-9]+))?\ue001")


def origin(entry: Entry, *cell: int) -> str:
    """The key with its exact value, then the script line. Rows and columns count from 1."""
    if not cell:
        return f"{entry.key} = {entry.value}\n{entry.place}"
    row, column = cell
    return f"{entry.key}, row {row}, column {column} = {entry.value['rows'][row - 1][column - 1]}\n{entry.place}"


def blank(entry: Entry, *cell: int) -> str:
    return f"\ue000{' '.join([entry.key, *map(str, cell)])}\ue001"


def filled(html: bytes, results: Results) -> bytes:
    def fill(found: re.Match[str]) -> str:
        entry = results.values.get(found[1])
        return escape(origin(entry, *map(int, filter(None, found.groups()[1:])))) if entry else found[0]

    if "\ue000".encode() not in html:
        return html
    return BLANK.sub(fill, html.decode(errors="surrogateescape")).encode(errors="surrogateescape")
