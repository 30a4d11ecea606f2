"""Where speaker notes stand in Markdown, in every form that reveal.js reads.

Unlike the reader, this takes for notes whatever was meant as notes, also where Pandoc would not.
"""

import re
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import yaml

from truedeck.documents.attributes import HTML_ATTRIBUTE, Attributes, attributes_at
from truedeck.documents.document import read_segments
from truedeck.documents.lines import Line
from truedeck.documents.reading import FRONT_MATTER
from truedeck.documents.segments import Text
from truedeck.problems.problem import Span

_MARGIN = r"[ \t>]*+(?:(?:[-+*:~]|\(?\w{1,3}[.)]|\[\^[^\s\]]++\]:)[ \t]++)*"
_IN_HTML = r"""
    (?P<comment> <!-- )
  | (?P<script> <(?i:script|style)\b )
  | (?P<tag> <(?P<slash>/?)(?P<name>[a-zA-Z][\w-]*+)(?P<attributes>(?:\s(?:"[^"]*+"|'[^']*+'|[^<>])*+)?)> )
"""
HTML = re.compile(_IN_HTML, re.VERBOSE)
MARKDOWN = re.compile(
    rf"""(?P<fence> ^{_MARGIN}(?P<bar>`{{3,}}+|~{{3,}}+)(?P<language>[^`\n]*+)$ )
  | (?P<div> ^{_MARGIN}(?P<colons>:{{3,}}+)[ \t]*+ )
  | (?P<escape> \\. | `` (?!`)(?:[^\n]|\n(?!\s*\n)){{1,999}}?`` | `(?:[^`\n]|\n(?!\s*\n))++` )
  | {_IN_HTML}
  | (?P<open> \[ ) | (?P<close> \] ) | (?P<braces> \{{ )""",
    re.VERBOSE | re.MULTILINE,
)
CELL_OF_NOTES = re.compile(r"^[ \t>]*(?:#|//|%%|--) ?\| *classes:.*(?<![\w-])notes(?![\w-])", re.MULTILINE)
FILLER = "…"
ATTRIBUTES = ("data-notes", "notes")  # Pandoc writes the second as the first


class Found(NamedTuple):
    """The inside of a note, and what must stand in its place."""

    span: Span
    filler: str = ""  # on each line, where an empty one would end a paragraph
    first: str = ""  # on the first line


def find_notes(text: str) -> list[Found]:
    return _Finder(text).outermost()


class _Opened(NamedTuple):
    name: str  # of the tag, or `:::`
    is_notes: bool
    start: int
    inside: int
    fence: Span | None = None  # the closing fence of the raw block in which it stands


