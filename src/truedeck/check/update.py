"""Rewrite stale numbers in place."""

from pathlib import Path

from truedeck.check.document import findings
from truedeck.check.rewrite import rewrite
from truedeck.compute.results import Results
from truedeck.documents.document import read_document
from truedeck.project.course import Course


def update(course: Course, paths: list[Path], results: Results) -> int:
    """Returns the number of changes, and shows each."""
    changes = 0
    for path in paths:
        document = read_document(course, path)
        found = findings(document.segments, results, document.settings)
        changes += rewrite(document.source, [problem.fix for problem in found if problem.fix])
    return changes
