"""A computation is code that records results: a script, or the cells of a page or a notebook."""

from dataclasses import dataclass, field, replace
from typing import Any

from truedeck.documents.code_cells import CodeCell


@dataclass(frozen=True)
class Computation:
    name: str  # its file, from the course's root
    language: str  # a key of `languages.LANGUAGES`
    folder: str = "."  # the working folder, from the course's root
    cells: tuple[CodeCell, ...] = field(default=(), compare=False)  # none in a script, whose file is run whole
    params: dict[str, Any] = field(default_factory=dict, compare=False)  # of the front matter, for knitr

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Computation":
        """The reverse of `dataclasses.asdict`."""
        return replace(cls(**fields), cells=tuple(CodeCell(**cell) for cell in fields["cells"]))

    @property
    def code(self) -> list[object]:
        """What decides the results, of all that a document says. Prose and the places of the cells do not."""
        return [self.folder, self.params, [(cell.code, cell.may_fail, cell.condition) for cell in self.cells]]

    def cell_at(self, label: str, line: int) -> int | None:
        """Which of the cells holds a line, where its file is named as a runner names it."""
        for index, cell in enumerate(self.cells):
            if cell.label == label and 0 <= line - cell.line <= cell.code.count("\n"):
                return index
        return None
