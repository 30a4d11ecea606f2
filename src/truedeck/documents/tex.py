"""Math: its `\\val` and `\\lit` marks, and what is left to see."""

import re
from collections.abc import Iterator
from dataclasses import replace

from truedeck.documents.lines import Line
from truedeck.documents.patterns import PERCENT
from truedeck.documents.segments import HIDDEN, OTHER, PINNED, Context, Mark, Segment, Text, malformed

_GROUP = r"\{((?:\\.|[^{}\\]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
_LENGTH = r"\s*-?[\d.]+\s*(?:pt|em|ex|mu|px|mm|cm|in)"
_TOKEN = re.compile(
    rf"""\\val\s*\{{([^{{}}]*)\}}\s*{_GROUP}
    | \\lit\s*{_GROUP}
    | (?P<broken> \\(?:val|lit)(?![a-zA-Z]) )
    | (?P<stray> \]\{{[^{{}}]*?\b(?:v|claim)= )
    | (?P<layout>
        \\(?:[hv]space\*?|[hv]?phantom|(?:text)?color|colorbox|label|tag\*?|(?:eq)?ref|href|raisebox)\s*\{{[^{{}}]*\}}
        | \\rule(?:\{{[^{{}}]*\}}){{2}} | \\(?:m?kern|[hm]skip){_LENGTH} | \\\\\[{_LENGTH}\]
        | \\begin\{{aligne?d?at\*?\}}\{{\d\}} | \\def\\arraystretch\{{[\d.]+\}} | \\[dt]?frac[012][012](?!\d)
        | \\(?:re)?newcommand\{{?\\[a-zA-Z]+\}}?\[\d\] | \#\d )
    | \\.""",
    re.VERBOSE | re.DOTALL,
)


def read_math(math: Line, context: Context) -> Iterator[Segment]:
    seen = list(math.text)
    for token in _TOKEN.finditer(math.text):
        start, filler = math.start + token.start(), OTHER
        if token[1] is not None:
            typed, filler = math.cut(*token.span(2)).stripped(), PINNED
            percent = math.text.startswith(PERCENT, token.end())
            yield Mark("math", token[1].strip(), typed.start, typed.text, context, before_percent=percent)
        elif token[3] is not None:
            yield from read_math(math.cut(*token.span(3)), replace(context, literal=True))
        elif token["broken"]:
            form = r"\val{key}{number}" if token[0] == r"\val" else r"\lit{number}"
            yield malformed(start, len(token[0]), f"this mark is incomplete. Write `{form}`")
        elif token["stray"]:
            advice = r"Write `\val{key}{number}`, or `\$` if a dollar sign opened this math by accident"
            yield malformed(start, len(token[0]), f"a span is not read inside math. {advice}")
        elif token["layout"]:
            filler = HIDDEN
        else:
            continue
        seen[token.start() : token.end()] = filler * len(token[0])
    yield Text("math", math.start, "".join(seen), context)
