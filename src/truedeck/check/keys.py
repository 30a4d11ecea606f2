"""Find what a key names, or say what was probably meant."""

from difflib import get_close_matches

from truedeck.compute.results import Entry, Results
from truedeck.problems.problem import Problem, Span
from truedeck.system.console import command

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
        nearest = get_close_matches(key, [name for name, other in family.items() if other.kind in kinds])
        guess = f". Nearest: {', '.join(nearest)}" if nearest else ""
        remedy = f"Mend the key, or record it in a script. {command('values')} lists what is recorded."
        return Problem(
            Span(start, start + length), "unknown", f"no script records the {kinds[0]} `{key}`{guess}", remedy
        )
    if entry.kind not in kinds:
        message = f"`{key}` is a {entry.kind}, at {entry.place}. Quote it as {HOW_TO_QUOTE[entry.kind]}"
        return Problem(Span(start, start + length), "malformed", message)
    return entry
