"""The languages in which a course can compute, and what truedeck needs of each."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from truedeck.compute import batch
from truedeck.compute.computation import Computation
from truedeck.compute.handover import Outcome
from truedeck.compute.r import runner
from truedeck.compute.r.installation import rscript
from truedeck.project.course import Course


@dataclass(frozen=True)
class Language:
    title: str
    suffix: str  # of a script, in lower case
    records: re.Pattern[str]  # found in code that records
    is_present: Callable[[Course], bool]
    # A fingerprint of what all its code depends on, such as the versions of packages. Every command asks for it.
    context: Callable[[Course], str]
    # Given the environment's variables. The caller holds the course's lock.
    run: Callable[[Course, list[Computation], Mapping[str, str]], dict[Computation, Outcome]]
    is_watched: bool = False  # whether each file that its code opens is seen


PYTHON_RECORDS = re.compile(
    r"^[ \t]*+(?:[^#\n]*;[ \t]*+)?from[ \t]+truedeck[ \t]+import[ \t]*+(?:\*|\([^)]*\brecord\b|[\w \t,]*\brecord\b)"
    r"|^[^#\n]*\btruedeck\.record\b",
    re.MULTILINE,
)
R_RECORDS = re.compile(
    r"""^[^#\n]*?(?<![\w.])(?:truedeck::|(?:library|require)\(["']?truedeck\b"""
    r"|record_(?:value|table|claim|figure|data)\()",
    re.MULTILINE,
)

# By the name that opens a cell.
LANGUAGES = {
    "python": Language(
        "Python", ".py", PYTHON_RECORDS, lambda _: True, batch.context_of, batch.run_batch, is_watched=True
    ),
    "r": Language("R", ".r", R_RECORDS, lambda course: bool(rscript(course)), runner.context_of, runner.run_all),
}
