"""What a reader sees round a pin: the text of its paragraph, without markup, and with math in plain symbols.

Each function keeps the length of its text, padding with `HIDDEN`, so that offsets hold.
"""

import re
from dataclasses import replace

from truedeck.documents.lines import Line
from truedeck.documents.segments import HIDDEN, OTHER, Around, Mark, Segment, Text

REACH = 120  # characters on each side
OPERATOR_MINUS = "\u2012"  # a minus in math that subtracts or negates, where `−` is the sign of a number

_IN_PROSE = re.compile(r"\\(?=[^\w\\]|_)|(?<! )\*+|\*+(?! )|~~|(?<![^\W_])_+|_+(?![^\W_])|[\u200b\u2060\xad]|---?")
_DASHES = {"--": "–", "---": "—"}

_FONTS = r"text(?:bf|it|rm|sf|tt|normal|color)?|math(?:bf|it|rm|sf|tt)|boldsymbol|bm|mbox|boxed|underline|color"
_IN_TEX = re.compile(
    rf"""(?P<font> \\(?:{_FONTS})(?![a-zA-Z]) )
    | (?P<unseen> \\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle|nonumber|notag|small|large)(?![a-zA-Z]) | \\! )
    | (?P<space> \\[,;:\ ] | ~ ) | \\[a-zA-Z]+ | \\. | [{{}}] | -+""",
    re.VERBOSE | re.DOTALL,
)
_SYMBOLS = {r"\lt": "<", r"\gt": ">", r"\approx": "≈", r"\pm": "±", r"\times": "×", r"\cdot": "·", r"\div": "÷"}
_SYMBOLS |= {rf"\{name}{end}": symbol for name, symbol in (("le", "≤"), ("ge", "≥")) for end in ("", "q", "qslant")}
_TAKES_ARGUMENT = re.compile(rf"(?:\\(?!q?quad)[a-zA-Z]+|[_^}}]|\\[dt]?frac\d)[\s{HIDDEN}]*$")
_VALUE_FOLLOWS = r"^|[=<>≤≥≈,;:\[]|\\(?:sim|in|to)|(?<![\w}])\("
_TABLE = re.compile(r"\\begin\{(?:\w*matrix|array|cases)")


def tex_as_read(tex: str) -> str:
    """Without fonts, spacing and the braces that only group. Those round an argument stay."""
    read, kept, after_font = list(tex), [], -1
    for token in _IN_TEX.finditer(tex):
        start, text = token.start(), token[0]
        if text == "{":
            before = "".join(read[max(start - 40, 0) : start])
            is_font = after_font >= 0 and not tex[after_font:start].strip(f" {HIDDEN}")
            kept.append(not is_font and bool(_TAKES_ARGUMENT.search(before)))
            text = "{" * kept[-1]
        elif text == "}":
            text = "}" * (kept.pop() if kept else True)
        else:
            text = "" if token["font"] or token["unseen"] else " " if token["space"] else _SYMBOLS.get(text, text)
        after_font = token.end() if token["font"] else -1
        read[start : token.end()] = text.ljust(len(token[0]), HIDDEN)
    return "".join(read)


def tex_in_prose(read: str) -> str:
    """What `tex_as_read` gave, as part of a sentence. Spaces mean nothing in TeX, so a minus must say what it is."""
    between = "," if _TABLE.search(read) else " "
    read = re.sub(r"\\\\|(?<!\\)&", lambda wall: between.ljust(len(wall[0])), read)
    read = re.sub(r"\\q?quad|\\(?:begin|end)\{\w+\*?\}", lambda layout: " " * len(layout[0]), read)
    read = re.sub(r"(?<!-)[-−](?!-)", OPERATOR_MINUS, read)
    sign = rf"((?:{_VALUE_FOLLOWS})[\s{HIDDEN}]*+){OPERATOR_MINUS}([\s{HIDDEN}]*+)"
    return re.sub(sign, lambda minus: f"{minus[1]}−{HIDDEN * len(minus[2])}", read)


def with_surroundings(segments: list[Segment], paragraph: Line) -> list[Segment]:
    """Tells each pin and formula what stands round it, unless a reader of a part of the paragraph already has."""
    ranges = {
        index: (segment.start - paragraph.start, segment.start - paragraph.start + len(segment.text))
        for index, segment in enumerate(segments)
        if (isinstance(segment, Mark) or (isinstance(segment, Text) and segment.tex)) and segment.around is None
    }
    if not ranges:
        return segments
    text = _IN_PROSE.sub(lambda markup: _DASHES.get(markup[0], "").ljust(len(markup[0]), HIDDEN), paragraph.text)
    parts, positions, done, length = [], {}, 0, 0
    for offset in sorted({len(text), *(offset for both in ranges.values() for offset in both)}):
        parts.append(re.sub(r"\s+", " ", re.sub(f"[{HIDDEN}{OTHER}]", "", text[done:offset])))
        done, length = offset, length + len(parts[-1])
        positions[offset] = length
    seen, surrounded = "".join(parts), list(segments)
    for index, (start, end) in ranges.items():
        before, after = (
            seen[max(positions[start] - REACH, 0) : positions[start]],
            seen[positions[end] : positions[end] + REACH],
        )
        around = Around(re.sub(" +", " ", before), re.sub(" +", " ", after))
        segment = segments[index]
        assert isinstance(segment, Mark | Text)
        surrounded[index] = replace(segment, around=around)
    return surrounded