class _Finder:
    """Each method is named for a token, and returns where to read on if not at the token's end."""

    def __init__(self, text: str) -> None:
        self.text, self.end = text, len(text)
        self.found: list[Found] = []
        self.opened: list[_Opened] = []
        self.brackets: list[int] = []
        self.raw_fence: Span | None = None
        self.absent: set[str] = set()

    def outermost(self) -> list[Found]:
        self._front_matter()
        self.read(MARKDOWN, 0, len(self.text))
        self._abandon(0, len(self.text))
        found: list[Found] = []
        for each in sorted(self.found, key=lambda each: (each.span.start, -each.span.end)):
            if not found or each.span.start >= found[-1].span.end:
                found.append(each)
        return found

    def read(self, tokens: re.Pattern[str], position: int, end: int) -> None:
        outer, self.end = self.end, end
        while token := tokens.search(self.text, position, end):
            position = getattr(self, f"_{token.lastgroup}")(token) or token.end()
        self.end = outer

    def next(self, pattern: str, start: int) -> re.Match[str] | None:
        """It remembers what is nowhere, so that unclosed things stay cheap."""
        if pattern in self.absent:
            return None
        if not (found := re.compile(pattern, re.MULTILINE | re.IGNORECASE).search(self.text, start)):
            self.absent.add(pattern)
        return found if found and found.end() <= self.end else None

    def _front_matter(self) -> None:
        if block := FRONT_MATTER.match(self.text):
            with suppress(yaml.YAMLError):  # which the check reports
                scalars = [token for token in yaml.scan(block[1]) if isinstance(token, yaml.ScalarToken)]
                for name, value in pairwise(scalars):
                    typed = block[1][value.start_mark.index : value.end_mark.index].rstrip()
                    if name.value == "data-notes":
                        self.found.append(Found(Span.of(block.start(1) + value.start_mark.index, typed), first='""'))

    def _escape(self, token: re.Match[str]) -> None:
        pass

    def _fence(self, token: re.Match[str]) -> int | None:
        if not (closing := self.next(rf"^[ \t>]*({token['bar']}{token['bar'][0]}*)[ \t]*$", token.end())):
            return None
        if re.fullmatch(r"\{=(html5?|revealjs)\}", token["language"].strip()):
            self.raw_fence = Span(*closing.span())
            self.read(HTML, token.end(), closing.start())
            self.raw_fence = None
        elif re.match(r"\s*\{\w", token["language"]) and CELL_OF_NOTES.search(self.text, token.end(), closing.start()):
            self.found.append(Found(Span(token.start("bar"), closing.end())))
        return closing.end()

    def _comment(self, token: re.Match[str]) -> int | None:
        """A page keeps its comments, and with them any notes that were commented out."""
        if not (closing := self.next("-->", token.end())):
            return None
        outer, self.opened = self.opened, []
        self.read(MARKDOWN, token.end(), closing.start())
        self._abandon(0, closing.start())
        self.opened = outer
        return closing.end()

    def _script(self, token: re.Match[str]) -> int | None:
        closing = self.next(f"</{token[0][1:]}>", token.end())
        return closing and closing.end()

    def _div(self, token: re.Match[str]) -> int | None:
        rest = re.compile(r"(?:\{[^{}]*+\}(?=[: \t]*$)|[^\n]*+)", re.MULTILINE).match(self.text, token.end())
        assert rest
        words = rest[0].rstrip(": \t")
        attributes = attributes_at(Line(rest.start(), words), 0, of_div=True)
        if self._is_code(token) or (not attributes and re.search(r"[\s{]", words)):
            return None
        if not words:
            self._closed(":::", token.start() - 1)
            return rest.end()
        attributes = attributes or Attributes(classes=[words])
        self._take_values(attributes)
        self.opened.append(_Opened(":::", "notes" in attributes.classes, token.start("colons"), rest.end()))
        return rest.end()

    def _tag(self, token: re.Match[str]) -> None:
        name, classes = token["name"].lower(), list[str]()
        if self._is_code(token):
            return
        for attribute in HTML_ATTRIBUTE.finditer(self.text, *token.span("attributes")):
            value = attribute.lastindex or 0
            if attribute[1].lower() == "class":
                classes = attribute[value].split()
            elif attribute[1].lower() in ATTRIBUTES:
                self.found.append(Found(Span(*attribute.span(value)), FILLER))
        if name in ("aside", "div", "span") and token["slash"]:
            self._closed(name, token.start())
        elif name in ("aside", "div", "span"):
            self.opened.append(_Opened(name, "notes" in classes, *token.span(), self.raw_fence))

    def _open(self, token: re.Match[str]) -> None:
        self.brackets.append(token.end())

    def _close(self, token: re.Match[str]) -> None:
        start = self.brackets.pop() if self.brackets else None
        attributes = attributes_at(Line(0, self.text), token.end())
        if start and attributes and "notes" in attributes.classes:
            self.found.append(Found(Span(start, token.start()), FILLER))

    def _braces(self, token: re.Match[str]) -> int | None:
        if not (attributes := attributes_at(Line(0, self.text), token.start())) or self._is_code(token):
            return None
        self._take_values(attributes)
        return attributes.end

    def _take_values(self, attributes: Attributes) -> None:
        values = (value for name, value in attributes.values.items() if name in ATTRIBUTES)
        self.found += (Found(Span(value.start, value.end), FILLER) for value in values)

    def _closed(self, name: str, position: int) -> None:
        for depth in reversed(range(len(self.opened))):
            if self.opened[depth].name == name:
                self._abandon(depth + 1, position)
                if (opened := self.opened.pop()).is_notes:
                    self.found.append(Found(Span(opened.inside, position), FILLER if name == "span" else ""))
                return
            if self.opened[depth].name == ":::":  # a stray tag does not close the div that it stands in
                return

    def _abandon(self, depth: int, position: int) -> None:
        """Notes that are never closed end with their slide, as they do in a browser. No shell is left of them."""
        level = re.search(r"^\s*slide-level: *([1-6])", self.text, re.MULTILINE) if self.opened[depth:] else None
        slide = re.compile(rf"\n(?:#{{1,{level[1] if level else 2}}}(?!\S)|(?<=\n\n)([-*_])(?: *\1){{2,}} *$)", re.M)
        for opened in (each for each in self.opened[depth:] if each.is_notes):
            start = opened.inside
            if opened.fence and opened.fence.end <= position:
                self.found.append(Found(Span(opened.start, opened.fence.start - 1)))
                start = opened.fence.end
            breaks = (each.start() for each in slide.finditer(self.text, start, position))
            end = next((each for each in breaks if not self._in_fence(start, each)), position)
            self.found.append(Found(Span(opened.start if start == opened.inside else start, end)))
        del self.opened[depth:]

    def _in_fence(self, start: int, position: int) -> bool:
        return len(re.findall(r"^[ \t>]*(?:```|~~~)", self.text[start:position], re.MULTILINE)) % 2 == 1

    def _is_code(self, token: re.Match[str]) -> bool:
        """Whether a deeply indented line is code or part of a list takes the whole reader to tell."""
        line = self.text.rfind("\n", 0, token.end() - 1) + 1
        indented = self.text.startswith(("    ", "\t"), line)
        return indented and not self.raw_fence and any(start < token.end() <= end for start, end in self._code)

    @cached_property
    def _code(self) -> list[Span]:
        texts = (each for each in read_segments(self.text) if isinstance(each, Text))
        return [Span.of(each.start, each.text) for each in texts if each.kind == "code"]
