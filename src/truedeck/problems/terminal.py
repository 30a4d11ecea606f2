"""Problems as people read them."""

from pathlib import Path
from unicodedata import combining, east_asian_width

from truedeck.problems.changes import CONTROL, by_key
from truedeck.problems.problem import Place, Problem
from truedeck.problems.urgency import by_urgency, is_routine

TITLES = {
    "stale": "stale number",
    "unknown": "unknown key",
    "false-claim": "false claim",
    "unbound": "unbound number",
    "malformed": "malformed mark",
    "notes": "speaker notes",
    "sign": "sign outside a pin",
    "unit": "unit outside a pin",
    "second-run": "two runs differ",
    "zero": "p-value of zero",
}
BEFORE, WIDTH = 40, 100  # how much of a long line is shown
FEW = 5  # stale numbers, which are shown in full


def describe(root: Path, problems: list[Problem[Place]]) -> str:
    """What needs a person, then what `update` mends, then warnings, and each remedy once."""
    problems = by_urgency(problems)
    routine = {problem for problem in problems if is_routine(problem) and problem.severity == "error"}
    listed = routine if len(routine) > FEW else set()
    errors = [problem for problem in problems if problem.severity == "error" and problem not in listed]
    parts = [_located(root, problem) for problem in errors]
    parts += [by_key([problem for problem in problems if problem in listed], TITLES["stale"])] if listed else []
    parts += [_located(root, problem) for problem in problems if problem.severity == "warning"]
    remedies = dict.fromkeys(problem.remedy for problem in problems if problem.remedy)
    return "\n\n".join([*parts, "\n".join(remedies)]).rstrip()


def title(problem: Problem[Place]) -> str:
    concern = f" ({problem.change.concern})" if problem.change and problem.change.concern else ""
    return TITLES.get(problem.kind, problem.kind) + concern


def _located(root: Path, problem: Problem[Place]) -> str:
    place = problem.place
    head = f"{place}: {'warning: ' * (problem.severity == 'warning')}{title(problem)}"
    message = CONTROL.sub(lambda control: "\n    " if control[0] == "\n" else "", problem.message)
    line = CONTROL.sub(" ", place.excerpt).rstrip()
    if not line:
        return f"{head}\n    {message}"
    start = place.column - 1
    first = max(start - BEFORE, 0) if len(line) > WIDTH else 0
    before, rest = "... " * (first > 0) + line[first:start].lstrip(), line[start : first + WIDTH]
    carets = "^" * max(_width(rest[: place.end_column - place.column] if place.end_line == place.line else rest), 1)
    shown = [head, f"{before}{rest}{' ...' * (len(line) > first + WIDTH)}", f"{' ' * _width(before)}{carets} {message}"]
    if (script := problem.statement) and (root / script.file).is_file():
        lines = (root / script.file).read_text("utf-8-sig", "replace").split("\n")
        shown += [f"{script.file}:{script.line}: {_statement(lines[script.line - 1 :])}"]
    return "\n    ".join(shown)


def _statement(lines: list[str]) -> str:
    """The call that starts on the first line, which a formatter may have spread over several."""
    statement = ""
    for line in lines[:10]:
        statement = f"{statement} {line.strip()}"
        if statement.count("(") <= statement.count(")"):
            break
    return statement.strip()


def _width(text: str) -> int:
    return sum(0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1 for letter in text)
