"""Start the pool for some scripts, and collect what each left behind."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from truedeck.compute import journal
from truedeck.compute.journal import CANNOT_WRITE, Note
from truedeck.compute.recording import lost_in_worker
from truedeck.compute.watcher import STARTUP, variables_to_watch
from truedeck.project.course import Course
from truedeck.system.errors import UsageError

DIED = "Python stopped without a traceback: it crashed, was killed or ran out of memory."


@dataclass(frozen=True)
class Outcome:
    notes: list[Note]
    entries: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    failure: str | None = None
    place: tuple[str, int] | None = None


def run_batch(course: Course, scripts: list[Path], variables: Mapping[str, str]) -> dict[Path, Outcome]:
    """The caller holds the course's lock."""
    root = course.root.resolve()
    outbox = root / course.name(course.cache) / "running"
    shutil.rmtree(outbox, ignore_errors=True)
    folders = {script: outbox / str(index) for index, script in enumerate(scripts)}
    try:
        for folder in folders.values():
            folder.mkdir(parents=True)
        module_path = os.pathsep.join(filter(None, [STARTUP, variables.get("PYTHONPATH")]))
        watched = {**variables, **variables_to_watch(root, outbox / "journal"), "PYTHONPATH": module_path}
        if _run_pool([str(outbox), *map(course.name, scripts)], root, watched) == CANNOT_WRITE:
            raise UsageError(f"The results could not be written to {course.cache}. Free some space on its disk.")
        shared = journal.read(outbox / "journal")
        return {script: _collect(course.name(script), folder, shared) for script, folder in folders.items()}
    finally:
        shutil.rmtree(outbox, ignore_errors=True)


def _run_pool(arguments: list[str], root: Path, variables: dict[str, str]) -> int:
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "truedeck.compute.pool", *arguments],
        cwd=root,
        env=variables,
        stdin=subprocess.PIPE,
        stdout=2,  # what scripts print must stay out of `--json`
        start_new_session=True,  # so that one signal ends the scripts and all that they started
    ) as pool:
        try:
            return pool.wait()
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(pool.pid, signal.SIGKILL)


def _collect(script: str, folder: Path, shared: list[Note]) -> Outcome:
    notes = shared + journal.read(folder / "journal")
    if lost := [note.subject for note in notes if note.kind == "lost"]:
        key, file, line = json.loads(min(lost))
        file = script if file.startswith("<") else file  # joblib sends the script's functions without its name
        return Outcome(notes, failure=str(lost_in_worker(key, file, line)), place=(file, line))
    if not (folder / "outcome").exists():
        return Outcome(notes, failure=DIED)
    handed = json.loads((folder / "outcome").read_bytes())
    return Outcome(notes, **handed | {"files": {name: text.encode() for name, text in handed["files"].items()}})
