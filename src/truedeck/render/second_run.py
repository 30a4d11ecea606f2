"""Hold what a page prints to what it recorded.

truedeck runs a page's cells for the check, and Quarto runs them again for the page. In Quarto's run, `record` reports
to a folder. That report is compared with the results, and goes into what Quarto freezes, for when it runs nothing.
"""

import json
import math
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from truedeck.compute.handover import WITNESS, read_handover
from truedeck.compute.printed import digests_of
from truedeck.compute.results import Entry, PageRun
from truedeck.documents.notebook import Notebook
from truedeck.documents.reading import read_file
from truedeck.problems.problem import Place, Problem, ProblemsFound
from truedeck.project.course import Course
from truedeck.project.generated import FREEZE
from truedeck.system.console import count
from truedeck.system.files import write_atomically

Report = list[list[Any]]  # for each entry, its kind, its key and its value
STAMP, STAMP_VERSION = "truedeck", 1  # in a file of Quarto's frozen results
BEGUN = "begun"  # a file that is as old as the render
SEED = (
    "Seed the random numbers in the page's first cell, as with `rng = np.random.default_rng(1)` or `set.seed(1)`, "
    "and record nothing that depends on the clock."
)
NOTES = " The student edition does not run the cells in speaker notes, so no other cell may depend on them."
SHELL = re.compile(r"^\s*(!|%%(?!time\b|capture\b))", re.MULTILINE)  # whose output truedeck does not see


def listen(root: Path) -> None:
    """Before Quarto renders the project in this folder."""
    shutil.rmtree(root / WITNESS, ignore_errors=True)
    write_atomically(root / WITNESS / BEGUN, b"")


def report_of(course: Course, run: PageRun) -> Report:
    data = {
        entry.key: (course.root / entry.artifact).read_bytes()
        for entry in run.entries
        if entry.artifact and entry.kind == "data"
    }
    return [_reported(entry, data.get(entry.key, b"")) for entry in run.entries]


def compare(course: Course, root: Path, runs: dict[str, PageRun]) -> set[str]:
    """After Quarto has rendered these pages in `root`. Raises if one differs, and returns those that tell nothing."""
    fresh, unconfirmed, problems = _heard(root), set(), list[Problem[Place]]()
    for page, run in runs.items():
        frozen = _frozen_files(root, FREEZE, page)
        # `quarto preview` thaws from a folder of its own, whatever the settings say.
        hidden = _frozen_files(root, f".quarto/{FREEZE}", page)
        if page in fresh:
            _stamp([*frozen, *hidden], fresh[page], since=root / WITNESS / BEGUN)
            remedy = SEED + NOTES * course.is_student_edition
            problems += _differences(course, page, run, fresh[page], "Quarto's run of the page", remedy)
        elif stamps := list(map(_stamp_in, frozen or hidden)):
            folder = (frozen or hidden)[0].parent.parent.relative_to(root).as_posix()
            remedy = f"Delete {folder}/, so that Quarto runs the cells again. {SEED}"
            report = [entry for stamp in stamps for entry in stamp or []]
            problems += _differences(course, page, run, report, f"the run that Quarto keeps in {folder}/", remedy)
            unconfirmed |= {page} if None in stamps else set()
        elif isinstance(file := read_file(course.root / page, page), Notebook):
            verdicts = dict(_saved_outputs(file, run))
            problems += [_stale_output(file, cell) for cell, agrees in verdicts.items() if agrees is False][:1]
            unconfirmed |= {page} if None in verdicts.values() else set()
        elif run.entries and not course.is_student_edition:  # where all that records may have been in the notes
            unconfirmed.add(page)
    if problems:
        raise ProblemsFound(problems, f"compared what {count(len(runs), 'page')} printed with what was recorded")
    return unconfirmed


def _reported(entry: Entry, file: bytes) -> list[Any]:
    """A figure is known by its alt text, since Quarto sets another size for each format."""
    return [entry.kind, entry.key, json.loads(file) if entry.kind == "data" else entry.value]


