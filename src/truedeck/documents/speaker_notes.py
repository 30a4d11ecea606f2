"""A file without its speaker notes, and the notes that it had.

Every line stays where it was. So does the empty shell of a note, such as `::: notes` and its `:::`, because it keeps
the blocks on either side apart. The student filter drops the shells.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from truedeck.documents.file import BOM, File
from truedeck.documents.notes_syntax import Found, find_notes
from truedeck.problems.problem import Edit, Place, Span


class Note(NamedTuple):
    place: Place
    text: str


@dataclass(frozen=True)
class Stripped:
    file: File  # without the notes
    notes: list[Note]


def without_notes(file: File) -> Stripped:
    found = find_notes(file.text) if "notes" in file.text else []
    notes = [Note(file.place(_trimmed(file.text, each.span)), file.text[slice(*each.span)]) for each in found]
    raw = file.edited(edit for each in found for edit in _emptied(file.text, each)) if found else file.raw
    if file.path.suffix == ".ipynb":
        raw = _without_cells_of_notes(file, raw, notes)
    return Stripped(file if raw == file.raw else type(file)(file.path, file.name, raw), notes)


def _trimmed(text: str, span: Span) -> Span:
    inside = text[slice(*span)]
    return Span.of(span.end - len(inside.lstrip()), inside.strip().partition("\n")[0])


def _emptied(text: str, found: Found) -> Iterator[Edit[Span]]:
    """Each line keeps the margin of the list or quotation in which the note opens."""
    start, end = found.span
    opening = text[text.rfind("\n", 0, start) + 1 : start]
    width = len(re.split(r"[<\[{`]|:::", opening)[0])
    for index, line in enumerate(text[start:end].split("\n")):
        kept = min(len(line) - len(line.lstrip(" \t>")), width) if index else 0
        filler = found.filler if index else found.first or found.filler
        if line[kept:] or filler:
            yield Edit(Span(start + kept, start + len(line)), filler)
        start += len(line) + 1


def _without_cells_of_notes(file: File, raw: str, notes: list[Note]) -> str:
    """A notebook can mark a whole cell as notes, and keeps the outputs and pictures of a cell beside its text."""
    before, notebook = json.loads(file.raw.removeprefix(BOM)), json.loads(raw.removeprefix(BOM))
    for number, (old, cell) in enumerate(zip(before["cells"], notebook["cells"], strict=True), start=1):
        source = "".join(cell["source"])
        marked = cell.get("metadata", {}).get("slideshow", {}).get("slide_type") == "notes"
        if marked or ("".join(old["source"]).strip() and not source.strip()):
            texts = [source, *("".join(output.get("text", "")) for output in cell.get("outputs", []))]
            notes.append(Note(Place(file.name, cell=number), "\n\n".join(texts)))
            kept = {name: cell[name] for name in ("id",) if name in cell}
            notebook["cells"][number - 1] = kept | {"cell_type": "markdown", "metadata": {}, "source": []}
        elif "attachments" in cell and cell["source"] != old["source"]:
            cell["attachments"] = {name: data for name, data in cell["attachments"].items() if name in source}
    return file.raw if notebook == before else json.dumps(notebook, indent=1)
