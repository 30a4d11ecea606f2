"""A document cut at its headings, without reading what stands between them."""

import re
from dataclasses import dataclass

from truedeck.documents.blocks import DIV_OPENING, HEADING, REFERENCE
from truedeck.documents.containers import DIV_CLOSING
from truedeck.documents.fences import OPENING, closing_fence
from truedeck.documents.lines import Lines, split
from truedeck.documents.reading import FRONT_MATTER

MACRO = re.compile(r"\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b")


@dataclass(frozen=True)
class Section:
    level: int  # 0 for what stands before the first heading
    text: str


@dataclass(frozen=True)
class Outline:
    front_matter: str
    sections: list[Section]
    definitions: str  # of links and macros, which hold for every section


def outline_of(text: str, deepest: int = 6) -> Outline | None:
    """Cut at the headings that are in no div or fence. None while one of those is open, as it is in mid-edit."""
    start = found.end() if (found := FRONT_MATTER.match(text)) else 0
    lines = Lines(split(text[start:], start))
    cuts, definitions, depth, index, in_paragraph = [(0, start)], [], 0, 0, False
    while index < len(lines):
        line, after, was_in_paragraph, in_paragraph = lines[index], index + 1, in_paragraph, False
        if OPENING.match(line.text):
            if not (closing := closing_fence(lines, index)):
                return None
            after = closing + 1
        elif depth and DIV_CLOSING.match(line.text):
            depth -= 1
        elif DIV_OPENING.match(line.text):
            depth += 1
        elif not was_in_paragraph and (heading := HEADING.match(line.text)):
            if not depth and len(heading[1]) <= deepest:
                cuts.append((len(heading[1]), line.start))
        elif REFERENCE.match(line.text) or (MACRO.match(line.text) and line.text.count("{") == line.text.count("}")):
            definitions.append(line.text)
        else:
            after = lines.after(index)
            in_paragraph = not line.blank and not line.text.lstrip().startswith("<")
        index = after
    ends = [*(offset for _, offset in cuts[1:]), len(text)]
    sections = [Section(level, text[offset:end].strip("\n")) for (level, offset), end in zip(cuts, ends, strict=True)]
    return None if depth else Outline(text[:start], sections, "\n\n".join(definitions))
