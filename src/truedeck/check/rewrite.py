"""Carry edits of a document back to the files that it was read from, and show them."""

from collections.abc import Iterable

from truedeck.documents.includes import Source
from truedeck.problems.problem import Edit, Span
from truedeck.system.console import count, progress


def rewrite(source: Source, edits: Iterable[Edit[Span]]) -> int:
    """Returns the number of changes. A file that is included twice gets each of them once."""
    by_file = {file: set[Edit[Span]]() for file in source.files.values()}
    for edit in edits:
        file, span = source.origin(edit.place)
        if file.text[slice(*span)] == source.text[slice(*edit.place)]:  # not so if it spans an include
            by_file[file].add(Edit(span, edit.text))
    for file, changes in by_file.items():
        if changes:
            file.rewrite(changes)
        for edit in sorted(changes):
            progress(f"{file.place(edit.place)}: {_brief(file.text[slice(*edit.place)])} -> {_brief(edit.text)}")
    return sum(map(len, by_file.values()))


def _brief(text: str) -> str:
    return count(text.count("\n"), "line") if text.endswith("\n") else " ".join(text.split()) or "nothing"
