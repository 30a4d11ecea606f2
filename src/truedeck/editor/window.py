"""All that one window of an editor has open: it finds the course of each file, and keeps the problems up to date."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lsprotocol import types as lsp

from truedeck.editor.background import Progress
from truedeck.editor.buffers import Buffers, Cursor
from truedeck.editor.diagnostics import Diagnostics
from truedeck.editor.open_course import OpenCourse, may_be_page
from truedeck.project.course import Course
from truedeck.project.generated import PASSING, USUALLY_GENERATED, generated_names
from truedeck.project.pages import ENVIRONMENTS, is_document
from truedeck.system.errors import TruedeckError

# Before each page is checked, the messages that are waiting are read, so that a burst of keys costs one check.
PAUSE_SECONDS = 0.003


class Window:
    def __init__(
        self, profile: str | None, publish: Callable[[lsp.PublishDiagnosticsParams], None], progress: Progress
    ) -> None:
        self.buffers, self.folders = Buffers(), list[Path]()
        self._profile, self._publish, self._progress = profile, publish, progress
        self._diagnostics = Diagnostics(self.buffers)
        self._courses: dict[Path, OpenCourse] = {}  # by `_home`, with the one that was last edited first
        self._checking: asyncio.Task[None] | None = None

    def survey(self) -> None:
        """After anything but typing: files may have been opened, closed, written or removed."""
        opened: dict[Path, list[Path]] = defaultdict(list)
        for buffer in self.buffers.open.values():
            if (home := self._home(buffer.path)).is_dir() or may_be_page(buffer.path):
                opened[home].append(buffer.path)
        projects = [course.root for course in map(self._find, self.folders) if course.config_file]
        # A course in one of the window's folders goes on showing its problems when its files are closed.
        kept = [home for home in self._courses if home.is_dir() and any(map(home.is_relative_to, self.folders))]
        homes = dict.fromkeys([*opened, *projects, *(home for home in kept if self._home(home) == home)])
        for home in self._courses.keys() - homes.keys():
            self._courses.pop(home).scripts.stop()
        for home in homes:
            if home not in self._courses:
                self._courses[home] = OpenCourse(self._find(home), self.buffers, self._check_soon, self._progress)
                self._courses[home].scripts.look()
            self._courses[home].survey(opened[home])
        self._check_soon()

    def opened(self, real: Path) -> None:
        course = self.course_of(real)
        self.survey()
        if course:  # not every editor tells of what other programs write
            course.scripts.look()

    def edited(self, real: Path) -> None:
        for course in self._courses.values():
            course.edited(real)
        own = self.course_of(real)
        self._courses = dict(sorted(self._courses.items(), key=lambda item: item[1] is not own))
        self._check_soon()

    def saved(self, real: Path) -> None:
        self.survey()
        if course := self.course_of(real):
            course.scripts.run(afresh=not is_document(real))

    def changed_on_disk(self, paths: list[Path]) -> None:
        touched = [course for course in self._courses.values() if any(_matters(course, path) for path in paths)]
        for course in touched:
            course.scripts.look()
        if touched:
            self.survey()

    def course_of(self, real: Path) -> OpenCourse | None:
        """The course that holds an open file, or else one that includes it."""
        own = self._courses.get(self._home(self.buffers.open[real].path)) if real in self.buffers.open else None
        readers = (
            each for each in self._courses.values() if any(real in page.versions for page in each.pages.values())
        )
        return own or next(readers, None)

    def at(self, uri: str, position: lsp.Position) -> tuple[OpenCourse, Cursor] | None:
        cursor = self.buffers.cursor(uri, position)
        course = cursor and self.course_of(cursor.path)
        self._check_soon()  # an answer may check pages ahead of their turn
        return (course, cursor) if course and cursor else None

    def close(self) -> None:
        for course in self._courses.values():
            course.scripts.stop()

    def _find(self, path: Path) -> Course:
        own = path if path.is_dir() else path.parent
        here = max(filter(path.is_relative_to, self.folders), default=own, key=lambda folder: len(folder.parts))
        course = Course.find(self._profile, [path], here)
        return Course(own, course.profile) if course.is_mere_folder else course

    def _home(self, path: Path) -> Path:
        """The root of its course. A file that is in none is a course by itself, so that its keys are its own."""
        return path if (course := self._find(path)).is_mere_folder else course.root

    def _check_soon(self) -> None:
        if not self._checking or self._checking.done():
            self._checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        is_busy = True
        while is_busy:
            await asyncio.sleep(PAUSE_SECONDS)
            is_busy = any(course.check_next() for course in self._courses.values())
            for news in self._diagnostics.news(self._courses.values()):
                self._publish(news)


def _matters(course: OpenCourse, path: Path) -> bool:
    """Whether it is a source or a stored result, and not one of the many other files that a build writes."""
    if not path.is_relative_to(course.root):
        return any(path in page.versions for page in course.pages.values())
    relative, generated = path.relative_to(course.root), USUALLY_GENERATED
    with suppress(TruedeckError, OSError):
        generated = generated_names(course.course)
    if any(name.startswith(".") or name in (*ENVIRONMENTS, "__pycache__") for name in relative.parts):
        return False
    is_made = any(generated.fullmatch(folder.as_posix()) for folder in (relative, *relative.parents))
    return path.parent == course.course.records or not (is_made or PASSING.search(relative.as_posix()))
