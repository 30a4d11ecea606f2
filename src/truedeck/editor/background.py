"""Keep a course's results up to date in other processes, so that typing never waits for a script or a lock."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from truedeck.compute.results import Results
from truedeck.editor.stored import Answer
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import CONFIG, Course

# One save is reported several times, and a checkout file by file.
SETTLING_SECONDS = 0.1
NO_ANSWER = "truedeck could not read this course's results. The editor's log for truedeck says why."

Progress = Callable[[], AbstractAsyncContextManager[None]]


class Background:
    def __init__(self, course: Course, on_news: Callable[[], None], progress: Progress) -> None:
        self._course, self._on_news, self._progress = course, on_news, progress
        self._latest: Answer | None = None
        self._looking: asyncio.Task[None] | None = None
        self._running: asyncio.Task[None] | None = None
        self._wants_run = False
        self._failed: list[Problem[Place]] = []
        self._never_current: set[str] = set()  # these run every time, and have run
        self.documents: list[Path] = []  # whose cells count though no project lists them
        self.results: Results | None = None  # None until the first look

    @property
    def failures(self) -> list[Problem[Place]]:
        return sorted({*self._failed, *(self._latest.failures if self._latest else [])})

    @property
    def doubt(self) -> str:
        """Why the results may be out of date, if they may."""
        if self.failures:
            return f"The results are out of date until {self.failures[0].place.file} is mended."
        names = [name for name in (self._latest.outdated if self._latest else []) if name not in self._never_current]
        if not names:
            return ""
        which = names[0] + (f" and {len(names) - 1} more" if names[1:] else "")
        advice = f"Running {which} ..." if self._running else f"Save a file to run {which}."
        return f"The results are out of date. {advice}"

    def look(self) -> None:
        if self._looking:
            self._looking.cancel()
        self._looking = asyncio.create_task(self._look())

    def run(self, afresh: bool) -> None:
        """Run what is out of date. `afresh` gives up a run that is under way, which may be one that never ends."""
        if afresh and self._running:
            self._running.cancel()
        self._wants_run = True
        self.look()

    def stop(self) -> None:
        self._wants_run = False
        for task in filter(None, (self._looking, self._running)):
            task.cancel()

    async def _look(self) -> None:
        await asyncio.sleep(SETTLING_SECONDS)
        answer = await self._ask("look")
        if not answer.outdated:
            self._failed = []
        if self._wants_run and not self._running:
            self._wants_run = False
            # Results that cannot be read, such as a key that two scripts record, may be mended by a run.
            if answer.outdated or answer.failures:
                self._running, self._failed = asyncio.create_task(self._run()), []
                self._running.add_done_callback(self._after_run)
                self._never_current.clear()
        self._take(answer)

    async def _run(self) -> None:
        async with self._progress():
            answer = await self._ask("run")
        self._failed = answer.failures
        self._never_current = set() if answer.failures else set(answer.outdated)
        self._take(Answer(answer.results, answer.outdated))

    def _after_run(self, _: object) -> None:
        self._running = None
        # A look that is under way may have seen the results from before the run.
        if self._wants_run or (self._looking and not self._looking.done()):
            self.look()
        self._on_news()

    def _take(self, answer: Answer) -> None:
        self._latest = answer
        if self.results is None or answer.results not in (None, self.results):
            self.results = answer.results or Results()
        self._on_news()

    async def _ask(self, question: str) -> Answer:
        root, variables = self._course.root, dict(os.environ)
        if variables.get("TRUEDECK_LAUNCHER") != str(root / "build.py"):
            variables.pop("TRUEDECK_LAUNCHER", None)
        profile = [f"--profile={self._course.profile}"] if self._course.profile else []
        pages = [f"--page={self._course.name(document)}" for document in self.documents]
        command = [sys.executable, "-P", "-m", "truedeck", "lsp", f"--results={question}", *profile, *pages]
        pipe = asyncio.subprocess.PIPE
        try:
            process = await asyncio.create_subprocess_exec(*command, cwd=root, env=variables, stdin=pipe, stdout=pipe)
            assert process.stdin and process.stdout
            try:
                content = await process.stdout.read()
            finally:
                process.stdin.close()
            return Answer.from_json(content)
        except (OSError, ValueError, TypeError):
            return Answer(failures=[Problem(Place.of_line(CONFIG), "error", NO_ANSWER)])
