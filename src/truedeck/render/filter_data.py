"""`artifacts/index.json`: what the Quarto filters need to know of the results."""

import re
from collections.abc import Iterable, Sequence

from truedeck.compute.results import Entry, Results
from truedeck.documents.segments import HIDDEN
from truedeck.number_grammar import as_tex
from truedeck.system.files import json_bytes

FILTER_DATA = "artifacts/index.json"
VERSION = 1  # filters/recorded.lua holds the same number. Raise both when the form changes


def filter_data(results: Results, quotes: Iterable[Sequence[str]]) -> bytes:
    """For quotes, each a kind, a key and a text: alt texts, exact values with their script lines, and TeX."""
    keys, tex = set(), {}
    for kind, key, text in quotes:
        keys.add(key)
        if kind == "math":
            typed = re.sub(r"[ \t\n]+", " ", text.replace(HIDDEN, ""))
            tex[typed] = as_tex(typed)
    figures = {key: entry.value for key, entry in results.figures.items() if key in keys}
    values = {key: _origin(entry) for key, entry in results.values.items() if key in keys}
    return json_bytes({"version": VERSION, "figures": figures, "values": values, "tex": tex})


def _origin(entry: Entry) -> dict[str, object]:
    # As text, because Lua would print numbers its own way.
    if entry.kind == "table":
        return {"place": entry.place, "rows": [[str(cell) for cell in row] for row in entry.value["rows"]]}
    return {"place": entry.place, "exact": str(entry.value)}
