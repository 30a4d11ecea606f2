"""The order in which a person should read problems: what only they can mend comes first."""

from truedeck.problems.problem import Place, Problem

ORDER = ("false-claim", "stale", "changed sign", "became zero", "changed significance", "other", "routine", "warning")


def is_routine(problem: Problem[Place]) -> bool:
    """`update` mends it, and its sentence will most likely still read well."""
    return bool(problem.fix and problem.change and not problem.change.concern)


def by_urgency(problems: list[Problem[Place]]) -> list[Problem[Place]]:
    """Equally urgent ones keep their order."""
    return sorted(problems, key=lambda problem: ORDER.index(_group(problem)))


def _group(problem: Problem[Place]) -> str:
    if problem.severity == "warning":
        return "warning"
    if problem.fix and problem.change:
        return problem.change.concern or "routine"
    return problem.kind if problem.kind in ORDER else "other"
