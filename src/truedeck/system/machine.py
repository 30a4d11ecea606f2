"""Facts about this machine that decide what runs, and how much at once."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from truedeck.system.errors import CourseError, UsageError
from truedeck.system.files import fingerprint

# A Quarto with a kernel takes about 450 MB, so this also bounds a build's memory.
MAX_WORKERS = 4
# With fewer bytes free than this, a program that failed has probably run out of them.
HARDLY_ANY_SPACE = 1_000_000


def workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A failure that comes of its disk being full is reported as that, and not as a fault of the course."""
    with TemporaryDirectory(prefix="truedeck-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        try:
            yield folder
        except (OSError, CourseError) as error:
            # Quarto may have cleared up by now, but then it has said why it failed.
            said_so = isinstance(error, CourseError) and os.strerror(errno.ENOSPC) in str(error)
            if not said_so and shutil.disk_usage(folder).free >= HARDLY_ANY_SPACE:
                raise
            remedy = "Free some space there, or set TMPDIR to another folder."
            raise UsageError(f"The temporary folder, {folder.parent}, is full. {remedy}") from None


def installed_packages() -> str:
    """A fingerprint of the versions of Python and its packages. Folder names tell them quickest."""
    folders = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    return fingerprint(sys.version_info[:3], sorted(path.name for f in folders for path in f.glob("*.*-info")))
