"""Ending a process with all that it started."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def end_with_offspring(leader: int) -> None:
    """The leader was started with `start_new_session`. Windows has no sessions, and goes by who started whom."""
    if sys.platform == "win32":
        with suppress(OSError):
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(leader)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
