"""Bring `artifacts/` up to date with the scripts."""

import os
import pickle
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from truedeck.compute.artifacts import keep_only, refuse_to_overwrite, written_earlier
from truedeck.compute.results import Entry, Results
from truedeck.compute.scripts import FOLDER, scripts_of
from truedeck.project.course import Course
from truedeck.system.errors import CourseError
from truedeck.system.files import (
    digest,
    file_digest,
    fingerprint,
    read_sealed,
    walk,
    write_atomically,
    write_sealed,
)
from truedeck.system.machine import installed_packages

# Fixed hashing and one thread keep sets and sums in the same order on every run.
DEFAULT_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Computed:
    results: Results
    ran: list[str]


def compute(course: Course, force: bool = False) -> Computed:
    """Run the scripts that are out of date. If one fails this raises, so its old numbers are never used."""
    with course.lock():
        context = _shared_inputs(course)
        receipts = {script: read_sealed(_receipt_path(course, script)) for script in scripts_of(course)}
        stale = [script for script, receipt in receipts.items() if force or not _is_current(course, receipt, context)]
        earlier, failures, places = written_earlier(course), [], []
        for script, outcome in _run(course, stale).items():
            if "failure" in outcome:
                failures.append(f"{outcome['failure']}\n{course.name(script)} failed, so nothing was checked or built.")
                places.append(outcome.get("place", (course.name(script), 1)))
            else:
                if receipts[script] or not _receipt_path(course, script).exists():  # a damaged one lists nothing
                    refuse_to_overwrite(course, outcome["files"], earlier)
                receipts[script] = _store(course, script, outcome, context)
        kept = {course.name(_receipt_path(course, script)): receipt for script, receipt in receipts.items() if receipt}
        keep_only(course, {name for path, receipt in kept.items() for name in (path, *receipt["written"])}, earlier)
        if failures:
            raise CourseError(_without_repeats(failures), file=places[0][0], line=places[0][1])

        results = Results.of(Entry(**entry) for receipt in receipts.values() for entry in receipt["entries"])
        return Computed(results, [course.name(script) for script in stale])


def _without_repeats(failures: list[str]) -> str:
    """Bad data stops every script in the same way, and once is enough to say how."""
    scripts_by_cause: dict[str, list[str]] = {}
    for cause, _, verdict in (failure.rpartition("\n") for failure in failures):
        scripts_by_cause.setdefault(cause, []).append(verdict)
    return "\n\n".join("\n".join([cause, *verdicts]) for cause, verdicts in scripts_by_cause.items())


def _shared_inputs(course: Course) -> str:
    data = {course.name(path): file_digest(path) for path in walk(course.root / "data")}
    recorder = file_digest(Path(__file__).parent.parent / "record.py")
    return fingerprint(data, installed_packages(), recorder)


def _receipt_path(course: Course, script: Path) -> Path:
    name = course.name(script).removeprefix(f"{FOLDER}/").removesuffix(".py")
    return course.artifacts / "records" / f"{quote(name, safe='')}.json"


def _is_current(course: Course, receipt: Any, context: str) -> bool:
    if not receipt or receipt["context"] != context:
        return False
    files = receipt["read"] | receipt["written"]
    return all(file_digest(course.root / name) == expected for name, expected in files.items())


def _run(course: Course, scripts: list[Path]) -> dict[Path, dict[str, Any]]:
    if not scripts:
        return {}
    with TemporaryDirectory(prefix="truedeck-") as outbox:
        subprocess.run(
            [sys.executable, "-P", "-m", "truedeck.compute.pool", outbox, *map(course.name, scripts)],
            cwd=course.root,
            env={**DEFAULT_ENVIRONMENT, **os.environ, "MPLBACKEND": "Agg"},
            stdin=subprocess.DEVNULL,
            stdout=2,  # what scripts print must stay out of `--json`
        )
        died = {"failure": "Python stopped without a traceback: it crashed, was killed or ran out of memory."}
        outcomes = {script: Path(outbox, str(index)) for index, script in enumerate(scripts)}
        return {script: pickle.loads(path.read_bytes()) if path.exists() else died for script, path in outcomes.items()}


def _store(course: Course, script: Path, outcome: dict[str, Any], context: str) -> dict[str, Any]:
    for name, content in outcome["files"].items():
        write_atomically(course.root / name, content)
    receipt = {
        "context": context,
        "read": outcome["read"],
        "written": {name: digest(content) for name, content in outcome["files"].items()},
        "entries": [asdict(entry) for entry in outcome["entries"]],
    }
    write_sealed(_receipt_path(course, script), receipt)
    return receipt
