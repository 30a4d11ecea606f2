"""What the script in this process has recorded so far."""

import json
import os
import sys

from truedeck.compute import watcher
from truedeck.compute.journal import Note
from truedeck.compute.results import Entry, Results
from truedeck.system.errors import CourseError, error_at

RECORDED = Results()
RECORDED_FILES: dict[str, bytes] = {}


def refuse_in_worker(entry: Entry) -> None:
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
