"""Run one script in this process, and hand over what it recorded."""

import atexit
import json
import os
import runpy
import sys
import traceback
from pathlib import Path
from typing import Any

from truedeck.compute import watcher
from truedeck.compute.journal import CANNOT_WRITE
from truedeck.compute.recording import RECORDED, RECORDED_FILES
from truedeck.compute.scripts import FOLDER
from truedeck.system.errors import CourseError
from truedeck.system.files import write_atomically


def own_traceback(error: BaseException, script: Path) -> str:
    """The traceback from the script's first frame on, as Python would show it."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != str(script):
        frames = frames.tb_next
    shown = traceback.TracebackException(type(error), error, frames, compact=True)
    shown.stack[:] = [frame for frame in shown.stack if frame.filename != watcher.__file__]
    return "".join(shown.format()).rstrip()


def line_in(script: Path, error: BaseException) -> int:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == str(script)]
    return lines[0] if lines else getattr(error, "lineno", None) or 1


def run_script(name: str, outbox: Path) -> None:
    """The process must end in Python's ordinary way after this, which is what sends idle workers home."""
    root, process = Path.cwd(), os.getpid()
    script = root / name
    sys.argv = [str(script)]
    sys.path[:0] = dict.fromkeys([str(script.parent), str(root / FOLDER)])
    assert watcher.active
    watcher.active.journal_file, watcher.active.script_process = outbox / "journal", process
    os.environ.update(watcher.variables_to_watch(root, outbox / "journal"))
    outcome: dict[str, Any] = {}
    # At exit, because threads of the script may record until then.
    atexit.register(lambda: _hand_over(outcome, outbox) if os.getpid() == process else None)
    try:
        runpy.run_path(str(script), run_name="__main__")
    except CourseError as error:
        place = (error.file, error.line) if error.file else (name, line_in(script, error))
        outcome |= {"failure": str(error), "place": place}
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            outcome |= {"failure": own_traceback(error, script), "place": (name, line_in(script, error))}


def _hand_over(outcome: dict[str, Any], outbox: Path) -> None:
    files = {name: content.decode() for name, content in RECORDED_FILES.items()}
    entries = [vars(entry) for entry in RECORDED.entries()]
    assert watcher.active
    try:
        with watcher.active.looking_away():
            write_atomically(outbox / "outcome", json.dumps(outcome | {"entries": entries, "files": files}).encode())
    except OSError:
        os._exit(CANNOT_WRITE)


if __name__ == "__main__":
    run_script(sys.argv[1], Path(sys.argv[2]))
