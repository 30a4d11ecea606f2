"""Facts about this machine that decide what runs, and how much at once."""

import os
import sys
from pathlib import Path

from truedeck.system.files import fingerprint

# A Quarto with a kernel takes about 450 MB, so this also bounds a build's memory.
MAX_WORKERS = 4


def workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


def installed_packages() -> str:
    """A fingerprint of the versions of Python and its packages. Folder names tell them quickest."""
    folders = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    return fingerprint(sys.version_info[:3], sorted(path.name for f in folders for path in f.glob("*.*-info")))
