"""The copy of a course in which Quarto runs."""

import os
from pathlib import Path

from truedeck.project.course import Course
from truedeck.project.generated import is_environment
from truedeck.project.hooks import without_hooks
from truedeck.render.inputs import Inputs
from truedeck.system.errors import CourseError
from truedeck.system.files import digest


def fill_sandbox(course: Course, inputs: Inputs, folder: Path) -> Path:
    """Returns the copy's root, which lies deep enough in the folder to have what is beyond it round it."""
    depth = max(name.count("../") for name in inputs.copied)
    root = folder.joinpath("course", *course.root.parts[-depth:] if depth else [])
    settings = {name for name, _ in course.config_chain}
    for name, expected in inputs.copied.items():
        content = inputs.made.get(name, read_unchanged(course, name, expected))
        # truedeck has run the hooks already, once and in the course itself.
        _write(root / name, without_hooks(content.decode("utf-8-sig")).encode() if name in settings else content)
        status = (course.root / name).stat()
        (root / name).chmod(status.st_mode | 0o200)
        os.utime(root / name, ns=(status.st_atime_ns, status.st_mtime_ns))  # for `date: last-modified`
    for name in inputs.made.keys() - inputs.copied.keys():
        _write(root / name, inputs.made[name])
    for entry in course.root.iterdir():
        if is_environment(entry) and not (root / entry.name).exists():
            (root / entry.name).symlink_to(entry)
    return root


def read_unchanged(course: Course, name: str, expected: str | None) -> bytes:
    content = (course.root / name).read_bytes()
    if digest(content) != expected:
        raise CourseError(f"{name} was saved while the build ran. Build again.", file=name)
    return content


def _write(path: Path, content: bytes) -> None:
    path = Path(os.path.normpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
