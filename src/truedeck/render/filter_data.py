"""What the Quarto filters need to know of the results."""

import re
from collections.abc import Iterable, Sequence

from truedeck.check.printouts import printed_lines
from truedeck.compute.results import Entry, Results
from truedeck.documents.segments import HIDDEN
from truedeck.number_grammar import as_tex
from truedeck.system.files import json_bytes

FILTER_DATA = "artifacts/.cache/filter-data.json"
VERSION = 1  # filters/recorded.lua holds the same number. Raise both when the form changes
# Pandoc or Quarto would change these, where they are typed just as they were recorded.
FRAGILE = re.compile(r"""--|\.\.\.|['"]|\{\{<""")
MARKUP = re.compile(r"[$*`\[\\^~]|<[a-zA-Z]|(?<!\w)_|&\w+;")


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
        rows = [[str(cell) for cell in row] for row in entry.value["rows"]]
        return {"place": entry.place, "rows": rows, "verbatim": [list(map(_verbatim, row)) for row in rows]}
    origin: dict[str, object] = {
        "place": entry.place,
        "exact": str(entry.value),
        "verbatim": _verbatim(str(entry.value)),
    }
    if entry.kind == "text" and "{{<" in entry.value:
        origin["printout"] = "\n".join(printed_lines(entry.value))
    return origin


def _verbatim(text: str) -> str | bool:
    """What the filter must put back. A text with markup of its own is left to be read as Markdown."""
    return bool(FRAGILE.search(text)) and not MARKUP.search(text) and " ".join(text.split())
