"""One paragraph, heading or cell, read from left to right by Pandoc's rules."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from html import unescape

from truedeck.documents import patterns
from truedeck.documents.attributes import HTML_ATTRIBUTE, Attributes, attributes_at, is_shown
from truedeck.documents.lines import Line, closer_of, lead_of
from truedeck.documents.segments import HIDDEN, OTHER, PINNED, Context, Mark, Segment, Text, malformed
from truedeck.documents.surroundings import tex_in_prose, with_surroundings
from truedeck.documents.tex import read_math
from truedeck.number_grammar import BARE_NUMBER
from truedeck.problems.problem import Problem, Span

MAX_NESTING = 100
LEAKED_NOTES = (
    "these speaker notes would show on the page, because no div opens here. "
    "Put `::: notes` alone on its line, after a blank line"
)
NOT_READ = "marks are not read here. Move the number into the text, or leave it to the figure's recorded alt text"


def read_inline(line: Line, context: Context) -> list[Segment]:
    return [_moved(segment, line.start) for segment in _read_anywhere(line.text, context)]


@lru_cache(maxsize=8192)
def _read_anywhere(text: str, context: Context) -> list[Segment]:
    """An editor has a page read at each keystroke, which changes one paragraph and only moves the others."""
    return _Reader(Line(0, text), context).read(patterns.MARKDOWN)


def _moved(segment: Segment, by: int) -> Segment:
    if isinstance(segment, Problem):
        return replace(segment, place=Span(segment.place.start + by, segment.place.end + by))
    assert isinstance(segment, Text | Mark)
    return replace(segment, start=segment.start + by)


def read_html(line: Line, context: Context) -> list[Segment]:
    return _Reader(line, replace(context, no_markup=True)).read(patterns.HTML)


def read_plain(line: Line, context: Context) -> list[Segment]:
    """An attribute's value, or a field that is shown without being read as Markdown."""
    return read_inline(line, replace(context, no_markup=True, no_pins=NOT_READ, alone=False))


def read_aside(line: Line, context: Context) -> list[Segment]:
    """A label in which Markdown means nothing. Only its numerals matter."""
    return [segment for segment in read_html(line, replace(context, lenient=True)) if isinstance(segment, Text)]


def read_shown(attributes: Attributes, context: Context) -> Iterator[Segment]:
    context = replace(context, literal=context.literal or attributes.literal)
    for value in attributes.shown():
        yield from read_plain(value, context)
    # A file's name has no space, and the numerals in it are not results.
    if (name := attributes.values.get("filename")) and not re.fullmatch(r"\S+\.[a-zA-Z]\w*", name.text):
        yield from read_aside(name, context)


def without_emphasis(line: Line) -> Line:
    line = line.stripped()
    for _ in range(MAX_NESTING):
        if not (emphasis := patterns.EMPHASIS.fullmatch(line.text)):
            break
        line = line.cut(*emphasis.span(2))
    return line


