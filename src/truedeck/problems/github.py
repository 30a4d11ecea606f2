"""Problems as GitHub's annotations and job summary."""

import os
import re
from itertools import accumulate, groupby
from pathlib import Path

from truedeck.problems.changes import in_sentence
from truedeck.problems.problem import Place, Problem
from truedeck.problems.terminal import title
from truedeck.problems.urgency import by_urgency, is_routine
from truedeck.system.console import count

SUMMARY_BYTES = 900_000  # GitHub drops a summary of over 1 MB


def as_plain_log(text: str) -> str:
    """The runner obeys a line that starts with `::`, which a quoted `::: notes` does."""
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{text}\n::{token}::"


def annotation(root: Path, problem: Problem[Place]) -> str:
    def escaped(text: object, special: str) -> str:
        return re.sub(f"[%\r\n{special}]", lambda match: f"%{ord(match[0]):02X}", str(text))

    # GitHub wants the path from the repository's root, and the course may be in a folder of it.
    place = problem.place
    path, workspace = root / place.file, os.environ.get("GITHUB_WORKSPACE", root)
    properties: dict[str, object] = {
        "file": path.relative_to(workspace).as_posix() if path.is_relative_to(workspace) else place.file
    }
    if not place.cell:  # a cell's lines are not the file's
        properties |= {"line": place.line, "col": place.column}
        properties |= {"endColumn": max(place.end_column - 1, place.column)} if place.end_line == place.line else {}
    properties["title"] = f"{title(problem)}, {_position(place)}" if place.cell else title(problem)
    listed = ",".join(f"{name}={escaped(value, ':,')}" for name, value in properties.items())
    message = escaped(f"{problem.message}\n{problem.remedy}".rstrip(), "")
    return f"::{problem.severity} {listed}::{message}"


def summary(problems: list[Problem[Place]]) -> str:
    lines = [f"## truedeck found {count(len(problems), 'problem')}"]
    for routine, group in groupby(by_urgency(problems), lambda each: is_routine(each) and each.severity == "error"):
        if routine:
            lines += ["", "### `update` mends these", "", "| Key | Place | Change |", "|---|---|---|"]
            rows = [(each.change.subject, each.place, in_sentence(each.change)) for each in group if each.change]
            lines += [_row(*row) for row in sorted(rows)]
        else:
            lines += ["", "### For you to read", "", "| Place | Problem | Detail |", "|---|---|---|"]
            lines += [_row(each.place, title(each), each.message) for each in group]
    fitting = sum(size <= SUMMARY_BYTES for size in accumulate(len(line.encode()) + 1 for line in lines))
    return "\n".join([*lines[:fitting], *(["", "The rest are in the log."] if lines[fitting:] else []), ""])


def _row(*cells: object) -> str:
    plain = (re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(str(cell).split())) for cell in cells)
    return f"| {' | '.join(plain)} |"


def _position(place: Place) -> str:
    return f"cell {place.cell} line {place.line}" if place.cell else str(place.line)
