"""What is round a script but is no input of it: the installation, the machine and the terminal."""

import os
import re
import sys
from pathlib import Path

TRUEDECK = Path(__file__).parent.parent
_PYTHON = f"({re.escape(sys.prefix)}|{re.escape(sys.base_prefix)})/(bin|lib(64)?/python[^/]*)"
_INSTALLED = re.compile(f"({_PYTHON}|{re.escape(str(TRUEDECK))}|.*/(site|dist)-packages)(/|$)|<frozen ")
_DEVICES = re.compile(r"/(proc|sys|dev(?!/shm/))(/|$)")
# Variables that say where and how a command was started.
_SESSION = re.compile(
    r"""_ | __.* | (OLD)?PWD | SHLVL | SHELL | PS\d | PROMPT.* | (MAN|INFO|PYTHON)?PATH | TE?MP(DIR)? | LANG(UAGE)?
      | TERM(CAP|INFO.*|INAL.*|_PROGRAM.*|_SESSION_ID)? | COLOR(TERM|FGBG) | (NO_|FORCE_|LS_|PYTHON_|CLI)COLORS?
      | (WAYLAND_)?DISPLAY | WINDOWID | (MAN)?PAGER | STY | (GPG_)?TTY | XAUTHORITY | INVOCATION_ID | JOURNAL_STREAM
      | SECURITYSESSIONID | SESSION_MANAGER | .*_(proxy|PROXY) | PYTHON(UNBUFFERED|DONTWRITEBYTECODE|STARTUP)
      | (SSH|TMUX|ZELLIJ|XDG|DBUS|XPC|GNOME|VTE|KONSOLE|KITTY|ALACRITTY|ITERM|XTERM|WEZTERM|GHOSTTY|WT|WSL|LC)(_.*)?
      | (VSCODE|POSITRON|RSTUDIO|PYCHARM|VIRTUAL_ENV|CONDA|QUARTO|DENO|TRUEDECK|PYTEST)(_.*)?""",
    re.VERBOSE,
)
# Programs that packages start to learn about the machine.
PROBES = {"fc-list", "getconf", "ldconfig", "lscpu", "nproc", "pgrep", "ps", "sysctl", "system_profiler", "uname"}
# Packages that go through all variables only to hand them to a worker, or to find a proxy.
MESSENGERS = {"subprocess", "multiprocessing", "joblib", "loky", "urllib"}


def is_installed(path: str) -> bool:
    """Whether it is part of Python or a package, which are known by their versions."""
    return bool(_INSTALLED.match(path))


def is_device(path: str) -> bool:
    return bool(_DEVICES.match(path))


def is_of_session(variable: str) -> bool:
    return bool(_SESSION.fullmatch(variable))


def module_folders(root: Path) -> list[str]:
    """The folders of the user's own that PYTHONPATH adds, spelled so that they move with the course."""
    folders = [root / entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    own = [folder for folder in folders if not is_installed(str(folder)) and folder != TRUEDECK.parent]
    return [str(folder.relative_to(root) if folder.is_relative_to(root) else folder) for folder in own]
