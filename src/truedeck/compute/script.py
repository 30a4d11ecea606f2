"""Run one Python computation in this process, and hand over what it recorded."""

import atexit
import json
import os
import runpy
import sys
import traceback
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from truedeck.compute import watcher
from truedeck.compute.computation import Computation
from truedeck.compute.handover import HANDOVER, JOB, JOURNAL, handover_of
from truedeck.compute.journal import CANNOT_WRITE
from truedeck.compute.recording import RECORDED, RECORDED_FILES
from truedeck.compute.scripts import FOLDER
from truedeck.system.errors import CourseError
from truedeck.system.files import write_atomically

NO_IPYTHON = f"Its cells need IPython, which {sys.executable} lacks. Install `ipykernel` there, as Quarto needs it too."


def read_job(outbox: Path) -> Computation:
    assert watcher.active
    with watcher.active.looking_away():
        return Computation.from_json(json.loads((outbox / JOB).read_bytes()))


def run_script(outbox: Path) -> None:
    """The process must end in Python's ordinary way after this, which is what sends idle workers home."""
    root, process, computation = Path.cwd(), os.getpid(), read_job(outbox)
    assert watcher.active
    watcher.active.journal_file, watcher.active.script_process = outbox / JOURNAL, process
    os.environ.update(watcher.variables_to_watch(root, outbox / JOURNAL))
    outcome: dict[str, Any] = {}
    # At exit, because threads of the script may record until then.
    atexit.register(lambda: _hand_over(outcome, outbox) if os.getpid() == process else None)
    if computation.cells:
        outcome["failure"] = _run_cells(computation, root, outbox, outcome.setdefault("printed", []))
    else:
        outcome["failure"] = _run_file(computation.name, root)


def _run_file(name: str, root: Path) -> dict[str, Any] | None:
    script = root / name
    sys.argv = [str(script)]
    sys.path[:0] = dict.fromkeys([str(script.parent), str(root / FOLDER)])
    try:
        runpy.run_path(str(script), run_name="__main__")
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            return _failure(error, {str(script): name}, (name, getattr(error, "lineno", None) or 1))
    return None


def _run_cells(computation: Computation, root: Path, outbox: Path, printed: list[list[str]]) -> dict[str, Any] | None:
    assert watcher.active
    with watcher.active.looking_away():
        if not find_spec("IPython"):
            return {"message": NO_IPYTHON, "file": computation.cells[0].label, "line": computation.cells[0].line}
        from truedeck.compute.shell import run_cells, start_shell

        shell = start_shell(outbox)
        # What cells print belongs on their page.
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    os.chdir(root / computation.folder)
    sys.argv = [computation.name]
    folders = [
        Path.cwd(),
        (root / computation.name).parent,
        *[root / FOLDER] * computation.name.startswith(f"{FOLDER}/"),
    ]
    sys.path[:0] = dict.fromkeys(map(str, folders))
    if not (failed := run_cells(shell, computation.cells, printed)):
        return None
    cell, error = failed
    line = error.lineno if isinstance(error, SyntaxError) and error.filename == cell.label else None
    return _failure(error, {each.label: each.label for each in computation.cells}, (cell.label, line or cell.line))


def _failure(error: BaseException, own: dict[str, str], otherwise: tuple[str, int]) -> dict[str, Any]:
    """`own` gives the name of each of the computation's files, by the name that its code has."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(own[frame.f_code.co_filename], line) for frame, line in frames if frame.f_code.co_filename in own]
    file, line = (error.file, error.line) if isinstance(error, CourseError) and error.file else [*places, otherwise][0]
    message = str(error) if isinstance(error, CourseError) else _own_traceback(error, own)
    return {"message": message, "file": file, "line": line}


def _own_traceback(error: BaseException, own: Collection[str]) -> str:
    """The traceback from the computation's first frame on, as Python would show it."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename not in own:
        frames = frames.tb_next
    shown = traceback.TracebackException(type(error), error, frames, compact=True)
    shown.stack[:] = [
        each for each in shown.stack if each.filename != watcher.__file__ and "/IPython/" not in each.filename
    ]
    return "".join(shown.format()).rstrip()


def _hand_over(outcome: dict[str, Any], outbox: Path) -> None:
    assert watcher.active
    try:
        with watcher.active.looking_away():
            handover = handover_of(RECORDED.entries(), RECORDED_FILES, **outcome)
            write_atomically(outbox / HANDOVER, json.dumps(handover).encode())
    except OSError:
        os._exit(CANNOT_WRITE)


if __name__ == "__main__":
    run_script(Path(sys.argv[1]))