class _Reader:
    """Each method is named for a token in `patterns`, and returns where to read on if not at the token's end."""

    def __init__(self, line: Line, context: Context) -> None:
        self.line, self.text, self.context = line, line.text, context
        self.seen = list(line.text)  # where numerals are looked for
        self.shown = list(line.text)  # the same with its pins, math and `.lit`, as a sentence
        self.found: list[Segment] = []
        self.brackets: list[tuple[int, str, int]] = []  # where, how it opened, how much had been found
        self.unclosed: set[str] = set()
        self.nested: list[tuple[int, int]] = []  # the start and the depth of each outermost span so far

    def read(self, tokens: re.Pattern[str]) -> list[Segment]:
        position = 0
        while token := tokens.search(self.text, position):
            position = getattr(self, f"_{token.lastgroup}")(token) or token.end()
        found = with_surroundings(self.found, Line(self.line.start, "".join(self.shown)))
        return [*found, Text("prose", self.line.start, "".join(self.seen), self.context)]

    def fill(self, start: int, end: int, filler: str, shown: bool = False) -> int:
        self.seen[start:end] = filler * (end - start)
        if not shown:
            self.shown[start:end] = filler * (end - start)
        return end

    def closer(self, pattern: str, start: int) -> re.Match[str] | None:
        found = None if pattern in self.unclosed else re.compile(pattern, re.IGNORECASE).search(self.text, start)
        if not found:
            self.unclosed.add(pattern)
        return found

    def _escape(self, token: re.Match[str]) -> None:
        pass

    def _exempt(self, token: re.Match[str]) -> None:
        self.fill(*token.span(), OTHER)

    def _entity(self, token: re.Match[str]) -> None:
        letters = unescape(token[0]).ljust(len(token[0]), HIDDEN)
        self.seen[token.start() : token.end()] = self.shown[token.start() : token.end()] = letters

    def _notes(self, token: re.Match[str]) -> None:
        before = self.text[max(token.start() - 200, 0) : token.start()]
        starts_line = not before.rpartition("\n")[2].strip()
        if starts_line and not self.context.no_markup and not patterns.HTML_BLOCK_END.search(before):
            self.found.append(Problem(Span.of(self.line.start + token.start(), token[0]), "notes", LEAKED_NOTES))

    def _stray(self, token: re.Match[str]) -> None:
        if self.context.no_markup:
            message = NOT_READ
        elif token[0].startswith("\\"):
            message = f"`{token[0]}` is read only in math. Put it between dollar signs, with no space just inside them"
        else:
            message = "Pandoc reads no mark here. Write `[text]{v=key}`, with no space at `]{` or `=`"
        self.found.append(malformed(self.line.start + token.start(), len(token[0]), message))

    def _unseen(self, token: re.Match[str]) -> int | None:
        end = self.closer(closer_of(token[0]), token.end())
        return end and self.fill(token.start(), end.end(), HIDDEN)

    def _verbatim(self, token: re.Match[str]) -> int | None:
        if not (end := self.closer("</pre>", token.end())):
            return None
        self.found += read_html(self.line.cut(token.end(), end.start()), self.context)
        return self.fill(token.start(), end.end(), OTHER)

    def _tag(self, token: re.Match[str]) -> int:
        for attribute in HTML_ATTRIBUTE.finditer(self.text, *token.span()):
            if is_shown(attribute[1].lower()):
                self.found += read_plain(self.line.cut(*attribute.span(attribute.lastindex or 0)), self.context)
        if cell := patterns.HTML_CELL.match(self.text, token.start()):
            self.found.append(Text("prose", *self.line.cut(*cell.span(1)), replace(self.context, alone=True)))
        elif script := patterns.HTML_SCRIPT.match(self.text, token.start()):
            self.fill(*script.span(), HIDDEN)
            self.seen[script.start(1) - 1 : script.end(1) + 1] = f"^{script[1]}^"
            return script.end()
        return self.fill(token.start(), (cell or token).end(), HIDDEN)

    def _math(self, token: re.Match[str]) -> None:
        dollars = 2 if token[0].startswith("$$") else 1
        context = replace(self.context, alone=self.context.alone and token[0] == without_emphasis(self.line).text)
        self.fill(*token.span(), OTHER)
        self.formula(token.start() + dollars, token.end() - dollars, context)
        if len(token[0]) == 3 and token[0][1].isalpha():  # so that the phrase "t = 0.5" is found in `$t$ = 0.5`
            self.seen[token.start() : token.end()] = HIDDEN + token[0][1] + HIDDEN

    def _environment(self, token: re.Match[str]) -> int | None:
        if not (end := self.closer(re.escape(closer_of(token[0])), token.end())):
            return None
        self.formula(token.start(), end.end(), replace(self.context, alone=False))
        return self.fill(token.start(), end.end(), OTHER, shown=True)

    def formula(self, start: int, end: int, context: Context) -> None:
        found, tex = read_math(self.line.cut(start, end), context)
        self.found += found
        self.shown[start:end] = tex_in_prose(tex)

    def _code(self, token: re.Match[str]) -> int | None:
        if not (closer := self.closer(f"(?<!`){token[0]}(?!`)", token.end())):
            # Pandoc tries again with one backtick fewer. Starting from eight keeps a long run cheap.
            return max(token.start() + 1, token.end() - 8)
        code, end = self.line.cut(token.end(), closer.start()), closer.end()
        attributes = attributes_at(self.line, end)
        if raw := patterns.RAW_FORMAT.match(self.text, end):
            self.found += read_html(code, self.context) if raw[1] in patterns.HTML_FORMATS else []
            return self.fill(token.start(), raw.end(), HIDDEN)
        if BARE_NUMBER.fullmatch(code.text):
            literal = self.context.literal or bool(attributes and attributes.literal)
            self.found.append(Text("code", *code, replace(self.context, literal=literal)))
        self.found += attributes.misplaced("code") if attributes else []
        end = self.fill(token.start(), attributes.end - self.line.start if attributes else end, OTHER)
        self.shown[token.end() : closer.start()] = code.text
        return end

    def _label(self, token: re.Match[str]) -> int | None:
        """Attributes that Quarto takes from the end of an equation or a table's caption."""
        if not (attributes := attributes_at(self.line, token.start())):
            return None
        self.found += attributes.misplaced("a caption or an equation")
        return self.fill(token.start(), attributes.end - self.line.start, HIDDEN)

    def _open(self, token: re.Match[str]) -> None:
        self.brackets.append((token.start(), token[0], len(self.found)))

    def _close(self, token: re.Match[str]) -> int | None:
        if not self.brackets:
            return None
        (start, opener, since), end = self.brackets.pop(), token.end()
        inside = self.line.cut(start + len(opener), token.start())
        link = patterns.DESTINATION.match(self.text, end) if opener != "^[" else None
        attributes = attributes_at(self.line, link.end() if link else end)
        if attributes and (link or (opener == "[" and self.text[start - 1 : start] != "]")):
            end = attributes.end - self.line.start
        elif link:
            end = link.end()
        elif self.text[start - 1 : start] == "]" and f"[{inside.text.lower()}]" in self.context.references:
            return self.fill(start, end, HIDDEN)
        else:
            return None
        self.fill(start, start + len(opener), HIDDEN)
        self.fill(token.start(), end, HIDDEN)
        if link:
            self.link(link)
            if inside.text.isdecimal() and re.search(rf"[a-z]-0*{inside.text}\.(?:html|qmd)$", link["url"]):
                self.fill(start, end, OTHER, shown=True)  # the number of the page that it leads to
        if attributes:
            self.nest(start)
            self.found += read_shown(attributes, self.context)
            self.found += attributes.misplaced("a link or an image") if link else self.marks(inside, attributes, since)
            if attributes.literal:
                self.exempt(start, token.start(), since)
        return end

    def nest(self, start: int) -> None:
        """Each level of spans goes over all that is inside it again, so their depth has a limit."""
        depth = 1
        while self.nested and self.nested[-1][0] > start:
            depth = max(depth, self.nested.pop()[1] + 1)
        if depth > MAX_NESTING:
            raise RecursionError
        self.nested.append((start, depth))

    def link(self, link: re.Match[str]) -> None:
        if figure := patterns.FIGURE.search(link["url"]):
            self.found.append(Mark("figure", figure[1], *self.line.cut(*link.span("url")), self.context))
        if link["title"]:
            self.found += read_plain(self.line.cut(*link.span("title")), self.context)

    def marks(self, inside: Line, attributes: Attributes, since: int) -> list[Segment]:
        values = {name: value.text for name, value in attributes.values.items()}
        marks: list[Segment] = []
        # A misspelt pin leaves an unbound number, but nothing else would give a misspelt claim away.
        if "claim" not in values and any(map(patterns.NEARLY_CLAIM.fullmatch, [*values, *attributes.classes])):
            marks.append(attributes.fault("this is not a claim as it stands. Write `claim=` and its key"))
        if "claim" in values:
            marks.append(Mark("claim", values.pop("claim"), *inside, self.context))
        if "v" in values:
            typed = without_emphasis(inside)
            lead = lead_of(self.line, inside.start - self.line.start - 1, typed)
            marks.append(Mark("pin", values.pop("v"), *typed, self.context, values, lead=lead))
            self.found[since:] = [segment for segment in self.found[since:] if not isinstance(segment, Text)]
            self.fill(inside.start - self.line.start - 1, attributes.end - self.line.start, PINNED, shown=True)
        return marks

    def exempt(self, start: int, end: int, since: int) -> None:
        self.found.append(Text("prose", self.line.start + start, "".join(self.seen[start:end]), self.context))
        self.found[since:] = [
            replace(segment, context=replace(segment.context, literal=True)) if isinstance(segment, Text) else segment
            for segment in self.found[since:]
        ]
        self.fill(start, end, OTHER, shown=True)
