"""From a run's journal to the inputs that its receipt keeps, and whether those still hold."""

import os
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from truedeck.compute.computation import Computation
from truedeck.compute.journal import Note
from truedeck.compute.questions import Question, World, glimpse
from truedeck.system.files import normal, walk

DATA = "data"
# Compiled code opens files and reads variables where Python cannot see it, so every script is taken to ask these.
ALWAYS: list[tuple[Question, str]] = [
    ("tree", DATA),
    *(("variable", name) for name in ("PYTHONHASHSEED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TZ")),
]

Answers = dict[Question, dict[str, str]]


@dataclass
class Inputs:
    answers: Answers = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)  # by someone else, while the script ran
    rewritten: list[str] = field(default_factory=list)  # by the script, after it had looked
    unseen: list[str] = field(default_factory=list)  # programs that it started


def inputs_of(computation: Computation, notes: list[Note], world: World) -> Inputs:
    """`world` is that after the run, so its answers count only where the script's own glimpse is still true."""
    inputs, written = Inputs(), written_by(notes)
    made: set[str] = set()
    for question, subject in ALWAYS:
        inputs.answers.setdefault(question, {})[subject] = world.answer(question, subject)
    # Whatever looks for the source of a cell finds its page, of which only the code counts.
    pages = {cell.file for cell in computation.cells}
    for kind, subject, glimpsed in (note for note in notes if note.subject not in pages):
        if kind == "made":
            made.add(normal(subject))
        elif kind == "unseen":
            inputs.unseen.append(subject)
        elif kind == "named":
            if normal(subject) not in written:
                inputs.answers.setdefault("content", {})[subject] = world.answer("content", subject)
        elif kind != "altered" and kind != "lost" and not (made and _is_own_work(subject, made, world.root)):
            inputs.answers.setdefault(kind, {})[subject] = world.answer(kind, subject)
            if glimpse(kind, world.root / subject) != glimpsed:
                (inputs.rewritten if _touches(kind, subject, written) else inputs.changed).append(subject)
    return inputs


def written_by(notes: list[Note]) -> set[str]:
    return {normal(note.subject) for note in notes if note.kind in ("made", "altered")}


def still_hold(answers: Answers, world: World) -> bool:
    return all(
        world.answer(question, subject) == answer
        for question, subjects in answers.items()
        for subject, answer in subjects.items()
    )


def moved_with_neighbours(answers: Answers, old_root: str, root: Path) -> bool:
    """A path outside the course may have been built from the course's own, and now be another file."""
    if old_root == str(root):
        return False
    outside = {subject for subjects in answers.values() for subject in subjects if Path(subject).is_absolute()}
    outside = {subject for subject in outside if Path(subject).drive == Path(old_root).drive}
    twins = {subject: normal(root / os.path.relpath(subject, old_root)) for subject in outside}
    return any(twin != subject and os.access(twin, os.F_OK) for subject, twin in twins.items())


def glimpse_data(root: Path) -> set[tuple[str, str]]:
    return {(path.relative_to(root).as_posix(), glimpse("content", path)) for path in walk(root / DATA)}


def _is_own_work(subject: str, made: set[str], root: Path) -> bool:
    """A file that the script wrote before it looked, or anything in a folder that it made and has removed."""
    path = PurePosixPath(normal(subject))
    if str(path) in made and not (root / path).is_dir():
        return True
    return any(str(folder) in made and not (root / folder).exists() for folder in path.parents)


def _touches(question: Question, subject: str, written: set[str]) -> bool:
    subject = normal(subject)
    if question == "listing":
        return any(str(PurePosixPath(name).parent) == subject for name in written)
    return subject in written or (question == "module" and f"{subject}.py" in written)
