"""Wait for a source of the course to be saved."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from watchfiles import watch

from truedeck.system.files import walk_folders

# Paths from the root that are no source: what a build writes, hidden files, and editors' backups.
NO_SOURCE = re.compile(
    r"""^(artifacts|_site|_site-.*|_freeze|site_libs|venv)$
      | (^|/)(\.[^/]*|\#[^/]*|__pycache__|node_modules)$
      | (~|_files|\.quarto_ipynb\w*)$""",
    re.VERBOSE,
)
# The first build waits this long, until the watch is known to be running, so that no save can slip past.
WAKE_MS = 100


@dataclass(frozen=True)
class Sources:
    folders: set[Path]
    stamps: dict[Path, tuple[int, int]]


def saves(root: Path) -> Iterator[None]:
    """Yield at once, and then whenever the sources differ from what they were at the last yield."""
    built = None
    while True:
        # Folder by folder, because a recursive watch would take in the thousands of folders of .venv.
        watched = _sources(root).folders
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
                now = _sources(root)
                folder_replaced = any(Path(path) in watched for _, path in changes)
                if now.folders != watched or folder_replaced:
                    break
                if now.stamps != built:
                    built = now.stamps
                    yield


def _sources(root: Path) -> Sources:
    def is_source(path: Path) -> bool:
        return not NO_SOURCE.search(path.relative_to(root).as_posix())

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
