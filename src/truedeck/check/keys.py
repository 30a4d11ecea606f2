"""Find what a key names, or say what was probably meant."""

from bisect import bisect
from difflib import get_close_matches
from functools import lru_cache

from truedeck.compute.results import Entry, Results
from truedeck.problems.problem import Problem, Span
from truedeck.system.console import command

NEIGHBOURS = 100
HOW_TO_QUOTE = {
    "number": "`[number]{v=key}`",
    "text": "`[text]{v=key}`, outside math",
    "table": "`::: {v=key}` around a table",
    "claim": "`[sentence]{claim=key}`",
}


def look_up(results: Results, key: str, kinds: tuple[str, ...], start: int, length: int) -> Entry | Problem[Span]:
    family = results.figures if kinds == ("figure",) else results.values
    if not key:
        return Problem(Span(start, start + length), "malformed", "this mark has no key. Name what it quotes")
    if not (entry := family.get(key)):
        near = [name for name in _near(key, tuple(family)) if family[name].kind in kinds]
        nearest = get_close_matches(key[:200], near)
        guess = f". Nearest: {', '.join(nearest)}" if nearest else ""
        remedy = f"Mend the key, or record it in a script. {command('values')} lists what is recorded."
        return Problem(
            Span(start, start + length), "unknown", f"no script records the {kinds[0]} `{key}`{guess}", remedy
        )
    if entry.kind not in kinds:
        message = f"`{key}` is a {entry.kind}, at {entry.place}. Quote it as {HOW_TO_QUOTE[entry.kind]}"
        return Problem(Span(start, start + length), "malformed", message)
    return entry


def _near(key: str, names: tuple[str, ...]) -> set[str]:
    """Those that begin or end most like the key, because comparing it with a great many is slow."""
    near = set()
    for ordered, direction in zip(_ordered(names), (1, -1), strict=True):
        middle = bisect(ordered, key[::direction])
        first = max(min(middle - NEIGHBOURS, len(ordered) - 2 * NEIGHBOURS), 0)
        near |= {name[::direction] for name in ordered[first : first + 2 * NEIGHBOURS]}
    return near


@lru_cache(maxsize=2)
def _ordered(names: tuple[str, ...]) -> tuple[list[str], list[str]]:
    return sorted(names), sorted(name[::-1] for name in names)
