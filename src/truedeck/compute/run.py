"""Bring `artifacts/` up to date with the computations."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from truedeck.compute.computation import Computation
from truedeck.compute.handover import Outcome
from truedeck.compute.receipts import results_in
from truedeck.compute.results import Results
from truedeck.compute.work import Work
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.system.console import progress
from truedeck.system.errors import CourseError

# How often a script is started while its inputs keep changing under it.
ATTEMPTS = 3


@dataclass(frozen=True)
class Computed:
    results: Results
    ran: list[str]
    lacking: dict[str, list[str]] = field(
        default_factory=dict
    )  # what is absent, for each frozen computation that stood


@dataclass(frozen=True)
class Stored:
    results: Results
    outdated: list[str]  # what `compute` would run, or stop at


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
        work, ran = Work(course, documents), set[Computation]()
        try:
            for attempt in range(1, ATTEMPTS + 1):
                if not (due := work.due(force and attempt == 1)):
                    break
                work.run(due, last_attempt=attempt == ATTEMPTS)
                ran.update(due)
            lacking = work.thaw()
        finally:
            work.tidy()
        for each in [each for each in work.failures if _is_draft(course, each)]:
            failure = _failure({each: work.failures.pop(each)}, "so this draft has no results")
            progress(f"Warning: {failure}")
            work.receipts[each] = None
        if work.failures:
            raise _failure(work.failures, "so nothing was checked or built")
        return Computed(results_in(work.receipts), sorted(each.name for each in ran), lacking)


def stored(course: Course, documents: Sequence[Path] = ()) -> Stored:
    """The results of the last runs. This runs nothing, writes nothing and does not wait for another command."""
    work = Work(replace(course, unsaved={}), documents, may_write=False)
    due = work.due()
    work.thaw()
    return Stored(results_in(work.receipts), [each.name for each in dict.fromkeys([*due, *work.failures])])


def _is_draft(course: Course, computation: Computation) -> bool:
    from truedeck.documents.drafts import is_held_back
    from truedeck.documents.reading import read_file

    path = course.root / computation.name
    return path in course.documents() and is_held_back(course, path, read_file(path, computation.name))


def _failure(failures: dict[Computation, Outcome], consequence: str) -> ScriptsFailed:
    """Bad data stops every script in the same way, and once is enough to say how."""
    verdicts: dict[str, list[str]] = {}
    problems = []
    for computation, outcome in failures.items():
        file, line = outcome.place or (computation.name, 1)
        cell = None if (index := computation.cell_at(file, line)) is None else computation.cells[index]
        where = f" in cell {cell.number}, at {cell.label}:{line}" if cell else ""
        verdicts.setdefault(outcome.failure or "", []).append(f"{computation.name} failed{where}, {consequence}.")
        place = Place.of_line(cell.file, line, cell.cell) if cell else Place.of_line(file, line)
        problems.append(Problem(place, "error", outcome.failure or ""))
    return ScriptsFailed("\n\n".join("\n".join([cause, *verdicts[cause]]) for cause in verdicts), problems)
