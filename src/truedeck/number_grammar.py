"""How a number is written. Whatever finds, reads or typesets one builds on this. Lua is handed the answer."""

import re
from functools import cache

MAGNITUDES = {"k": 3, "K": 3, "M": 6, "B": 9}
RELATIONS = {
    **dict.fromkeys(("<", r"\<", "&lt;", r"\lt"), "<"),
    **dict.fromkeys((">", r"\>", "&gt;", r"\gt"), ">"),
    **dict.fromkeys(("≤", "<=", r"\le", r"\leq"), "<="),
    **dict.fromkeys(("≥", ">=", r"\ge", r"\geq"), ">="),
    "=": "",  # so that a pin can hold either `= 0.030` or `< 0.001`
}

SIGN = "[-+−]"
CURRENCY = r"(?:\\\$|[€£¥₹])"
MAGNITUDE = f"[{''.join(MAGNITUDES)}]"
PERCENT = r"\\?%"
FRACTION = "[¼-¾⅐-⅞]"
_GAP = r"(?:[ \u00a0\u2009\u202f]|\\[, ]|&nbsp;)"
_COMMA = r",|\{,\}"
_TIMES_TEN = r"\s*(?:\\times|\\cdot|×)\s*10\^\{?"
_E_POWER = rf"[eE]{SIGN}?\d++"

_STARS = re.compile(r"(?:\\?\*){1,5}$|\^(?:\{\*{1,5}\}|\*|(?:\\?\*){1,5}\^)$")

# Digits with nothing but a sign and a unit, under either decimal mark.
BARE_NUMBER = re.compile(
    rf"\s*+(?:{SIGN}|\$|{CURRENCY}){{0,2}}[.,]?\d[\d.,]*+(?:{_E_POWER})?\s?(?:%|{MAGNITUDE}\b)?\s*+",
)


@cache
def unsigned_number(mark: str) -> str:
    """A verbose pattern for digits and their separators, after any currency."""
    return rf"{CURRENCY}? {_digits(mark)} (?:{_E_POWER})?"


@cache
def typed_number(mark: str) -> re.Pattern[str]:
    """What a pin or a cell may hold, in named parts. It is strict, because every digit is compared."""
    return re.compile(
        rf"""(?P<opening>\()? (?P<relation>(?:{"|".join(map(re.escape, RELATIONS))}){_GAP}?)?
        (?P<sign>{SIGN})? (?P<currency>{CURRENCY})? (?(sign)|(?P<inner_sign>{SIGN})?)
        (?: (?P<blank>\?)
          | {_digits(mark)} (?: (?P<times>[eE]|{_TIMES_TEN}) (?P<power>{SIGN}?\d{{1,3}}) (?P<closer>[}}^])? )? )
        (?P<magnitude>{MAGNITUDE})? (?P<unit> {_GAP}?(?:{PERCENT}|{CURRENCY}) )? (?(opening)(?P<closing>\)))""",
        re.VERBOSE | re.ASCII,
    )


def _digits(mark: str) -> str:
    point, group = (r"\.", _COMMA) if mark == "." else (_COMMA, r"\.")
    return rf"""(?=(?:{point})?\d)
        (?P<whole> \d{{1,3}} (?P<group>{group}|{_GAP}) \d{{3}} (?:(?P=group)\d{{3}})* | \d* )
        (?: (?P<point>{point}) (?P<fraction>\d+) )?"""


def numeral(mark: str, no_sign_after: str) -> str:
    """A verbose pattern for a number in running text. It is lenient, because none may be missed."""
    point = rf"(?:\.|{_COMMA})" if mark == "," else r"(?:\.|\{,\})"
    return rf"""(?P<sign>(?<!{no_sign_after}){SIGN})? (?P<currency>\$|{CURRENCY})?
        (?P<digits> (?:\d++(?:(?:,|\\,|[\u2009\u202f])\d{{3}}(?!\d))*+|(?<![\w.)\]])(?=\.\d))(?:{point}\d++)*+
            (?:{_E_POWER}|{_TIMES_TEN}{SIGN}?\d++[}}^]?)? | {FRACTION} )
        (?P<unit>{MAGNITUDE}\b|(?:\s|\\,)?(?:{PERCENT}|[€£]))?"""


def split_stars(text: str) -> tuple[str, str]:
    """A number and its stars of significance, typed as `**`, `\\*\\*`, `^**^` or in math `^{**}`."""
    stars = _STARS.search(text, max(len(text) - 12, 1))
    return (text[: stars.start()], stars[0]) if stars else (text, "")


def parts_of(text: str) -> re.Match[str] | None:
    """For where the decimal mark does not matter."""
    return typed_number(".").fullmatch(text) or typed_number(",").fullmatch(text)


def as_tex(text: str) -> str:
    """TeX would space a comma as in a list, set a letter in italics, and take `%` for a comment."""
    digits, stars = split_stars(text)
    if not (number := parts_of(digits)):
        return f"{{{text}}}"
    parts = number.groupdict("")
    tex = {
        "whole": re.sub(_GAP, r"\\,", re.sub(_COMMA, "{,}", parts["whole"])),
        "point": re.sub(_COMMA, "{,}", parts["point"]),
        "magnitude": parts["magnitude"] and rf"\mathrm{{{parts['magnitude']}}}",
        "unit": re.sub(PERCENT, r"\\%", parts["unit"]),
        "group": "",  # it is within `whole`
        "relation": "",
    }
    if parts["times"] in ("e", "E"):
        tex |= {"times": rf"\mathrm{{{parts['times']}}}", "power": re.sub(SIGN, r"{\g<0>}", parts["power"])}
    relation = parts["relation"]
    if parts["opening"]:
        tex["relation"], relation = relation, ""
    # A relation stays outside the braces, to be spaced as one.
    return f"{relation}{{{''.join((parts | tex).values()).replace('−', '-')}}}{stars}"
