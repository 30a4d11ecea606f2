"""What a document is read into. Every `start` is an offset in the document's text, which `Source` can locate."""

import re
from dataclasses import dataclass, field
from typing import Literal

from truedeck.problems.problem import Problem, Span

# In a `Text`, these stand in for source characters one for one, so that offsets hold.
HIDDEN = "\0"  # markup, which shows as nothing
OTHER = "\1"  # something that is a segment of its own, or exempt as a whole
PINNED = "\2"


@dataclass(frozen=True, slots=True)
class Context:
    """What the surroundings of a segment mean for it."""

    literal: bool = False  # inside `.lit`
    alone: bool = False  # it is a whole body cell
    aligned: bool = False  # in a table that breaks if a cell changes its width
    yaml: bool = False
    role: Literal["", "heading", "title"] = ""  # a title is any text that names the page, such as its footer
    lenient: bool = False  # a numeral here is seldom a result or has no room for a mark, and is only a warning
    no_pins: str = ""  # why a pin cannot stand here, and what to do
    no_markup: bool = False  # shown as typed, so that Pandoc sees no mark
    references: frozenset[str] = frozenset()  # the labels that `[text][label]` can link to


@dataclass(frozen=True, slots=True)
class Around:
    """What a reader sees before and after something in its paragraph, without markup."""

    before: str = ""
    after: str = ""

    def ending(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Looks for the few words that end `before`."""
        return pattern.search(self.before, max(len(self.before) - 32, 0))

    def sentence(self) -> tuple[str, str]:
        """The parts that belong to the same sentence."""
        return re.split(r"(?<=[.!?]) (?=[A-Z]|$)", self.before)[-1], re.split(r"(?<=[.!?]) (?![a-z])", self.after)[0]


@dataclass(frozen=True, slots=True)
class Cell:
    start: int
    text: str  # without emphasis around it
    context: Context
    math: bool = False  # the text stands between dollar signs
    around: Around | None = None


@dataclass(frozen=True, slots=True)
class Text:
    """Something that a reader or the speaker can see."""

    kind: Literal["prose", "math", "code"]
    start: int
    text: str
    context: Context
    tex: str = ""  # of a whole formula: as it is read, with the numbers of its marks
    around: Around | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    """A quotation of something recorded. `start` and `text` are those of what was typed, without the markup."""

    kind: Literal["pin", "math", "claim", "figure"]
    key: str
    start: int
    text: str
    context: Context
    options: dict[str, str] = field(default_factory=dict)
    is_factor: bool = False  # in math, something follows that it multiplies
    lead: str = ""  # the source from an equals sign just before the mark to its text, such as `= [`
    around: Around | None = None

    @property
    def cell(self) -> Cell:
        text = self.text.lstrip(HIDDEN)  # the first of two backslashes, in YAML's double quotes
        return Cell(self.start + len(self.text) - len(text), text, self.context, self.kind == "math", self.around)


@dataclass(frozen=True, slots=True)
class Body:
    """The whole lines inside a div or a fence. `margin` is what each begins with, in a list or a quotation."""

    start: int
    end: int
    margin: str


@dataclass(frozen=True, slots=True)
class Table:
    key: str
    start: int
    body: Body
    rows: list[list[Cell]] | None  # None while the div holds no table
    head: list[Cell] = field(default_factory=list)
    lines: list[Span] = field(default_factory=list)  # of a pipe table: its rule and each row, with the line's end
    options: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Printout:
    key: str
    start: int
    body: Body
    fence: str
    lines: list[Cell]


@dataclass(frozen=True, slots=True)
class Metadata:
    """The `truedeck:` or the `lang:` entry of a YAML block."""

    start: int
    entry: dict[str, object]


@dataclass(frozen=True, slots=True)
class Included:
    """A file that a setting puts into the page."""

    start: int
    name: str
    is_markdown: bool


@dataclass(frozen=True, slots=True)
class Heading:
    """Where one stands. What it says comes as other segments."""

    start: int
    end: int
    level: int


@dataclass(frozen=True, slots=True)
class PlainTable:
    """Where a table with no key stands, and its cells. What they say comes as other segments."""

    start: int
    end: int
    head: list[list[Span]]
    rows: list[list[Span]]
    whole: Span  # with its caption


Segment = Text | Mark | Table | Printout | Problem[Span] | Metadata | Included | Heading | PlainTable


def malformed(start: int, length: int, message: str) -> Problem[Span]:
    """Markup that is broken."""
    return Problem(Span(start, start + length), "malformed", message)
