"""Problems as GitHub's annotations and job summary."""

import os
import re
from itertools import groupby
from pathlib import Path

from truedeck.problems.problem import Place, Problem
from truedeck.problems.terminal import title
from truedeck.system.console import count

SUMMARY_ROWS = 500  # GitHub drops a summary of over 1 MB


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
    def plain(text: str) -> str:
        return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))

    lines = [f"## truedeck found {count(len(problems), 'problem')}"]
    for file, group in groupby(problems[:SUMMARY_ROWS], lambda problem: problem.place.file):
        lines += ["", f"### {plain(file)}", "", "| Line | Problem | Detail |", "|--:|---|---|"]
        lines += [f"| {_position(each.place)} | {plain(title(each))} | {plain(each.message)} |" for each in group]
    if len(problems) > SUMMARY_ROWS:
        lines += ["", "The rest are in the log."]
    return "\n".join([*lines, ""])


def _position(place: Place) -> str:
    return f"cell {place.cell} line {place.line}" if place.cell else str(place.line)
