"""The code of a cell, and where it stands."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CodeCell:
    language: str  # in lower case
    code: str  # without its `#|` options
    file: str  # from the course's root
    cell: int  # as in a Place: from 1 in a notebook, and otherwise 0
    line: int  # of the first line of the code
    number: int  # which cell of the page this is, from 1
    may_fail: bool = False
    condition: str = ""  # knitr's `eval`, where it is an R expression

    @property
    def label(self) -> str:
        """What stands for the name of its file in a traceback."""
        return f"{self.file}:cell {self.cell}" if self.cell else self.file
