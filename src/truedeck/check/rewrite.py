"""Carry edits of a document back to the files that it was read from."""

from collections.abc import Iterable

from truedeck.documents.includes import Source
from truedeck.problems.problem import Edit, Span


def rewrite(source: Source, edits: Iterable[Edit[Span]], dry_run: bool = False) -> list[Edit[Span]]:
    """Returns those that were made. A file that is included twice gets each of them once."""
    by_file = {file: dict[Edit[Span], Edit[Span]]() for file in source.files.values()}
    for edit in sorted(edits):
        file, span = source.origin(edit.place)
        if file.text[slice(*span)] == source.at(edit.place):  # not so if it spans an include
            by_file[file].setdefault(Edit(span, edit.text), edit)
    for file, changes in by_file.items():
        if changes and not dry_run:
            file.rewrite(changes)
    return [edit for changes in by_file.values() for edit in changes.values()]
