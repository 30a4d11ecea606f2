"""The files that the editor holds, and the way between its positions and truedeck's places."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from lsprotocol import types as lsp
from pygls import uris
from pygls.workspace import PositionCodec, Workspace

from truedeck.documents.file import BOM
from truedeck.problems.problem import Edit, Place
from truedeck.system.files import real_path

# Not `splitlines`, which also breaks at characters such as a form feed, where an editor does not.
LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True)
class Part:
    """What an editor shows as one text: a file, or a cell of a notebook."""

    uri: str
    text: str
    version: int | None = None

    @cached_property
    def lines(self) -> list[str]:
        return LINE_END.split(self.text)

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""


@dataclass(frozen=True, eq=False)  # one that is opened again is another, and its problems are sent again
class Buffer:
    path: Path
    text: str  # of a notebook, its JSON
    parts: dict[int, Part]  # by cell, from 1. A plain file is part 0


@dataclass(frozen=True)
class Cursor:
    """A position that the editor asks about, counted as in a `Place`."""

    path: Path  # real
    cell: int
    line: int
    column: int
    part: Part

    def touches(self, place: Place, until: "Cursor | None" = None) -> bool:
        last = until or self
        has_begun = (place.line, place.column) <= (last.line, last.column)
        return place.cell == self.cell and has_begun and (self.line, self.column) <= (place.end_line, place.end_column)


def path_of(uri: str) -> Path | None:
    """None for what is no file, such as a new text that has no name yet."""
    name = uris.to_fs_path(uri)
    return Path(os.path.normpath(name)) if name else None


class Buffers:
    def __init__(self) -> None:
        self.open: dict[Path, Buffer] = {}  # by real path
        self.texts: dict[Path, str] = {}  # the same, as `Course.unsaved` takes them
        self._codec = PositionCodec()
        self._closed: dict[Path, tuple[object, Part]] = {}

    def take(self, workspace: Workspace, uri: str) -> Path | None:
        """Follow what the editor now holds of a file or a notebook. Returns its real path."""
        if not (path := path_of(uri)):
            return None
        real, self._codec = real_path(path), workspace.position_codec
        if buffer := _notebook(workspace, uri, path) or _plain(workspace, uri, path):
            self.open[real], self.texts[real] = buffer, buffer.text
        elif self.open.pop(real, None):
            del self.texts[real]
        return real

    def version(self, real: Path) -> object:
        """Differs whenever the text does."""
        if real in self.texts:
            return self.texts[real]
        with suppress(OSError):
            status = real.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def cursor(self, uri: str, position: lsp.Position) -> Cursor | None:
        for real, buffer in self.open.items():
            for cell, part in buffer.parts.items():
                if part.uri == uri:
                    line = part.line(position.line + 1)
                    within = self._codec.position_from_client_units([f"{line}\n"], lsp.Position(0, position.character))
                    before = line[: within.character].removeprefix(BOM * (position.line == 0))
                    return Cursor(real, cell, position.line + 1, len(before) + 1, part)
        return None

    def part(self, path: Path, cell: int = 0) -> Part | None:
        """None for a cell, unless its notebook is open as one."""
        if buffer := self.open.get(real_path(path)):
            return buffer.parts.get(cell)
        if cell or path.suffix.lower() == ".ipynb":
            return None
        version = self.version(path)
        if path not in self._closed or self._closed[path][0] != version:
            self._closed[path] = version, Part(uri_of(path), _saved_text(path))
        return self._closed[path][1]

    def location(self, root: Path, place: Place) -> lsp.Location:
        """Where a cell cannot be shown, the top of its notebook."""
        path = root / place.file
        if part := self.part(path, place.cell):
            return lsp.Location(part.uri, self.range(part, place))
        buffer, top = self.open.get(real_path(path)), lsp.Position(0, 0)
        uri = next(iter(buffer.parts.values())).uri if buffer and buffer.parts else uri_of(path)
        return lsp.Location(uri, lsp.Range(top, top))

    def saved_line(self, root: Path, place: Place) -> Place:
        """A whole line that is numbered as in the saved file, where it now stands in the editor."""
        part, line = self.part(root / place.file, place.cell), place.line
        if part and not place.cell and (saved := LINE_END.split(_saved_text(root / place.file))) != part.lines:
            for _, start, end, now, now_end in SequenceMatcher(None, saved, part.lines).get_opcodes():
                if start < place.line <= end:
                    line = min(now + place.line - start, max(now_end, now + 1))
        line = min(line, len(part.lines)) if part else line
        text = part.line(line).removeprefix(BOM) if part else ""
        return Place(place.file, line, len(text) - len(text.lstrip()) + 1, line, len(text) + 1, cell=place.cell)

    def range(self, part: Part, place: Place) -> lsp.Range:
        def position(line: int, column: int) -> lsp.Position:
            text = part.line(line)
            before = text[: column - 1 + (line == 1 and text.startswith(BOM))]
            return lsp.Position(line - 1, self._codec.client_num_units(before))

        return lsp.Range(position(place.line, place.column), position(place.end_line, place.end_column))

    def can_edit(self, root: Path, edit: Edit[Place]) -> bool:
        part = self.part(root / edit.place.file, edit.place.cell)
        return bool(part and edit.place.end_line <= len(part.lines))

    def workspace_edit(self, root: Path, edits: list[Edit[Place]]) -> lsp.WorkspaceEdit:
        changes: dict[str, list[lsp.TextEdit]] = {}
        for edit in edits:
            part = self.part(root / edit.place.file, edit.place.cell)
            assert part
            text = edit.text.replace("\n", "\r\n") if "\r\n" in part.text else edit.text
            changes.setdefault(part.uri, []).append(lsp.TextEdit(self.range(part, edit.place), text))
        return lsp.WorkspaceEdit(changes)


def uri_of(path: Path) -> str:
    return uris.from_fs_path(os.path.normpath(path)) or ""


def _saved_text(path: Path) -> str:
    with suppress(OSError):
        return path.read_bytes().decode("utf-8-sig", "replace")
    return ""


def _plain(workspace: Workspace, uri: str, path: Path) -> Buffer | None:
    document = workspace.get_text_document(uri)
    if document.version is None:
        return None
    return Buffer(path, document.source, {0: Part(document.uri, document.source, document.version)})


def _notebook(workspace: Workspace, uri: str, path: Path) -> Buffer | None:
    if not (notebook := workspace.get_notebook_document(notebook_uri=uri)):
        return None
    parts, cells, languages = {}, [], []
    for number, cell in enumerate(notebook.cells, 1):
        document = workspace.get_text_document(cell.document)
        parts[number] = Part(cell.document, document.source, document.version)
        # Editors show a raw cell, which holds the front matter, as code in the language `raw`.
        is_code = cell.kind == lsp.NotebookCellKind.Code and document.language_id != "raw"
        cells.append({"cell_type": "code" if is_code else "markdown", "source": document.source})
        languages += [document.language_id] if is_code else []
    kernel = {"language": next(filter(None, languages), "python")}
    return Buffer(path, json.dumps({"cells": cells, "metadata": {"kernelspec": kernel}}), parts)
