import pytest

from truedeck.compute.run import compute
from truedeck.project.course import Course


@pytest.fixture(scope="session")
def computed(computed_example):
    return Course(computed_example.root)


@pytest.fixture(scope="session")
def results(computed):
    return compute(computed).results
