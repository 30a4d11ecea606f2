"""What the script in this process has recorded so far."""

import json
import os
import sys
from pathlib import Path

from truedeck.compute import watcher
from truedeck.compute.handover import WITNESS, handover_of
from truedeck.compute.journal import Note
from truedeck.compute.results import Entry, Results
from truedeck.system.errors import CourseError, error_at

RECORDED = Results()
RECORDED_FILES: dict[str, bytes] = {}


def keep(entry: Entry, file: bytes) -> None:
    if not watcher.active and (os.environ.get("QUARTO_DOCUMENT_FILE") or "ipykernel" in sys.modules):
        _testify(entry, file)  # and keep nothing, since a cell is run again and again in one kernel
        return
    _refuse_in_worker(entry)
    RECORDED.add(entry)
    if entry.artifact:
        RECORDED_FILES[entry.artifact] = file


def _testify(entry: Entry, file: bytes) -> None:
    """Tell truedeck what Quarto's run of a page records, if it has made the folder for that."""
    root, *page = (os.environ.get(f"QUARTO_{name}", "") for name in ("PROJECT_ROOT", "DOCUMENT_PATH", "DOCUMENT_FILE"))
    if root and (folder := Path(root, WITNESS)).is_dir():
        files = {entry.artifact or "": file if entry.kind == "data" else b""}
        with (folder / f"{os.getpid()}.jsonl").open("a", encoding="ascii") as lines:
            lines.write(json.dumps(handover_of([entry], files, page=str(Path(*page)))) + "\n")


def _refuse_in_worker(entry: Entry) -> None:
    """What a worker records ends with it. The journal is told too, since a worker's exception may go unheard."""
    if not watcher.active or watcher.active.script_process == os.getpid() or _is_repeating_the_script():
        return
    watcher.active.note(Note("lost", json.dumps([entry.key, entry.file, entry.line])))
    raise lost_in_worker(entry.key, entry.file, entry.line)


def lost_in_worker(key: str, file: str, line: int) -> CourseError:
    return error_at(
        file,
        line,
        f"`{key}` is recorded in another process than the script's, where it would be lost. "
        "Return it from the worker, and record it in the script.",
    )


def _is_repeating_the_script() -> bool:
    """A worker that is not forked starts by importing the script, whose own process records the same."""
    processes = sys.modules.get("multiprocessing.process")
    return bool(processes and getattr(processes.current_process(), "_inheriting", False))
