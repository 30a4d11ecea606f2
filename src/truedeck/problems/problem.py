"""What is wrong and where, from the moment that it is found until it is shown."""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from truedeck.system.errors import CourseError

Severity = Literal["error", "warning"]
Concern = Literal["", "changed sign", "became zero", "changed significance"]


class Span(NamedTuple):
    """Offsets in a text. The end is not included."""

    start: int
    end: int

    @classmethod
    def of(cls, start: int, text: str) -> "Span":
        return cls(start, start + len(text))


@dataclass(frozen=True, order=True)
class Place:
    """A range in a file. Lines and columns count from 1, in characters, and the end is not included."""

    file: str  # from the course's root, with forward slashes
    cell: int = field(default=0, kw_only=True)  # from 1 in a notebook, whose lines count within the cell
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    excerpt: str = field(default="", compare=False)  # the line on which it starts

    @classmethod
    def of_line(cls, file: str, line: int = 1, cell: int = 0) -> "Place":
        return cls(file, line, 1, line, 1, cell=cell)

    def __str__(self) -> str:
        return f"{self.file}:{f'cell {self.cell}:' if self.cell else ''}{self.line}:{self.column}"


# A rule knows a Span of a document, and a look at a page only a Clue. Whoever holds the files turns each into a Place.
Where = TypeVar("Where")


@dataclass(frozen=True, order=True)
class Edit(Generic[Where]):
    place: Where
    text: str


@dataclass(frozen=True)
class Change:
    """A fix as a person reviews it."""

    subject: str  # the key, with its value and its script line
    old: str
    new: str
    before: str = ""  # the rest of the sentence
    after: str = ""
    concern: Concern = ""


@dataclass(frozen=True, order=True)
class Problem(Generic[Where]):
    place: Where
    kind: str
    message: str
    remedy: str = ""
    severity: Severity = "error"  # a warning is reported, and stops nothing
    fix: Edit[Where] | None = field(default=None, compare=False)  # what `update` does about it
    statement: Place | None = field(default=None, compare=False)  # the line of a script to show with it
    change: Change | None = field(default=None, compare=False)

    def at(self, place: Place, fix: Edit[Place] | None = None) -> "Problem[Place]":
        return Problem(place, self.kind, self.message, self.remedy, self.severity, fix, self.statement, self.change)


def count_errors(problems: list[Problem[Place]]) -> int:
    return sum(problem.severity == "error" for problem in problems)


class ProblemsFound(CourseError):
    """Problems that stop a build. The message is the closing line."""

    def __init__(self, problems: list[Problem[Place]], summary: str) -> None:
        super().__init__(summary)
        self.problems = problems
