"""In the lectures, the checker sees the same marks and visible numerals as Pandoc does."""

import pytest

from documents.oracle import by_our_reader, by_pandoc
from support.courses import ROOT
from truedeck.documents.includes import Source
from truedeck.project.course import Course

COURSE = Course(ROOT)


@pytest.mark.parametrize("path", COURSE.documents(), ids=COURSE.name)
def test_the_checker_reads_the_page_as_pandoc_does(path):
    text = Source(COURSE, path).text
    assert by_our_reader(text) == by_pandoc([text])[0]
