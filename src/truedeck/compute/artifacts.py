"""The files that scripts put in `artifacts/`. The folder may hold the owner's files too, which are left alone."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from truedeck.project.course import Course
from truedeck.system.errors import CourseError
from truedeck.system.files import read_sealed, walk, write_atomically

IGNORE_HEADING = "# The files that truedeck made here. It keeps this list up to date.\n"


def written_earlier(course: Course) -> set[str]:
    """Every receipt, and the files that it lists."""
    receipts = {path: read_sealed(path) for path in course.records.glob("*.json")}
    return {name for path, receipt in receipts.items() if receipt for name in (course.name(path), *receipt["written"])}


def refuse_to_overwrite(course: Course, files: dict[str, bytes], ours: set[str]) -> None:
    """The list for git stands in for receipts that were deleted."""
    listed = _lines(course.artifacts / ".gitignore")
    for name, content in files.items():
        path = course.root / name
        if name not in ours and _pattern(name) not in listed and path.exists() and path.read_bytes() != content:
            raise CourseError(
                f"{name} is not a file that truedeck made. Move it, or record under another key.", file=name
            )


def keep_only(course: Course, current: set[str], earlier: set[str]) -> None:
    for name in earlier - current:
        Path(os.path.normpath(course.root / name)).unlink(missing_ok=True)
    _tell_git(course.artifacts / ".gitignore", [name for name in current if name.startswith("artifacts/")])


def _tell_git(path: Path, names: Iterable[str]) -> None:
    lines = _lines(path)
    if (names and not lines) or IGNORE_HEADING.strip() in lines:
        patterns = ["/.gitignore", *map(_pattern, sorted(names)), ""]
        write_atomically(path, (IGNORE_HEADING + "\n".join(patterns)).encode())


def _pattern(name: str) -> str:
    return re.sub(r"[\\*?\[]", r"\\\g<0>", name.removeprefix("artifacts"))


def _lines(path: Path) -> set[str]:
    return set(path.read_text("utf-8-sig", "replace").splitlines()) if path.is_file() else set()


def holds_owners_files(course: Course) -> bool:
    return not set(map(course.name, walk(course.artifacts))) <= written_earlier(course)
