"""Problems as JSON, for editors."""

import json

from truedeck.problems.problem import Place, Problem


def as_json(problems: list[Problem[Place]]) -> str:
    return json.dumps([_fields(problem) for problem in problems], indent=2)


def _fields(problem: Problem[Place]) -> dict[str, object]:
    fix = problem.fix and {**_range(problem.fix.place), "text": problem.fix.text}
    said = {"kind": problem.kind, "message": problem.message, "severity": problem.severity, "fix": fix}
    return _range(problem.place) | said


def _range(place: Place) -> dict[str, object]:
    names = ("file", *(["cell"] if place.cell else []), "line", "column", "end_line", "end_column")
    return {name: getattr(place, name) for name in names}
