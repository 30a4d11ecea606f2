"""Bring `artifacts/` up to date with the scripts."""

import os
from dataclasses import dataclass
from pathlib import Path

from truedeck.compute.artifacts import keep_only, refuse_to_overwrite, written_earlier
from truedeck.compute.batch import Outcome, run_batch
from truedeck.compute.inputs import glimpse_data, inputs_of, written_by
from truedeck.compute.questions import World
from truedeck.compute.receipts import Receipt, context_of, is_current, receipt_path, store
from truedeck.compute.results import Entry, Results
from truedeck.compute.scripts import scripts_of
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.system.console import progress
from truedeck.system.errors import CourseError, error_at
from truedeck.system.files import read_sealed

# Fixed hashing and one thread keep sets and sums in the same order on every run.
DEFAULT_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# No window opens, and a table that is turned into text has the same width in every terminal.
FIXED_ENVIRONMENT = {"MPLBACKEND": "Agg", "COLUMNS": "80", "LINES": "24"}
# How often a script is started while its inputs keep changing under it.
ATTEMPTS = 3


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
        super().__init__(message, file=problems[0].place.file, line=problems[0].place.line)
        self.problems = problems  # one for each script, at its line


def stored(course: Course) -> Stored:
    """The results of the last runs. This runs nothing, writes nothing and does not wait for another command."""
    work = _Work(course)
    return Stored(_results(course, work.receipts), [course.name(script) for script in work.out_of_date()])


def compute(course: Course, force: bool = False) -> Computed:
    """Run the scripts that are out of date. If one fails this raises, so its old numbers are never used."""
    with course.lock():
        work, ran = _Work(course), set[Path]()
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
            raise _failure(course, work.failures)
        return Computed(_results(course, work.receipts), [course.name(script) for script in sorted(ran)])


class _Work:
    def __init__(self, course: Course) -> None:
        self.course, self.ours, self.context = course, written_earlier(course), context_of(course)
        self.variables = {**DEFAULT_ENVIRONMENT, **os.environ, **FIXED_ENVIRONMENT}
        self.receipts: dict[Path, Receipt | None] = {
            script: read_sealed(receipt_path(course, script)) for script in scripts_of(course)
        }
        self.failures: dict[Path, Outcome] = {}
        self.void: set[Path] = set()
        self.unproven: set[Path] = set()  # these have run, and their results serve this command only

    def out_of_date(self) -> list[Path]:
        world = World(self.course.root, self.variables)
        return [
            script
            for script, receipt in self.receipts.items()
            if script not in self.failures and script not in self.unproven
            if script in self.void or not is_current(receipt, self.context, world)
        ]

    def run(self, scripts: list[Path], last_attempt: bool) -> None:
        root, data_before = self.course.root, glimpse_data(self.course.root)
        outcomes = run_batch(self.course, scripts, self.variables)
        world = World(root, self.variables)
        all_inputs = {script: inputs_of(outcome.notes, world) for script, outcome in outcomes.items()}
        by_scripts = written_by([note for outcome in outcomes.values() for note in outcome.notes])
        data_changed = sorted({name for name, _ in data_before ^ glimpse_data(root)} - by_scripts)
        self.void.clear()
        for script, outcome in outcomes.items():
            name, inputs = self.course.name(script), all_inputs[script]
            # A program that the script started may have made the change itself.
            changed = [] if inputs.unseen else inputs.changed or data_changed
            if changed and not last_attempt:
                progress(f"{changed[0]} changed while {name} ran, so it runs again.")
                self.void.add(script)
            elif outcome.failure is not None:
                self.failures[script] = outcome
            elif changed and inputs.changed:
                why = f"{changed[0]} changed each time that the script ran. Stop what writes to it, or read a copy."
                self.failures[script] = Outcome([], failure=why)
            else:
                if inputs.unseen:
                    progress(f"{name} runs every time, because what {inputs.unseen[0]} reads cannot be seen.")
                if changed or inputs.unseen or inputs.rewritten:
                    self.unproven.add(script)
                if self.receipts[script] or not receipt_path(self.course, script).exists():  # else it is damaged
                    refuse_to_overwrite(self.course, outcome.files, self.ours)
                answers = None if script in self.unproven else inputs.answers
                self.receipts[script] = store(self.course, script, outcome, self.context, answers)
                self.ours |= outcome.files.keys()

    def artifacts(self) -> set[str]:
        kept = {receipt_path(self.course, script): receipt for script, receipt in self.receipts.items() if receipt}
        return {name for path, receipt in kept.items() for name in (self.course.name(path), *receipt["written"])}


def _failure(course: Course, failures: dict[Path, Outcome]) -> ScriptsFailed:
    """Bad data stops every script in the same way, and once is enough to say how."""
    verdicts: dict[str, list[str]] = {}
    for script, outcome in failures.items():
        verdict = f"{course.name(script)} failed, so nothing was checked or built."
        verdicts.setdefault(outcome.failure or "", []).append(verdict)
    problems = [
        Problem(Place.of_line(*outcome.place or (course.name(script), 1)), "error", outcome.failure or "")
        for script, outcome in failures.items()
    ]
    return ScriptsFailed("\n\n".join("\n".join([cause, *verdicts[cause]]) for cause in verdicts), problems)


def _results(course: Course, receipts: dict[Path, Receipt | None]) -> Results:
    results, recorded_by = Results(), dict[tuple[str, str, str], Path]()
    for script, receipt in receipts.items():
        for entry in (Entry(**fields) for fields in (receipt["entries"] if receipt else [])):
            if (other := recorded_by.setdefault((entry.kind, entry.key, entry.place), script)) != script:
                raise error_at(
                    entry.file,
                    entry.line,
                    f"`{entry.key}` is recorded twice, because {course.name(other)} and {course.name(script)} both run "
                    "this line. Importing a file runs it. Move the code that they share to a library in a sub-folder, "
                    "and record in one script only.",
                )
            results.add(entry)
    return results
