"""Show problems in the form that suits where the command runs."""

import os
from pathlib import Path

from truedeck.problems import github
from truedeck.problems.problem import Place, Problem
from truedeck.problems.terminal import describe
from truedeck.problems.urgency import by_urgency
from truedeck.system.console import progress


def report(root: Path, problems: list[Problem[Place]]) -> None:
    text = describe(root, problems)
    if os.environ.get("GITHUB_ACTIONS") != "true":
        progress(text)
        return
    progress(github.as_plain_log(text))
    for problem in by_urgency(problems):  # GitHub shows only the first ten
        progress(github.annotation(root, problem))
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(github.summary(problems))
