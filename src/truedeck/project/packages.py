"""Whether this Python has the packages that a course asks for, and which other one might."""

import os
import sys
from contextlib import suppress
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from truedeck.project.course import Course
from truedeck.project.profiles import project_variables

VENV_PYTHON = ".venv/Scripts/python.exe" if os.name == "nt" else ".venv/bin/python"


def required_packages(course: Course) -> list[str]:
    if not (path := course.root / "requirements.txt").is_file():
        return []
    from packaging.requirements import InvalidRequirement, Requirement

    names = []
    for line in path.read_text("utf-8-sig", "replace").splitlines():
        with suppress(InvalidRequirement):  # a comment, an option or a path
            requirement = Requirement(line.partition(" #")[0])
            names += [requirement.name] if not requirement.marker or requirement.marker.evaluate() else []
    return names


def missing_packages(names: list[str]) -> list[str]:
    return [name for name in names if not any(metadata.distributions(name=name))]


def python_for_cells(course: Course) -> str | None:
    """None leaves it to Quarto to find one with Jupyter."""
    if chosen := os.environ.get("QUARTO_PYTHON"):
        return chosen
    named = project_variables(course.root, course.profiles).get("QUARTO_PYTHON", VENV_PYTHON)
    ours = sys.executable if find_spec("nbclient") else None
    if ours and named == VENV_PYTHON and not missing_packages(required_packages(course)):
        return ours
    return str(course.root / named) if Path(course.root, named).is_file() else ours
