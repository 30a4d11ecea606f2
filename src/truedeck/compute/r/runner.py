"""Run R computations side by side, each in its own process."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from truedeck.compute.batch import collect
from truedeck.compute.computation import Computation
from truedeck.compute.handover import HANDOVER, JOB, Outcome
from truedeck.compute.journal import Note
from truedeck.compute.questions import glimpse
from truedeck.compute.r.installation import package_digest, rscript, with_library
from truedeck.compute.r.named_files import Named, named_by
from truedeck.documents.code_cells import CodeCell
from truedeck.documents.file import File
from truedeck.project.course import Course
from truedeck.system.console import progress
from truedeck.system.files import file_digest, fingerprint
from truedeck.system.machine import workers

NO_R = (
    "This code is in R, and there is no `Rscript` on the PATH. Install R, or set QUARTO_R to its folder. "
    "Where R cannot be had, as in CI, list the file under `freeze` and commit its results."
)


def context_of(course: Course) -> str:
    """Each run says for itself which packages it loaded."""
    return fingerprint(os.path.realpath(program) if (program := rscript(course)) else "", package_digest())


def run_all(
    course: Course, computations: list[Computation], variables: Mapping[str, str]
) -> dict[Computation, Outcome]:
    """The caller holds the course's lock."""
    if not (program := rscript(course)):
        return dict.fromkeys(computations, Outcome([], failure=NO_R))
    outbox, variables = course.cache.resolve() / "running", {**variables, **with_library(program, variables)}
    shutil.rmtree(outbox, ignore_errors=True)

    def run(index: int, computation: Computation) -> Outcome:
        return _run(course, computation, program, outbox / str(index), variables)

    threads = ThreadPoolExecutor(workers())
    try:
        return dict(zip(computations, threads.map(run, range(len(computations)), computations), strict=True))
    finally:
        threads.shutdown(cancel_futures=True)
        shutil.rmtree(outbox, ignore_errors=True)


def _run(course: Course, computation: Computation, program: str, folder: Path, variables: Mapping[str, str]) -> Outcome:
    progress(f"Computing {computation.name}")
    named = named_by(course, computation)
    before = {name: file_digest(course.root / name) for name in named.files}
    folder.mkdir(parents=True)
    (folder / JOB).write_text(_in_r(_job(course, computation)), "utf-8")
    done = subprocess.run(
        [program, "-e", "truedeck:::run_job()"],
        cwd=course.root,
        env={**variables, "TRUEDECK_R_OUTBOX": str(folder)},
        stdin=subprocess.DEVNULL,
        # What cells print belongs on their page, and what a script prints must stay out of `--json`.
        stdout=subprocess.DEVNULL if computation.cells else 2,
        stderr=subprocess.PIPE if computation.cells else None,
    )
    notes = list(_notes(course.root, named, before))
    if done.returncode or not (folder / HANDOVER).exists():
        said = (done.stderr or b"").decode(errors="replace")[-2000:]
        return Outcome(notes, failure=f"{said}R stopped with status {done.returncode}, before the code's end.")
    outcome = collect(computation.name, folder, [])
    return replace(outcome, notes=notes + outcome.notes)


def _job(course: Course, computation: Computation) -> dict[str, object]:
    name = computation.name
    cells = computation.cells or (CodeCell("r", File.read(course.root / name, name).text, name, 0, 1, 1),)
    # knitr takes `value` from a parameter that also says how it is to be asked for.
    params = {
        key: each.get("value", each) if isinstance(each, dict) else each for key, each in computation.params.items()
    }
    return {
        "folder": computation.folder,
        "params": params,
        "is_page": bool(computation.cells),
        "cells": [vars(cell) | {"label": cell.label} for cell in cells],
    }


def _in_r(value: object) -> str:
    match value:
        case dict():
            return f"list({', '.join(f'{_in_r(str(name))} = {_in_r(each)}' for name, each in value.items())})"
        case list():
            is_vector = len({type(each) for each in value}) == 1 and not isinstance(value[0], list | dict)
            return f"{'c' if is_vector else 'list'}({', '.join(map(_in_r, value))})"
        case bool():
            return str(value).upper()
        case int() | float():
            return repr(value).replace("inf", "Inf").replace("nan", "NaN")
    return "NULL" if value is None else '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _notes(root: Path, named: Named, before: dict[str, str | None]) -> Iterator[Note]:
    """As the watcher would have taken them. A file counts as changed only if its content did."""
    for name, digest in sorted(before.items()):
        yield Note(
            "content", name, glimpse("content", root / name) if file_digest(root / name) == digest else "changed"
        )
    yield from (Note("tree", name) for name in sorted(named.folders))
    yield from (Note("listing", name, glimpse("listing", root / name)) for name in sorted(named.listed))
    yield from (Note("variable", name) for name in sorted(named.variables))
    yield from (Note("made", name) for name in sorted(named.written))
