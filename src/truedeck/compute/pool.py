"""Run scripts side by side, each in its own process. Started in the course's root by `run.compute`."""

import ast
import gc
import importlib
import multiprocessing
import sys
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from truedeck.compute.script import run_script
from truedeck.compute.scripts import FOLDER
from truedeck.system.console import progress
from truedeck.system.machine import workers

# Forking is unsafe on macOS once system frameworks are loaded, and Windows has none.
CAN_FORK = sys.platform == "linux"


def imported_modules(source: Path) -> Iterator[str]:
    # A script that does not parse reports that itself, when it runs.
    with suppress(SyntaxError, ValueError):
        for statement in ast.parse(source.read_bytes()).body:
            if isinstance(statement, ast.Import):
                yield from (alias.name for alias in statement.names)
            elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
                yield statement.module


def preload(scripts: list[Path]) -> None:
    """Import third-party packages once for all scripts: that takes longer than most scripts do."""
    folders = {Path(FOLDER), *(script.parent for script in scripts)}
    own = {path.stem for folder in folders for path in folder.glob("*")}
    for source in sorted({*scripts, *Path(FOLDER).glob("*/**/*.py")}):
        for module in imported_modules(source):
            if module.partition(".")[0] not in own:
                with suppress(Exception):
                    importlib.import_module(module)


def main(outbox: Path, scripts: list[Path]) -> None:
    if CAN_FORK and len(scripts) > 1:
        gc.disable()
        preload(scripts)
        gc.freeze()
        gc.enable()
    start = multiprocessing.get_context("fork").Process if CAN_FORK else multiprocessing.get_context("spawn").Process
    running: list[BaseProcess] = []
    for index, script in enumerate(scripts):
        while len(running) >= workers():
            wait([process.sentinel for process in running])
            running = [process for process in running if process.is_alive()]
        progress(f"Computing {script.as_posix()}")
        running.append(start(target=run_script, args=(script, outbox / str(index))))
        running[-1].start()
    for process in running:
        process.join()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