def _heard(root: Path) -> dict[str, Report]:
    reports: dict[str, Report] = {}
    for line in (line for path in sorted((root / WITNESS).glob("*.jsonl")) for line in path.read_bytes().splitlines()):
        outcome, page = read_handover(line, []), root / json.loads(line)["page"]
        name = Path(os.path.relpath(page.parent.resolve() / page.name, root.resolve())).as_posix()
        for entry in (Entry(**fields) for fields in outcome.entries):
            reports.setdefault(name, []).append(_reported(entry, outcome.files.get(entry.artifact or "", b"")))
    return reports


def _frozen_files(root: Path, freezer: str, page: str) -> list[Path]:
    return sorted((root / freezer / PurePosixPath(page).with_suffix("") / "execute-results").glob("*.json"))


def _stamp(files: list[Path], report: Report, since: Path) -> None:
    """Quarto passes over the stamp, and writes the file without it whenever it runs the cells."""
    for path in files:
        if path.stat().st_mtime >= since.stat().st_mtime:
            stamped = json.loads(path.read_bytes()) | {STAMP: {"version": STAMP_VERSION, "recorded": report}}
            write_atomically(path, json.dumps(stamped, indent=2).encode())


def _stamp_in(path: Path) -> Report | None:
    with suppress(ValueError, KeyError, TypeError):
        stamp = json.loads(path.read_bytes())[STAMP]
        return list(stamp["recorded"]) if stamp["version"] == STAMP_VERSION else None
    return None


def _differences(
    course: Course, page: str, run: PageRun, report: Report, other: str, remedy: str
) -> list[Problem[Place]]:
    """One problem at most, since the rest follow from it. Quarto may leave out a cell, as one in the notes."""
    ours = {
        (kind, key): (entry, value)
        for entry, (kind, key, value) in zip(run.entries, report_of(course, run), strict=True)
    }
    differing = {
        (kind, key): value
        for kind, key, value in report
        if (kind, key) not in ours or not _agree(ours[kind, key][1], value)
    }
    if not differing:
        return []
    (kind, key), theirs = next(iter(differing.items()))
    if (kind, key) in ours:
        entry, value = ours[kind, key]
        place = Place.of_line(entry.file, entry.line, entry.cell)
        how = f"was recorded as {value!r}, but is {theirs!r} in" if kind in ("number", "claim") else "differs in"
    else:
        place, how = Place.of_line(page), "was not recorded for the check, but is in"
    more = f" (with {count(len(differing) - 1, 'more key')})" if len(differing) > 1 else ""
    return [
        Problem(
            place,
            "second-run",
            f"`{key}` {how} {other}{more}, so the page would print other numbers than it quotes",
            remedy,
        )
    ]


def _agree(ours: Any, theirs: Any) -> bool:
    """The last bits of a sum depend on the machine and on its threads."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(_agree(ours[name], theirs[name]) for name in ours)
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(_agree, ours, theirs))
    if {type(ours), type(theirs)} in ({float}, {float, int}):
        return math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-12)
    return bool(ours == theirs)


def _saved_outputs(notebook: Notebook, run: PageRun) -> Iterator[tuple[int, bool | None]]:
    """Quarto shows what was saved in a notebook. For each cell with numbers there: do they agree, if one can tell?"""
    for number, (cell, output) in enumerate(zip(notebook.cells, notebook.saved_output(), strict=True), start=1):
        if (saved := digests_of(output)) and not SHELL.search(cell.source):
            ours = run.printed.get(number, [])
            yield number, saved == ours if saved[:1] == ours[:1] else None


def _stale_output(notebook: Notebook, cell: int) -> Problem[Place]:
    message = "the output that is saved in this cell has other numbers than the cell prints now"
    remedy = f"Run all cells and save the notebook, or have Quarto run them: `execute: {{enabled: true}}`. {SEED}"
    return Problem(Place.of_line(notebook.name, cell=cell), "second-run", message, remedy)
