"""Which files of a course are computations."""

from pathlib import Path

from truedeck.project.course import CONFIG, Course
from truedeck.project.selection import refuse_broken_links
from truedeck.project.settings import settings_for
from truedeck.system.errors import error_at

FOLDER = "computations"


def scripts_of(course: Course) -> list[Path]:
    """Those in `computations/`, and those that the `scripts` setting adds."""
    found = set((course.root / FOLDER).glob("*.py"))
    for pattern in settings_for(course, course.root / CONFIG).scripts:
        matches = {path for path in course.glob(course.root, pattern) if path.suffix == ".py"}
        if not matches or ".." in Path(pattern).parts:
            raise error_at(
                CONFIG, None, f"`{pattern}` in `scripts` names no .py file of the course. Mend or remove it."
            )
        found |= matches
    scripts = sorted(path for path in found if path.name[0] not in "_.")
    refuse_broken_links(course, scripts)
    return scripts
