"""One process at a time. The system frees a lock when its holder dies, so none is ever left behind."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from truedeck.system.console import progress


@contextmanager
def locked(path: Path, waiting_for: str) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path, is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        progress(f"Waiting for {waiting_for} ...")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
