"""Stale numbers as a list to review: by key, each in its sentence."""

import re
from collections import defaultdict

from truedeck.problems.problem import Change, Place, Problem
from truedeck.problems.urgency import by_urgency, is_routine

BEFORE, AFTER = 48, 32  # characters of a sentence
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def describe_changes(problems: list[Problem[Place]]) -> str:
    """What `update` did, or would do. Changes that may have spoiled their sentence come first."""
    doubtful = [problem for problem in by_urgency(problems) if problem.change and problem.change.concern]
    parts = [f"Read these sentences again:\n{by_key(doubtful)}"] if doubtful else []
    routine = [problem for problem in problems if is_routine(problem) and problem not in doubtful]
    return "\n\n".join([*parts, *([by_key(routine)] if routine else [])])


def by_key(problems: list[Problem[Place]], label: str = "") -> str:
    """A line for each key, then one for each place, which starts with it so that an editor can go there."""
    groups = defaultdict(list)
    for problem in problems:
        if change := problem.change:
            said = ": ".join(filter(None, [str(problem.place), label, change.concern, in_sentence(change)]))
            groups[change.subject].append(said)
    return "\n".join(CONTROL.sub("", line) for subject, lines in groups.items() for line in (f"# {subject}", *lines))


def in_sentence(change: Change) -> str:
    before = change.before if len(change.before) <= BEFORE else f"... {change.before[-BEFORE:].partition(' ')[2]}"
    after = change.after if len(change.after) <= AFTER else f"{change.after[:AFTER].rpartition(' ')[0]} ..."
    return f"{before}[{change.old or 'nothing'} -> {change.new}]{after}".strip()
