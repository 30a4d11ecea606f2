"""Math: its `\\val` and `\\lit` marks, and what is left to see."""

import re
from dataclasses import replace

from truedeck.documents.lines import Line, lead_of
from truedeck.documents.segments import HIDDEN, OTHER, PINNED, Context, Mark, Segment, Text, malformed
from truedeck.documents.surroundings import tex_as_read

_GROUP = r"(?:\\.|[^{}\\]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+"
_LENGTH = r"\s*-?[\d.]+\s*(?:pt|em|ex|mu|px|mm|cm|in)"
_TOKEN = re.compile(
    rf"""\\val\s*+(?:\[(?P<options>[^\[\]{{}}]*+)\]\s*+)?\{{(?P<key>[^{{}}]*+)\}}\s*+\{{(?P<typed>{_GROUP})\}}
    | \\lit\s*+\{{(?P<literal>{_GROUP})\}}
    | (?P<broken> \\(?:val|lit)(?![a-zA-Z]) )
    | (?P<stray> \]\{{[^{{}}]*?\b(?:v|claim)= )
    | \\tag\*?\s*\{{(?P<tag>[^{{}}]*)\}}
    | (?P<layout>
        \\(?:[hv]space\*?|[hv]?phantom|(?:text)?color|colorbox|label|(?:eq)?ref|href|raisebox)\s*\{{[^{{}}]*\}}
        | \\rule(?:\{{[^{{}}]*\}}){{2}} | \\(?:m?kern|[hm]skip){_LENGTH} | \\\\\[{_LENGTH}\]
        | \\begin\{{aligne?d?at\*?\}}\{{\d\}} | \\def\\arraystretch\{{[\d.]+\}}
        | \\[dt]?frac[012](?:[012](?!\d)|(?=[a-zA-Z]))
        | \\(?:re)?newcommand\{{?\\[a-zA-Z]+\}}?\[\d\] | \#\d )
    | \\.""",
    re.VERBOSE | re.DOTALL,
)
_OPTION = re.compile(r"""([^\s,=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s,]*)))?""")
_NO_FACTOR = r"text|mbox|q?quad|end|right|tag|label|[lgn]eq?\b|[lg]t\b|approx|pm\b"
_FACTOR = re.compile(rf"(?:\s|\\[,;! ])*+(?:[a-zA-Z(]|\\(?!{_NO_FACTOR})[a-zA-Z])")
_EQUATION_NUMBER = re.compile(r"\W*(?:[A-Za-z]+\.? ?)?[1-9]\d{0,2}(?:\.\d{1,2})*[a-z']?[\s)*]*")
_COUNTS = re.compile(r"\\(?:[dt]?frac|begin|def|(?:re)?newcommand)|#")  # layout that a reader of the sum must see


def read_math(math: Line, context: Context) -> tuple[list[Segment], str]:
    """Its segments, and its TeX as it is read."""
    found: list[Segment] = []
    seen, unmarked = _read(math, context, found)
    tex = tex_as_read(unmarked)
    return [*found, Text("math", math.start, seen, context, tex)], tex


def _read(math: Line, context: Context, found: list[Segment]) -> tuple[str, str]:
    """What is left to scan for numerals, and the TeX that the filter will make. Marks are added to `found`."""
    seen, unmarked = list(math.text), list(math.text)
    for token in _TOKEN.finditer(math.text):
        start, filler, shown = math.start + token.start(), OTHER, token[0]
        if token["key"] is not None:
            typed, filler = math.cut(*token.span("typed")).stripped(), PINNED
            options = {name: "".join(value) for name, *value in _OPTION.findall(token["options"] or "")}
            is_factor = bool(_FACTOR.match(math.text, token.end()))
            lead = lead_of(math, token.start(), typed)
            found.append(Mark("math", token["key"].strip(), *typed, context, options, is_factor, lead))
            shown = f"{{{token['typed']}}}"
        elif token["literal"] is not None:
            inside, literal = math.cut(*token.span("literal")), replace(context, literal=True)
            inner_seen, inner = _read(inside, literal, found)
            found.append(Text("math", inside.start, inner_seen, literal))
            shown = f"{{{inner}}}"
        elif token["broken"]:
            form = r"\val{key}{number}" if token[0] == r"\val" else r"\lit{number}"
            found.append(malformed(start, len(token[0]), f"this mark is incomplete. Write `{form}`"))
        elif token["stray"]:
            advice = r"Write `\val{key}{number}`, or `\$` if a dollar sign opened this math by accident"
            found.append(malformed(start, len(token[0]), f"a span is not read inside math. {advice}"))
        elif token["tag"] is not None:
            filler, shown = HIDDEN, ""
            if not _EQUATION_NUMBER.fullmatch(token["tag"]):
                found.append(Text("math", *math.cut(*token.span("tag")), replace(context, lenient=True)))
        elif token["layout"]:
            filler, shown = HIDDEN, shown if _COUNTS.match(shown) else "\\\\" * shown.startswith("\\\\")
        else:
            continue
        seen[token.start() : token.end()] = filler * len(token[0])
        unmarked[token.start() : token.end()] = shown.rjust(len(token[0]), HIDDEN)
    return "".join(seen), "".join(unmarked)
