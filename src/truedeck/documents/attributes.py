"""Pandoc's `{#id .class name=value}`, and the attributes of HTML tags."""

import re
from dataclasses import dataclass, field

from truedeck.documents.lines import Line
from truedeck.documents.segments import malformed
from truedeck.problems.problem import Problem, Span

_VALUE = r"""(?:"((?:\\.|[^"\\])*+)"|'((?:\\.|[^'\\])*+)'|((?:\\.|[^\s}\\])*+))"""
_NAME = r"([^\W\d_][\w:.-]*+)"
_ITEM = re.compile(rf"\s*+(?:\#([\w:.-]++)|\.{_NAME}|{_NAME}={_VALUE}|-)", re.DOTALL)
_DIV_ITEM = re.compile(_ITEM.pattern.replace("=", " ?= ?"), re.DOTALL)  # Quarto forgives these spaces
_END = re.compile(r"\s*+\}")
HTML_ATTRIBUTE = re.compile(r"""([\w:-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")

# Attributes, cell options and YAML fields whose value is shown or read aloud.
MARKDOWN_FIELD = re.compile(
    r"(?:sub)?title|abstract|description|footer|page-footer|(?:fig|tbl|lst)-(?:sub)?cap|code-summary"
)
PLAIN_FIELD = re.compile(r"(?:fig-|image-|logo-)?alt|aria-label|pagetitle|(?:data-)?(?:notes|menu-title)")


@dataclass
class Attributes:
    start: int = 0
    end: int = 0
    id: str = ""
    classes: list[str] = field(default_factory=list)
    values: dict[str, Line] = field(default_factory=dict)

    @property
    def literal(self) -> bool:
        return "lit" in self.classes

    def shown(self) -> list[Line]:
        return [value for name, value in self.values.items() if is_shown(name)]

    def fault(self, message: str) -> Problem[Span]:
        return malformed(self.start, self.end - self.start, message)

    def misplaced(self, place: str, allowed: str = "") -> list[Problem[Span]]:
        """A mark on something that cannot carry it would be passed over in silence."""
        return [
            self.fault(f"`{name}=` does nothing on {place}. Put it on a span: `[text]{{{name}=key}}`")
            for name in ("v", "claim")
            if name in self.values and name != allowed
        ]


def is_shown(name: str) -> bool:
    return bool(MARKDOWN_FIELD.fullmatch(name) or PLAIN_FIELD.fullmatch(name))


def attributes_at(line: Line, index: int, of_div: bool = False) -> Attributes | None:
    if not line.text.startswith("{", index):
        return None
    found, position = Attributes(line.start + index), index + 1
    while item := (_DIV_ITEM if of_div else _ITEM).match(line.text, position):
        if item[3] in found.values and item[3] in ("v", "claim"):
            return None
        if item[3]:
            found.values[item[3]] = line.cut(*item.span(item.lastindex or 0))
        elif item[2]:
            found.classes.append(item[2])
        found.id, position = item[1] or found.id, item.end()
    if not (end := _END.match(line.text, position)):
        return None
    found.end = line.start + end.end()
    return found


def trailing_attributes(line: Line) -> tuple[Line, Attributes]:
    """A heading's text, and the attributes at its end unless they belong to a span, a link or code."""
    line = line.stripped()
    index = line.text.rfind("{")
    if index >= 0 and line.text[index - 1 : index] not in ("]", "`"):
        found = attributes_at(line, index)
        if found and found.end == line.end:
            return line.cut(0, index), found
    return line, Attributes()
