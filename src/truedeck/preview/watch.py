"""Hear of each save of a source of the course, and say when a build is due."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Self

from watchfiles import watch

from truedeck.project.course import Course
from truedeck.project.generated import FREEZE, PASSING, USUALLY_GENERATED, generated_names, is_environment
from truedeck.system.errors import CourseError
from truedeck.system.files import file_digest, walk_folders

# Hidden files and editors' backups.
NO_SOURCE = re.compile(r"^[.#]|~$|^__pycache__$")
# The first build waits this long, until the watch is known to be running, so that no save can slip past.
WAKE_MS = 100
# An editor saves in several steps, and is taken to have finished after so long a pause.
QUIET_MS = 10

Stamps = dict[Path, tuple[int, int]]


@dataclass(frozen=True)
class Sources:
    folders: set[Path]
    stamps: Stamps


class Watch:
    """Calls `on_save` with the changed files from a thread of its own, so also while a build runs."""

    def __init__(self, root: Path, profile: str | None, on_save: Callable[[set[Path]], None]) -> None:
        self._root, self._profile, self._on_save = root, profile, on_save
        self._woken, self._ending, self._thread = Event(), Event(), ThreadPoolExecutor(1)
        self._built: Stamps | None = None

    def __enter__(self) -> Self:
        self._listening = self._thread.submit(self._listen)
        self._listening.add_done_callback(lambda _: self._woken.set())
        return self

    def __exit__(self, *error: object) -> None:
        self._ending.set()
        self._thread.shutdown()

    def builds(self) -> Iterator[None]:
        """Yield at once, and then whenever the sources differ from what they were at the last yield."""
        written: dict[Path, str | None] = {}  # during the last build, with their digests
        while self._woken.wait() and not self._listening.done():
            self._woken.clear()
            if self._built == (now := self._sources().stamps):
                continue
            self._built = now
            yield
            # A script that runs every time may write the same file every time, which is no save.
            after = self._sources().stamps
            earlier, written = written, {path: file_digest(path) for path, _ in after.items() - self._built.items()}
            self._built |= {path: after[path] for path, _ in written.items() & earlier.items()}
        self._listening.result()

    def settle(self) -> None:
        """Take the sources as they are now for those of the running build."""
        self._built = self._sources().stamps

    def _listen(self) -> None:
        heard: Stamps | None = None
        while not self._ending.is_set():
            # Folder by folder, because a recursive watch would take in the thousands of folders of .venv.
            watched = self._sources().folders
            events = watch(
                *watched,
                recursive=False,
                watch_filter=None,
                step=QUIET_MS,
                debounce=WAKE_MS,
                rust_timeout=WAKE_MS,
                yield_on_timeout=True,
                stop_event=self._ending,
                ignore_permission_denied=True,
            )
            with suppress(FileNotFoundError):  # a folder went before its watch began
                for turn, changes in enumerate(events):
                    if turn and not changes:
                        continue
                    # Events only wake us. Quarto's passing files cause some too, and are no saves.
                    now = self._sources()
                    if now.folders != watched or any(Path(path) in watched for _, path in changes):
                        break
                    if now.stamps != heard:
                        if heard is not None:
                            self._on_save({path for path, _ in now.stamps.items() ^ heard.items()})
                        heard = now.stamps
                        self._woken.set()

    def _sources(self) -> Sources:
        root, generated = self._root, USUALLY_GENERATED
        with suppress(CourseError, OSError):  # the build says what is wrong with the settings
            generated = generated_names(Course(root, self._profile))

        def is_source(path: Path) -> bool:
            name = path.relative_to(root).as_posix()
            is_made = name == FREEZE or generated.fullmatch(name) or PASSING.search(name) or is_environment(path)
            return not is_made and not NO_SOURCE.search(path.name)

        sources = Sources({root.resolve(strict=True)}, {})
        for parent, folders, names in walk_folders(root):
            folders[:] = [name for name in folders if is_source(Path(parent, name))]
            sources.folders.add(Path(parent).resolve())
            for path in filter(is_source, (Path(parent, name) for name in names)):
                with suppress(OSError):  # gone already, or a link to nothing
                    status = path.stat()
                    sources.stamps[path] = (status.st_mtime_ns, status.st_size)
                    if path.is_symlink():
                        sources.folders.add(path.resolve().parent)
        return sources
