"""A pool that `preview` starts ahead of need, because importing the packages takes longer than most scripts do."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import cast, get_args

from truedeck.compute import journal
from truedeck.compute.handover import JOURNAL
from truedeck.compute.pool import CAN_SHARE_IMPORTS, STAND_BY
from truedeck.compute.pool_process import pool_process
from truedeck.compute.questions import Question, glimpse
from truedeck.compute.scripts import FOLDER, scripts_of
from truedeck.compute.variables import variables_for
from truedeck.project.course import Course
from truedeck.system.machine import installed_packages, temporary_folder


class Standby(ExitStack):
    """It serves one batch, so no script meets what an earlier run left behind."""

    def __init__(self, course: Course, scripts: list[Path]) -> None:
        super().__init__()
        root, variables = course.root.resolve(), variables_for(course, has_cells=False)
        self._root, self._folders = root, {course.root / FOLDER, *(script.parent for script in scripts)}
        self._started_in = self._circumstances(variables)
        self.outbox = self.enter_context(temporary_folder())
        arguments = [STAND_BY, *map(course.name, scripts)]
        self._pool = self.enter_context(pool_process(root, self.outbox, variables, *arguments))

    def fits(self, variables: Mapping[str, str]) -> bool:
        """Whether a pool that started now would be the same."""
        if self._pool.poll() is not None or not self.outbox.is_dir():
            return False
        asked = [note for note in journal.read(self.outbox / JOURNAL) if note.kind in get_args(Question)]
        return self._started_in == self._circumstances(variables) and all(
            glimpse(cast(Question, note.kind), self._root / note.subject) == note.glimpse for note in asked
        )

    def run(self, jobs: int) -> int:
        assert self._pool.stdin
        with suppress(BrokenPipeError):  # it has just died, which each job will report
            self._pool.stdin.write(b"%d" % jobs)
        return self._pool.wait()

    def _circumstances(self, variables: Mapping[str, str]) -> object:
        """A new file beside a script may hide a package."""
        names = {path.name for folder in self._folders for path in folder.glob("*")} - {"__pycache__"}
        return dict(variables), installed_packages(), names


_waiting: list[Standby] = []


def stand_by(course: Course) -> None:
    """Have a pool ready for the next batch. Only within `standing_by`, which ends it."""
    if _waiting and _waiting[0].fits(variables_for(course, has_cells=False)):
        return
    _dismiss()
    if CAN_SHARE_IMPORTS and (scripts := [each for each in scripts_of(course) if each.suffix == ".py"]):
        _waiting.append(Standby(course, scripts))


def take_standby(variables: Mapping[str, str]) -> Standby | None:
    """The caller closes it."""
    return _waiting.pop() if _waiting and _waiting[0].fits(variables) else None


@contextmanager
def standing_by() -> Iterator[None]:
    try:
        yield
    finally:
        _dismiss()


def _dismiss() -> None:
    while _waiting:
        _waiting.pop().close()
