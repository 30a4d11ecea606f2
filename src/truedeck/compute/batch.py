"""Start the pool for some scripts, and collect what each left behind."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from truedeck.compute import journal
from truedeck.compute.computation import Computation
from truedeck.compute.handover import HANDOVER, JOB, JOURNAL, Outcome, read_handover
from truedeck.compute.journal import CANNOT_WRITE, Note
from truedeck.compute.recording import lost_in_worker
from truedeck.compute.surroundings import TRUEDECK, module_folders
from truedeck.compute.watcher import STARTUP, variables_to_watch
from truedeck.project.course import Course
from truedeck.system.errors import UsageError
from truedeck.system.files import file_digest, fingerprint
from truedeck.system.machine import installed_packages

DIED = "Python stopped without a traceback: it crashed, was killed or ran out of memory."
RECORDERS = ("record.py", "recordable/*.py", "compute/watcher.py", "compute/questions.py", "compute/shell.py")


def context_of(course: Course) -> str:
    """What all Python code depends on, without asking for it."""
    recorders = [file_digest(file) for pattern in RECORDERS for file in sorted(TRUEDECK.glob(pattern))]
    return fingerprint(installed_packages(), module_folders(course.root), recorders)


def run_batch(course: Course, scripts: list[Computation], variables: Mapping[str, str]) -> dict[Computation, Outcome]:
    """The caller holds the course's lock."""
    root, outbox = course.root.resolve(), course.cache.resolve() / "running"
    shutil.rmtree(outbox, ignore_errors=True)
    folders = {script: outbox / str(index) for index, script in enumerate(scripts)}
    try:
        for script, folder in folders.items():
            folder.mkdir(parents=True)
            (folder / JOB).write_text(json.dumps(asdict(script)), "ascii")
        module_path = os.pathsep.join(filter(None, [STARTUP, variables.get("PYTHONPATH")]))
        watched = {**variables, **variables_to_watch(root, outbox / JOURNAL), "PYTHONPATH": module_path}
        if _run_pool([str(outbox), str(len(scripts))], root, watched) == CANNOT_WRITE:
            raise UsageError(f"The results could not be written to {course.cache}. Free some space on its disk.")
        shared = journal.read(outbox / JOURNAL)
        return {script: collect(script.name, folder, shared) for script, folder in folders.items()}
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


def collect(script: str, folder: Path, shared: list[Note]) -> Outcome:
    notes = shared + journal.read(folder / JOURNAL)
    if lost := [note.subject for note in notes if note.kind == "lost"]:
        key, file, line = json.loads(min(lost))
        file = script if file.startswith("<") else file  # joblib sends the script's functions without its name
        return Outcome(notes, failure=str(lost_in_worker(key, file, line)), place=(file, line))
    if not (folder / HANDOVER).exists():
        return Outcome(notes, failure=DIED)
    return read_handover((folder / HANDOVER).read_bytes(), notes)
