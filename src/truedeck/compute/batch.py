"""Start the pool for some scripts, and collect what each left behind."""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path

from truedeck.compute import journal
from truedeck.compute.computation import Computation
from truedeck.compute.handover import HANDOVER, JOB, JOURNAL, Outcome, read_handover
from truedeck.compute.journal import CANNOT_WRITE, Note
from truedeck.compute.pool_process import pool_process
from truedeck.compute.recording import lost_in_worker
from truedeck.compute.standby import take_standby
from truedeck.compute.surroundings import TRUEDECK, module_folders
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
    if standby := take_standby(variables):
        with standby:
            return _run_jobs(scripts, standby.outbox, standby.run)
    outbox = course.cache.resolve() / "running"

    def run_pool(jobs: int) -> int:
        with pool_process(course.root.resolve(), outbox, variables, str(jobs)) as pool:
            return pool.wait()

    shutil.rmtree(outbox, ignore_errors=True)
    try:
        return _run_jobs(scripts, outbox, run_pool)
    finally:
        shutil.rmtree(outbox, ignore_errors=True)


def _run_jobs(scripts: list[Computation], outbox: Path, run_pool: Callable[[int], int]) -> dict[Computation, Outcome]:
    folders = {script: outbox / str(index) for index, script in enumerate(scripts)}
    for script, folder in folders.items():
        folder.mkdir(parents=True)
        (folder / JOB).write_text(json.dumps(asdict(script)), "ascii")
    if run_pool(len(scripts)) == CANNOT_WRITE:
        raise UsageError(f"The results could not be written to {outbox.parent}. Free some space on its disk.")
    shared = journal.read(outbox / JOURNAL)
    return {script: collect(script.name, folder, shared) for script, folder in folders.items()}


def collect(script: str, folder: Path, shared: list[Note]) -> Outcome:
    notes = shared + journal.read(folder / JOURNAL)
    if lost := [note.subject for note in notes if note.kind == "lost"]:
        key, file, line = json.loads(min(lost))
        file = script if file.startswith("<") else file  # joblib sends the script's functions without its name
        return Outcome(notes, failure=str(lost_in_worker(key, file, line)), place=(file, line))
    if not (folder / HANDOVER).exists():
        return Outcome(notes, failure=DIED)
    return read_handover((folder / HANDOVER).read_bytes(), notes)
