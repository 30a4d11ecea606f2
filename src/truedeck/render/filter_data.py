"""`artifacts/index.json`: what the Quarto filters need to know of the results."""

from collections.abc import Container

from truedeck.compute.results import Entry, Results
from truedeck.system.files import json_bytes

FILTER_DATA = "artifacts/index.json"


def filter_data(results: Results, keys: Container[str] | None = None) -> bytes:
    """Alt texts, and the exact value and script line of numbers. `keys` narrows it to those that a page quotes."""
    figures = {key: entry.value for key, entry in results.figures.items() if keys is None or key in keys}
    values = {key: _origin(entry) for key, entry in results.values.items() if keys is None or key in keys}
    return json_bytes({"figures": figures, "values": values})


def _origin(entry: Entry) -> dict[str, object]:
    # As text, because Lua would print numbers its own way.
    if entry.kind == "table":
        return {"place": entry.place, "rows": [[str(cell) for cell in row] for row in entry.value["rows"]]}
    return {"place": entry.place, "exact": str(entry.value)}
