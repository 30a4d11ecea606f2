"""Bring `artifacts/` up to date with the computations."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from truedeck.compute.artifacts import keep_only, refuse_to_overwrite, written_earlier
from truedeck.compute.computation import Computation
from truedeck.compute.discovery import computations_in
from truedeck.compute.handover import Outcome
from truedeck.compute.inputs import glimpse_data, inputs_of, written_by
from truedeck.compute.languages import LANGUAGES
from truedeck.compute.questions import World
from truedeck.compute.receipts import Receipt, entries_in, is_current, receipt_path, store
from truedeck.compute.results import PageRun, Results
from truedeck.compute.scripts import scripts_of
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.project.pages import is_document
from truedeck.system.console import progress
from truedeck.system.errors import CourseError
from truedeck.system.files import fingerprint, read_sealed

# Fixed hashing and one thread keep sets and sums in the same order on every run.
DEFAULT_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# No window opens, and a table that is turned into text has the same width in every terminal.
FIXED_ENVIRONMENT = {"MPLBACKEND": "Agg", "COLUMNS": "80", "LINES": "24"}
# How often a script is started while its inputs keep changing under it.
ATTEMPTS = 3
INCLUDED_TWICE = "Each page that includes a cell runs it. Record in one page only: any page can quote the key."
IMPORTED = (
    "Importing a file runs it. Move the code that they share to a library in a sub-folder, "
    "and record in one script only."
)


@dataclass(frozen=True)
class Computed:
    results: Results
    ran: list[str]


@dataclass(frozen=True)
class Stored:
    results: Results
    outdated: list[str]  # what `compute` would run


class ScriptsFailed(CourseError):
    def __init__(self, message: str, problems: list[Problem[Place]]) -> None:
        first = problems[0].place
        super().__init__(message, file=first.file, line=first.line, cell=first.cell)
        self.problems = problems  # one for each computation, at its line


def compute(course: Course, force: bool = False, documents: Sequence[Path] = ()) -> Computed:
    """Run the computations that are out of date. If one fails this raises, so its old numbers are never used.

    The cells of `documents` count beside those of the project's pages. Where there is no project, they alone count.
    """
    with course.lock():
        work, ran = _Work(course, documents), set[Computation]()
        try:
            for attempt in range(1, ATTEMPTS + 1):
                stale = list(work.receipts) if force and attempt == 1 else work.out_of_date()
                if not stale:
                    break
                work.run(stale, last_attempt=attempt == ATTEMPTS)
                ran.update(stale)
        finally:
            keep_only(course, work.artifacts(), work.ours)
        if work.failures:
            raise _failure(work.failures)
        return Computed(_results(work.receipts), sorted(each.name for each in ran))


def stored(course: Course, documents: Sequence[Path] = ()) -> Stored:
    """The results of the last runs. This runs nothing, writes nothing and does not wait for another command."""
    work = _Work(replace(course, unsaved={}), documents, may_write=False)
    return Stored(_results(work.receipts), [each.name for each in work.out_of_date()])


class _Work:
    def __init__(self, course: Course, documents: Sequence[Path], may_write: bool = True) -> None:
        self.course, self.ours = course, written_earlier(course)
        self.variables = {**DEFAULT_ENVIRONMENT, **os.environ, **FIXED_ENVIRONMENT}
        pages = [*(course.documents() if course.config_file or not documents else []), *documents]
        self.files = list(
            dict.fromkeys([*scripts_of(course), *(page for page in pages if is_document(page) and page.is_file())])
        )
        self.receipts: dict[Computation, Receipt | None] = {
            each: read_sealed(receipt_path(course, each)) for each in computations_in(course, self.files, may_write)
        }
        self._context_of = cache(lambda language: LANGUAGES[language].context(course))
        self.failures: dict[Computation, Outcome] = {}
        self.void: set[Computation] = set()
        self.unproven: set[Computation] = set()  # these have run, and their results serve this command only

    def context(self, computation: Computation) -> str:
        return fingerprint(self._context_of(computation.language), computation.code)

    def out_of_date(self) -> list[Computation]:
        world = World(self.course.root, self.variables)
        return [
            each
            for each, receipt in self.receipts.items()
            if each not in self.failures and each not in self.unproven
            if each in self.void or not is_current(receipt, self.context(each), world)
        ]

    def run(self, computations: list[Computation], last_attempt: bool) -> None:
        root, data_before = self.course.root, glimpse_data(self.course.root)
        outcomes: dict[Computation, Outcome] = {}
        for name, language in LANGUAGES.items():
            if batch := [each for each in computations if each.language == name]:
                outcomes |= language.run(self.course, batch, self.variables)
        world = World(root, self.variables)
        by_scripts = written_by([note for outcome in outcomes.values() for note in outcome.notes])
        data_changed = sorted({name for name, _ in data_before ^ glimpse_data(root)} - by_scripts)
        all_inputs = {each: inputs_of(each, outcome.notes, world) for each, outcome in outcomes.items()}
        self.void.clear()
        for each, outcome in outcomes.items():
            inputs = all_inputs[each]
            # A program that the script started may have made the change itself.
            changed = [] if inputs.unseen else inputs.changed or data_changed
            if changed and not last_attempt:
                progress(f"{changed[0]} changed while {each.name} ran, so it runs again.")
                self.void.add(each)
            elif outcome.failure is not None:
                self.failures[each] = outcome
            elif changed and inputs.changed:
                why = f"{changed[0]} changed each time that the script ran. Stop what writes to it, or read a copy."
                self.failures[each] = Outcome([], failure=why)
            else:
                if inputs.unseen:
                    progress(f"{each.name} runs every time, because what {inputs.unseen[0]} reads cannot be seen.")
                if changed or inputs.unseen or inputs.rewritten:
                    self.unproven.add(each)
                if self.receipts[each] or not receipt_path(self.course, each).exists():  # else it is damaged
                    refuse_to_overwrite(self.course, outcome.files, self.ours)
                answers = None if each in self.unproven else inputs.answers
                self.receipts[each] = store(self.course, each, outcome, self.context(each), answers)
                self.ours |= outcome.files.keys()

    def artifacts(self) -> set[str]:
        """With those of the documents that this command was not asked about."""
        kept = {receipt_path(self.course, each): own for each, own in self.receipts.items() if own}
        for path in set(self.course.records.glob("*.json")) - kept.keys():
            receipt = read_sealed(path)
            file = self.course.root / (receipt or {}).get("name", "")
            if is_document(file) and file.is_file() and file not in self.files:
                kept[path] = receipt
        return {name for path, receipt in kept.items() for name in (self.course.name(path), *receipt["written"])}


def _failure(failures: dict[Computation, Outcome]) -> ScriptsFailed:
    """Bad data stops every script in the same way, and once is enough to say how."""
    verdicts: dict[str, list[str]] = {}
    problems = []
    for computation, outcome in failures.items():
        file, line = outcome.place or (computation.name, 1)
        cell = None if (index := computation.cell_at(file, line)) is None else computation.cells[index]
        where = f" in cell {cell.number}, at {cell.label}:{line}" if cell else ""
        verdict = f"{computation.name} failed{where}, so nothing was checked or built."
        verdicts.setdefault(outcome.failure or "", []).append(verdict)
        place = Place.of_line(cell.file, line, cell.cell) if cell else Place.of_line(file, line)
        problems.append(Problem(place, "error", outcome.failure or ""))
    return ScriptsFailed("\n\n".join("\n".join([cause, *verdicts[cause]]) for cause in verdicts), problems)


def _results(receipts: dict[Computation, Receipt | None]) -> Results:
    results, recorded_by = Results(), dict[tuple[str, str, str], Computation]()
    for computation, receipt in receipts.items():
        for entry in entries_in(receipt, computation) if receipt else ():
            if (other := recorded_by.setdefault((entry.kind, entry.key, entry.place), computation)) != computation:
                remedy = INCLUDED_TWICE if computation.cells and other.cells else IMPORTED
                both = f"{other.name} and {computation.name} both run this line"
                raise entry.error(f"`{entry.key}` is recorded twice, because {both}. {remedy}")
            results.add(entry)
        if receipt and computation.cells:
            page = results.pages.setdefault(computation.name, PageRun())
            page.entries += entries_in(receipt, computation)
            page.printed |= zip((cell.cell for cell in computation.cells), receipt["printed"], strict=False)
    return results
