"""Which numerals in a visible text need a pin. docs/documents.md lists the exemptions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from truedeck.check.phrases import without_phrases
from truedeck.documents.segments import HIDDEN, OTHER, PINNED, Text
from truedeck.number_grammar import FRACTION, PERCENT, numeral
from truedeck.project.settings import Settings

_SPACE = rf"(?:[\s{HIDDEN}*]|\\ ){{1,40}}+"
_DASH = r"(?:-{1,2}|–)"
_NO_QUANTITY = r"(?!\d|[.,]\d|\s?(?:\\?%|percent))"

_LETTER = "A-Za-zÀ-ÖØ-öø-ӿ"  # scripts that put no space between words have no names in this sense
_NAME = (
    rf"(?<![{_LETTER}\d\\])(?!USD|EUR|GBP|x\d+\.\d)"
    rf"(?:[{_LETTER}]++_?|[A-Z]{{2,}}+-(?=\d+(?![.,]?\d)))\d\w*+(?:\.\d++)*+(?!%)"
)
# A currency's code, or the name of a measure before a decimal, with the space left out.
_CODES = "CHF|JPY|CNY|RMB|INR|CAD|AUD|NZD|SGD|HKD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|KRW|RUB|TRY|Rs|Rp|RM|kr|Fr"
_JOINED = re.compile(
    rf"(?:(?:{_CODES})(?=\d\d)|[{_LETTER}]{{2,}}_?(?=0\.\d+$)|[A-Z]{{2,}}_?(?=\d+\.\d\d+$))(\d+(?:\.\d+)?)"
)

_LABELS = (
    "Chapter|Section|Figure|Table|Exercise|Lecture|Week|Slide|Step|Part|Appendix|Equation|Theorem|Definition"
    "|Algorithm|Question|Problem|Lab|Page"
)
_ORDINAL = rf"(?:[1-9]\d{{0,2}}(?:\.\d{{1,2}})*+|0\d?)[a-z]?\b{_NO_QUANTITY}"
_RANGE = rf"{_ORDINAL}(?:{_DASH}{_ORDINAL})?"
# In lower case only after a word that makes it a reference: "in this table 37 loans go bad" quotes a result.
_LABEL = rf"(?:{_LABELS}|(?:(?i:in|see|of|from|to|on|at|and){_SPACE}|(?<=\())(?:{_LABELS.lower()}))"
_LABELLED = (
    rf"\b(?:{_LABEL}s|pp\.|Figs\.){_SPACE}{_RANGE}(?:(?:,|,?{_SPACE}(?:and|or|to)){_SPACE}{_RANGE})*"
    rf"|(?:\b(?:{_LABEL}|Fig\.|Eq\.|Ch\.|Sec\.|p\.){_SPACE}|§\s?)\(?{_RANGE}"
)

_MONTH = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_YEAR = r"(?:19|20)\d\d"
_DATE = (
    rf"{_YEAR}[-/][01]\d[-/][0-3]\d|{_DAY}[./]{_DAY}[./]{_YEAR}"
    rf"|{_DAY}(?:st|nd|rd|th)?(?:{_DASH}{_DAY})?{_SPACE}(?:of\s)?{_MONTH}(?!\w)"
    rf"|{_MONTH}{_SPACE}{_DAY}(?:st|nd|rd|th)?(?:{_DASH}{_DAY})?\b|{_YEAR}(?:s\b|(?:{_DASH}|/)\d\d\b)"
    r"|(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?|(?:1[0-2]|[1-9])\s?[ap]\.?m\b"
)
_SCRIPT = r"(?<=[^\s~])~\d+~(?!~)|\^[-−]?\d+\^|(?<=[^\W\d]|\))\^[-−]?\d+(?![.,]?\d)"
_TEX_SCRIPT = (
    r"\\(?:under|over)brace"  # counted, because what follows a brace is a caption and not an index
    r"|[_^]\s*(?:\d++(?!\.\d)|\{(?:[-+,()\s\d]|[a-zA-Z](?![a-zA-Z])|(?<=[i-n])=(?=\s*\d\s*\}))*+\})"
)


@dataclass(frozen=True)
class Numeral:
    start: int
    text: str
    in_name: bool = False  # it is joined to letters, so it may be no result


@cache
def _scanner(math: bool, mark: str) -> re.Pattern[str]:
    exempt = (
        rf"{_TEX_SCRIPT}|{_NAME}|\\[a-zA-Z]+|\b(?:{_LABELS})\ {_ORDINAL}"
        if math
        else rf"{_NAME}|{_LABELLED}|(?<![\w.,$€£¥])(?:{_DATE}){_NO_QUANTITY}|{_SCRIPT}"
    )
    operand_end = rf"[\w)\]}}%{PINNED}{OTHER}-]"
    return re.compile(rf"{exempt}|(?P<numeral>{numeral(mark, operand_end)})", re.VERBOSE)


_ENDS_A_QUANTITY = re.compile(rf"[*_{HIDDEN}]*+(?:\s?{PERCENT}|\s(?:per\s?cent|dollar|euro))|[{PINNED}]")
_FOLLOWS_A_RELATION = re.compile(r"[=<>≈≤≥]\s?$")
_FILLER = f" \t\n*_~[]{HIDDEN}"


def unbound_numerals(segment: Text, settings: Settings) -> Iterator[Numeral]:
    if not re.search(rf"\d|{FRACTION}", segment.text):
        return
    math, text, braces = segment.kind == "math", without_phrases(segment.text, settings.literal), 0
    scanner, position = _scanner(math, settings.decimal_mark), 0
    while match := scanner.search(text, position):
        position = match.end()
        if match["numeral"]:
            if not _is_exempt(match, segment):
                yield Numeral(segment.start + match.start(), match[0])
        elif joined := _JOINED.fullmatch(match[0]):
            yield Numeral(segment.start + match.start() + joined.start(1), joined[1], in_name=True)
        elif math and match[0].endswith("brace"):
            braces += 1
        elif braces and match[0][0] in "_^" and text[match.start() - 1] == "}":
            braces, position = braces - 1, match.start() + 1


def _is_exempt(match: re.Match[str], segment: Text) -> bool:
    text, digits, math = match.string, match["digits"], segment.kind == "math"
    before = text[max(match.start() - 2, 0) : match.start()]
    if match["currency"] or match["unit"] or _ENDS_A_QUANTITY.match(text, match.end()) or before.endswith(PINNED):
        return False
    if not math and text[match.end() : match.end() + 1].isalpha():
        return False
    if digits in ("0", "1") or (math and digits == "2"):
        return not (segment.context.alone and text.strip(_FILLER) == match[0])
    is_bare = segment.kind == "prose" and not match["sign"] and not _FOLLOWS_A_RELATION.search(before)
    return is_bare and bool(re.fullmatch(_YEAR, digits))
