"""A Jupyter notebook as the Markdown that Quarto makes of it, with the way back to its JSON."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from truedeck.documents.file import BOM, File
from truedeck.problems.problem import Edit, Place, Span
from truedeck.project.yaml_files import as_list, setting, texts
from truedeck.system.errors import error_at

STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
# A key is `source` at this depth only in a cell: {"cells": [{"source": ...
TOKEN, CELL_DEPTH = re.compile(rf"{STRING.pattern}(\s*:)?|[\[\]{{}}]"), 3
CHARACTER = re.compile(r"(?:\\r)?\\n|\\u[dD][89abAB]..\\u....|\\u....|\\.|.")


@dataclass(frozen=True)
class NotebookCell:
    start: int  # of its source, in the notebook's text
    source: str
    language: str = ""  # of a code cell
    tags: tuple[str, ...] = ()


class Notebook(File):
    limit = inf  # its outputs are not read, and its text is held to the limit with its includes

    @cached_property
    def _content(self) -> tuple[str, list[NotebookCell]]:
        try:
            notebook = json.loads(self.raw.removeprefix(BOM))
            language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python").lower()
            sources = [(cell["cell_type"], "".join(cell["source"]).replace("\r\n", "\n")) for cell in notebook["cells"]]
            tags = [tuple(texts(setting(cell, "metadata", "tags"))) for cell in notebook["cells"]]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            remedy = "Save it again from Jupyter, or restore it from version control."
            raise error_at(
                self.name, getattr(error, "lineno", None), f"this is no notebook ({error}). {remedy}"
            ) from None
        text, cells = "", []
        for (kind, source), own_tags in zip(sources, tags, strict=True):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
            opening, closing = (f"{fence}{{{language}}}\n", f"\n{fence}") if kind == "code" else ("", "")
            cells.append(NotebookCell(len(text) + len(opening), source, language if kind == "code" else "", own_tags))
            text += f"{opening}{source}{closing}\n\n"
        return text, cells

    @cached_property
    def text(self) -> str:
        return self._content[0]

    @property
    def cells(self) -> list[NotebookCell]:
        return self._content[1]

    def saved_output(self) -> list[str]:
        """The plain text that each cell printed or showed when it was last run."""
        cells = json.loads(self.raw.removeprefix(BOM))["cells"]
        return ["".join(map(_plain_text, as_list(cell.get("outputs")))) for cell in cells]

    def place(self, span: Span) -> Place:
        place, cells = super().place(span), self._content[1]
        if not cells:
            return place
        index = self._cell_at(span.start)
        above = self.position(cells[index].start)[0] - 1
        return replace(place, cell=index + 1, line=max(place.line - above, 1), end_line=max(place.end_line - above, 1))

    def edited(self, edits: Iterable[Edit[Span]]) -> str:
        """An edit that reaches over several cells empties its part of each, and its text goes in the first."""
        cells, literals = self._content[1], list(self._source_literals())
        changes: list[tuple[int, int, str]] = []
        for edit in edits:
            text = json.dumps(edit.text, ensure_ascii=self.raw.isascii() and "\\u" in self.raw)[1:-1]
            for index in range(self._cell_at(edit.place.start), self._cell_at(edit.place.end) + 1):
                letters = [
                    letter.span()
                    for literal in literals[index]
                    for letter in CHARACTER.finditer(self.raw, literal.start + 1, literal.end - 1)
                ]
                first, last = (max(offset - cells[index].start, 0) for offset in edit.place)
                if letters:
                    start = letters[first][0] if first < len(letters) else letters[-1][1]
                    changes += [(start, start, text), *((*letter, "") for letter in letters[first:last])]
                text = ""
        parts, done = [], 0
        for start, end, text in sorted(changes):
            parts += [self.raw[done:start], text]
            done = end
        return "".join([*parts, self.raw[done:]])

    def _cell_at(self, offset: int) -> int:
        return max(bisect_right(self._content[1], offset, key=lambda cell: cell.start) - 1, 0)

    def _source_literals(self) -> Iterator[list[Span]]:
        """For each cell, where the JSON strings of its source stand."""
        depth, keys, literals = 0, dict[int, str](), list[Span]()
        for token in TOKEN.finditer(self.raw):
            in_cell = keys.get(1) == "cells" and depth >= CELL_DEPTH
            if token[1]:
                keys[depth] = token[0].split('"')[1]
            elif token[0] in "[{":
                depth += 1
            elif token[0] in "]}":
                if in_cell and depth == CELL_DEPTH:
                    yield literals
                    literals = []
                depth -= 1
            elif in_cell and keys.get(CELL_DEPTH) == "source":
                literals.append(Span(*token.span()))


def _plain_text(output: object) -> str:
    if setting(output, "name") == "stdout":
        return "".join(texts(setting(output, "text")))
    return "".join([*texts(setting(output, "data", "text/plain")), "\n"])
