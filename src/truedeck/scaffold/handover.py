"""Run a command in the course's own `.venv`, where this Python lacks some of the course's packages."""

import os
import subprocess
import sys
from pathlib import Path

from truedeck.project.course import Course
from truedeck.project.packages import VENV_PYTHON, missing_packages, required_packages
from truedeck.system.console import progress

MAX_NAMED = 3


def hand_over(course: Course, arguments: list[str]) -> None:
    """Returns only if the command is to run here."""
    launcher, python = course.root / "build.py", course.root / VENV_PYTHON
    if os.environ.get("TRUEDECK_LAUNCHER") or (course.root / ".venv").resolve() == Path(sys.prefix).resolve():
        return
    required = required_packages(course)
    if "truedeck" not in required or not (missing := missing_packages(required)):
        return
    if launcher.is_file() and b"TRUEDECK_LAUNCHER" in launcher.read_bytes():
        command = [sys.executable, str(launcher), *arguments]
    elif python.is_file():
        command = [str(python), "-P", "-m", "truedeck", *arguments]
    else:
        return
    names = ", ".join(missing[:MAX_NAMED]) + (f" and {len(missing) - MAX_NAMED} more" if missing[MAX_NAMED:] else "")
    progress(f"Using the course's own .venv, because this Python lacks {names}.")
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    os.execv(command[0], command)
