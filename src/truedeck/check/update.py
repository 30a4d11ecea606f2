"""Rewrite stale numbers in place."""

from pathlib import Path

from truedeck.check.findings import findings
from truedeck.check.rewrite import rewrite
from truedeck.compute.results import Results
from truedeck.documents.document import Document, read_document
from truedeck.problems.changes import describe_changes
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.system.console import progress


def update(course: Course, paths: list[Path], results: Results, dry_run: bool = False) -> list[Problem[Place]]:
    """Returns the problems that it mended, once each, though two pages may include the same file."""
    mended: set[Problem[Place]] = set()
    try:
        for path in paths:
            mended.update(mend(read_document(course, path), results, dry_run))
    except BaseException:
        if mended and not dry_run:
            progress(f"Before it stopped, `update` made these changes:\n{describe_changes(sorted(mended))}\n")
        raise
    return sorted(mended)


def mend(document: Document, results: Results, dry_run: bool) -> list[Problem[Place]]:
    found = {each.fix: each for each in findings(document.segments, results, document.settings) if each.fix}
    return [document.source.locate(found[edit]) for edit in rewrite(document.source, found, dry_run)]
