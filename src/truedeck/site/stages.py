"""The stages before and after the rendering, which `build` and Quarto's hooks both go through."""

from collections.abc import Callable, Collection, Container
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from truedeck.check.verdicts import Verdict, check_all, checked_summary, problems_in
from truedeck.compute.run import Computed, compute
from truedeck.problems.problem import Place, Problem, ProblemsFound, count_errors
from truedeck.project.course import Course
from truedeck.project.selection import all_documents
from truedeck.render.bundle import bundled, write_bundle
from truedeck.render.extension import refresh_extension
from truedeck.render.page import Page
from truedeck.site.audit import audit
from truedeck.site.leaks import Leak, find_leaks
from truedeck.site.secrets import secrets_of
from truedeck.system.console import count


@dataclass(frozen=True)
class Checked:
    verdicts: dict[str, Verdict]  # by page
    warnings: list[Problem[Place]]
    summary: str


def prepare(course: Course, force: bool = False) -> Computed:
    """Bring all that Quarto will read up to date."""
    refresh_extension(course)
    with ThreadPoolExecutor() as meanwhile:  # the first bundle takes about as long as the scripts
        bundle = meanwhile.submit(bundled, course)
        computed = compute(course, force)
    write_bundle(course, bundle.result())
    return computed


def check(course: Course, computed: Computed, force: bool = False, outcome: str = "") -> Checked:
    """`outcome` ends the closing line if an error stops the render."""
    verdicts = check_all(course, all_documents(course), computed.results, force)
    summary = checked_summary(verdicts, computed)
    warnings = _without_errors(problems_in(verdicts), summary + outcome)
    return Checked({course.name(path): each for path, each in verdicts.items()}, warnings, summary)


def audited(
    course: Course, pages: list[Page], verdicts: dict[str, Verdict], files: Container[str], outcome: str = ""
) -> tuple[list[Problem[Place]], str]:
    """The warnings, and what was done."""
    summary = f"audited {count(sum(page.source in verdicts for page in pages), 'page')}"
    return _without_errors(audit(course, pages, verdicts, files), summary + outcome), summary


def leaks_in(
    course: Course,
    computed: Computed,
    verdicts: dict[str, Verdict],
    files: Collection[str],
    read: Callable[[str], bytes],
) -> list[Leak]:
    """The speaker notes in a finished site, if it is the student edition."""
    if not course.is_student_edition:
        return []
    return find_leaks(secrets_of(course, verdicts, computed.results), files, read, course.cache / "leaks.json")


def stop_at_leaks(leaks: list[Leak], outcome: str) -> None:
    _without_errors(sorted(leak.problem for leak in leaks), f"searched the student edition for speaker notes{outcome}")


def _without_errors(problems: list[Problem[Place]], summary: str) -> list[Problem[Place]]:
    if count_errors(problems):
        raise ProblemsFound(problems, summary)
    return problems
