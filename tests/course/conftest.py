import pytest

from support.courses import example_course
from truedeck.compute.run import compute
from truedeck.project.course import Course


@pytest.fixture(scope="session")
def computed(once):
    """A copy of the lectures whose scripts have run. Unlike `example`, it is there even if a number is wrong."""
    return Course(once("computed", lambda folder: example_course(folder).run("values")).root)


@pytest.fixture(scope="session")
def results(computed):
    return compute(computed).results
