"""Fenced blocks: source code, cells with captions, raw HTML, printouts and pasted output."""

import re
from collections.abc import Iterator
from dataclasses import replace

from truedeck.documents.attributes import Attributes, attributes_at
from truedeck.documents.diagrams import labels
from truedeck.documents.inline import read_aside, read_html, read_inline, read_shown
from truedeck.documents.lines import Line, Lines, join
from truedeck.documents.metadata import read_yaml
from truedeck.documents.patterns import ENVIRONMENT, HTML_FORMATS, RAW_FORMAT, TEX_FORMATS
from truedeck.documents.segments import Body, Cell, Context, Printout, Segment, Text

OPENING = re.compile(r" {0,3}(`{3,}+|~{3,}+)[ \t]*+([^\s`{]*+)[ \t]*+(\{.*\})?[ \t]*$")
MARK = re.compile(r"[\s{](?:v|claim)\s*=|^\{(?:v|claim):")
OPTION = re.compile(r"\s*(?:#|//|%%|--) ?\| ?")
KNITR_CAPTION = re.compile(r"""\bfig[.-](?:cap|alt)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
NOT_LANGUAGES = {"", "text", "txt", "plain", "plaintext", "default", "output", "lit", "fragment", "smaller"}
LAYOUT_CLASS = re.compile(r"(?:r|code|text|column|fade|highlight|cell)-.*|center|large|compact|muted|scrollable|small")


def closing_fence(lines: Lines, index: int) -> int | None:
    """Where the fence that opens on this line closes, if one does."""
    opening = OPENING.match(lines[index].text)
    return opening and lines.find(rf"^ {{0,3}}{opening[1]}{opening[1][0]}*[ \t]*$", index + 1)


def body_between(source: str, opening: Line, closing: Line) -> Body:
    end = source.rfind("\n", 0, closing.start) + 1
    return Body(opening.end + 1, end, source[end : closing.start + closing.indent])


def read_fence(source: str, lines: list[Line], context: Context) -> Iterator[Segment]:
    first, content = lines[0], [line.dedented(lines[0].indent) for line in lines[1:-1]]
    opening = OPENING.match(first.text)
    assert opening
    braces = opening[3] or ""
    if raw := RAW_FORMAT.fullmatch(braces):
        if content and raw[1] in HTML_FORMATS:
            yield from read_html(join(content), context)
        elif content and raw[1] in TEX_FORMATS and re.match(rf"\s*{ENVIRONMENT}", join(content).text):
            yield from read_inline(join(content), replace(context, lenient=True))
        return
    attributes = attributes_at(first, opening.start(3)) if braces else Attributes()
    if not attributes:
        yield from _read_cell(first.cut(*opening.span(3)), content, context)
        return
    yield from attributes.misplaced("a code fence", allowed="v")
    yield from read_shown(attributes, context)
    if key := attributes.values.get("v"):
        cells = [Cell(*line, context) for line in content]
        yield Printout(key.text, key.start, body_between(source, first, lines[-1]), opening[1], cells)
        return
    classes = {opening[2].lower(), *attributes.classes} - NOT_LANGUAGES
    if content and all(map(LAYOUT_CLASS.fullmatch, classes)):
        literal, lenient = context.literal or attributes.literal, context.lenient or bool(classes)
        yield Text("code", *join(content), replace(context, literal=literal, lenient=lenient))


def _read_cell(header: Line, content: list[Line], context: Context) -> Iterator[Segment]:
    """Braces that hold no attributes open a cell, in any language. Doubled, they show one as source code."""
    if header.text.startswith("{{"):
        return
    if MARK.search(header.text):
        broken = Attributes(header.start, header.end)
        yield broken.fault("Pandoc cannot read these attributes. Write `{.text v=key}` or `{.language}`")
    for caption in KNITR_CAPTION.finditer(header.text):
        yield Text("prose", *header.cut(*caption.span(caption.lastindex or 0)), replace(context, yaml=True))
    options = []
    for line in content:
        if not (option := OPTION.match(line.text)):
            break
        options.append(line.cut(option.end()))
    if options:
        yield from read_yaml(options, context) or []
    for label in labels(header.text.strip("{ }"), content[len(options) :]):
        yield from read_aside(label, context)
