"""Run scripts side by side, each in its own process. Started in the course's root by `batch.run_batch`."""

import ast
import atexit
import gc
import importlib
import importlib.util
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Thread

from truedeck.compute import watcher
from truedeck.compute.computation import Computation
from truedeck.compute.journal import CANNOT_WRITE
from truedeck.compute.script import read_job, run_script
from truedeck.compute.scripts import FOLDER
from truedeck.compute.surroundings import is_installed
from truedeck.system.console import progress
from truedeck.system.machine import workers
from truedeck.system.processes import end_with_offspring

# On macOS a forked process must start afresh before it uses system frameworks.
CAN_SHARE_IMPORTS = hasattr(os, "fork") and sys.platform != "darwin"
MOST_NAMED = 6
STAND_BY = "--stand-by"


def imported_modules(source: Path) -> Iterator[str]:
    # A script that does not parse reports that itself, when it runs.
    with suppress(SyntaxError, ValueError, OSError):
        for statement in ast.parse(source.read_bytes()).body:
            if isinstance(statement, ast.Import):
                yield from (alias.name for alias in statement.names)
            elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
                yield statement.module


def packages_of(scripts: list[Path]) -> Iterator[str]:
    folders = {Path(FOLDER), *(script.parent for script in scripts)}
    own = {path.stem for folder in folders for path in folder.glob("*")}
    for source in sorted({*scripts, *Path(FOLDER).glob("*/**/*.py")}):
        for module in imported_modules(source):
            with suppress(ValueError):
                spec = None if (top := module.partition(".")[0]) in own else importlib.util.find_spec(top)
                if spec and is_installed(spec.origin or ""):
                    yield module


def preload(scripts: list[Path]) -> None:
    """Import installed packages once for all scripts: that takes longer than most scripts do."""
    assert watcher.active
    with watcher.active.looking_away():
        modules = list(packages_of(scripts))
    gc.disable()
    for module in modules:
        with suppress(Exception):
            importlib.import_module(module)
    gc.freeze()
    gc.enable()


def end_with_truedeck() -> None:
    """Standard input closes when truedeck ends, even by `kill -9`. Wait for that, and end the scripts."""
    pool, lifeline = os.getpid(), os.dup(0)

    def wait() -> None:
        os.read(lifeline, 1)
        end_with_offspring(pool)

    if not CAN_SHARE_IMPORTS:
        Thread(target=wait, daemon=True).start()
    elif not os.fork():  # a process with threads is not safe to fork
        wait()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


def leave_at_once() -> None:
    """The last thing at a script's exit. Taking the packages down again would only cost time."""
    gc.collect()  # which closes the files that the script left open
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(0)


def stand_by(scripts: list[str]) -> int:
    """Get ready for these scripts, and wait to be told the number of jobs."""
    preload(list(map(Path, scripts)))
    return int(os.read(0, 32) or 0)


def main(outbox: Path, arguments: list[str]) -> None:
    """Each computation has a numbered folder in the outbox, which holds its job."""
    atexit.register(leave_at_once)
    count = stand_by(arguments[1:]) if arguments[0] == STAND_BY else int(arguments[0])
    end_with_truedeck()
    jobs = {folder: read_job(folder) for folder in (outbox / str(index) for index in range(count))}
    if len(jobs) > MOST_NAMED:
        progress(f"Computing {len(jobs)} files ...")
    statuses = run_forked(jobs) if CAN_SHARE_IMPORTS else run_afresh(jobs)
    if statuses is not None:
        os._exit(CANNOT_WRITE if CANNOT_WRITE in statuses else 0)


def announce(job: Computation, among: int) -> None:
    if among <= MOST_NAMED:
        progress(f"Computing {job.name}")


def run_forked(jobs: dict[Path, Computation]) -> set[int] | None:
    """The exit statuses. In a script's own process it returns None, so that Python can end in its ordinary way."""
    if len(scripts := [Path(job.name) for job in jobs.values() if not job.cells]) > 1:
        preload(scripts)
    running: set[int] = set()
    statuses = set()

    def wait_until_running(most: int) -> None:
        while len(running) > most:
            process, status = os.wait()
            running.discard(process)
            statuses.add(os.waitstatus_to_exitcode(status))

    for folder, job in jobs.items():
        wait_until_running(workers() - 1)
        announce(job, len(jobs))
        sys.stdout.flush()
        if not (process := os.fork()):
            run_script(folder)
            return None
        running.add(process)
    wait_until_running(0)
    return statuses


def run_afresh(jobs: dict[Path, Computation]) -> set[int]:
    def run(folder: Path) -> int:
        announce(jobs[folder], len(jobs))
        assert watcher.active
        with watcher.active.looking_away():
            command = [sys.executable, "-P", "-m", "truedeck.compute.script", str(folder)]
            return subprocess.run(command, stdin=subprocess.DEVNULL).returncode

    with ThreadPoolExecutor(workers()) as threads:
        return set(threads.map(run, jobs))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
