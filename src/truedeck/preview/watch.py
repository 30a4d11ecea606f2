"""Wait for a source of the course to be saved."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from watchfiles import watch

from truedeck.project.course import Course
from truedeck.project.generated import FREEZE, PASSING, USUALLY_GENERATED, generated_names, is_environment
from truedeck.system.errors import CourseError
from truedeck.system.files import file_digest, walk_folders

# Hidden files and editors' backups.
NO_SOURCE = re.compile(r"^[.#]|~$|^__pycache__$")
# The first build waits this long, until the watch is known to be running, so that no save can slip past.
WAKE_MS = 100


@dataclass(frozen=True)
class Sources:
    folders: set[Path]
    stamps: dict[Path, tuple[int, int]]


def saves(root: Path, profile: str | None = None) -> Iterator[Callable[[], None]]:
    """Yield at once, and then whenever the sources differ from what they were at the last yield.

    Calling what is yielded takes the sources as they are by then for those of that yield.
    """
    built: dict[Path, tuple[int, int]] | None = None
    written: dict[Path, str | None] = {}  # during the last build, with their digests

    def settle() -> None:
        nonlocal built
        built = _sources(root, profile).stamps

    while True:
        # Folder by folder, because a recursive watch would take in the thousands of folders of .venv.
        watched = _sources(root, profile).folders
        events = watch(
            *watched,
            recursive=False,
            watch_filter=None,
            rust_timeout=WAKE_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with suppress(FileNotFoundError):  # a folder went before its watch began
            for turn, changes in enumerate(events):
                if turn and not changes:
                    continue
                # Events only wake us. Quarto's passing files cause some too, and must not start another build.
                now = _sources(root, profile)
                folder_replaced = any(Path(path) in watched for _, path in changes)
                if now.folders != watched or folder_replaced:
                    break
                if now.stamps != built:
                    built = now.stamps
                    yield settle
                    # A script that runs every time may write the same file every time, which is no save.
                    after = _sources(root, profile).stamps
                    earlier, written = written, {path: file_digest(path) for path, _ in after.items() - built.items()}
                    built |= {path: after[path] for path, _ in written.items() & earlier.items()}


def _sources(root: Path, profile: str | None) -> Sources:
    generated = USUALLY_GENERATED
    with suppress(CourseError, OSError):  # the build says what is wrong with the settings
        generated = generated_names(Course(root, profile))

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
