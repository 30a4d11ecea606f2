"""A fenced printout against a recorded text."""

from itertools import zip_longest

from truedeck.check.keys import look_up
from truedeck.compute.results import Results
from truedeck.documents.segments import Printout
from truedeck.problems.problem import Edit, Problem, Span


def compare_printout(printout: Printout, results: Results) -> list[Problem[Span]]:
    """Blank lines around it and spaces at the ends of lines do not count, because editors trim them."""
    entry = look_up(results, printout.key, ("text",), printout.start, len(printout.key))
    if isinstance(entry, Problem):
        return [entry]
    fresh = "\n".join(line.rstrip() for line in entry.value.splitlines()).strip("\n").splitlines()
    filled = [index for index, line in enumerate(printout.lines) if line.text.strip()]
    typed = printout.lines[filled[0] : filled[-1] + 1] if filled else []
    for line, expected in zip_longest(typed, fresh):
        if line is None or line.text.rstrip() != expected:
            break
    else:
        return []
    start, length = (line.start, len(line.text)) if line else (printout.start, len(printout.key))
    difference = "no such line" if expected is None else f'{"" if line else "a further line, "}"{expected.strip()}"'
    message = f"the printout differs: computed {difference}, at {entry.place}"
    if any(text.lstrip().startswith(printout.fence) for text in fresh):
        return [
            Problem(
                Span(start, start + length),
                "stale",
                message,
                "The printout holds a fence. Make the one around it longer.",
            )
        ]
    body = printout.body
    text = "".join(f"{body.margin}{line}".rstrip() + "\n" for line in fresh)
    return [Problem(Span(start, start + length), "stale", message, fix=Edit(Span(body.start, body.end), text))]
