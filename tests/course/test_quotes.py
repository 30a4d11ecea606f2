"""One case for each number, claim and figure that the lectures quote, named by file, line and key."""

from contextlib import suppress

import pytest

from support.courses import ROOT
from truedeck.check.document import check_document, quotes_in
from truedeck.documents.document import read_document
from truedeck.problems.terminal import describe
from truedeck.project.course import Course
from truedeck.system.errors import CourseError

COURSE = Course(ROOT)
PAGES = [COURSE.name(path) for path in COURSE.documents()]
QUOTES = []
for name in PAGES:
    with suppress(CourseError):  # a page that cannot be read fails its own case, below
        QUOTES += [(name, quote) for quote in quotes_in(read_document(COURSE, ROOT / name))]


@pytest.fixture(scope="module")
def problems(computed, results):
    return {name: check_document(computed, computed.root / name, results).problems for name in PAGES}


def is_about(problem, quote):
    found, typed = problem.place, quote.place
    # A printout is reported at the line that differs.
    if quote.kind == "printout":
        return found.file == typed.file and 0 <= found.line - typed.line <= quote.text.count("\n") + 1
    return str(found) == str(typed)


def fail_on(course, problems):
    if problems:
        pytest.fail(describe(course.root, problems), pytrace=False)


@pytest.mark.parametrize(("page", "quote"), QUOTES, ids=[f"{quote.place}:{quote.key}" for _, quote in QUOTES])
def test_quote(computed, problems, page, quote):
    fail_on(computed, [problem for problem in problems[page] if is_about(problem, quote)])


@pytest.mark.parametrize("page", PAGES)
def test_nothing_else_is_wrong(computed, problems, page):
    """Unbound numbers, broken marks, and tables of the wrong shape."""
    quotes = [quote for name, quote in QUOTES if name == page]
    errors = [problem for problem in problems[page] if problem.severity == "error"]
    fail_on(computed, [problem for problem in errors if not any(is_about(problem, quote) for quote in quotes)])
