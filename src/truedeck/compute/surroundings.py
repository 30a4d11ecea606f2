"""What is round a script but is no input of it: the installation, the machine and the terminal."""

import os
import re
import sys
from pathlib import Path

from truedeck.system.files import with_slashes

TRUEDECK = Path(__file__).parent.parent
_PREFIXES = "|".join(re.escape(with_slashes(prefix)) for prefix in (sys.prefix, sys.base_prefix))
_PARTS = r"(?i:lib|dlls|scripts|python\w*\.\w+)" if sys.platform == "win32" else "bin|lib(64)?/python[^/]*"
_PYTHON = f"({_PREFIXES})/({_PARTS})"
_INSTALLED = re.compile(f"({_PYTHON}|{re.escape(TRUEDECK.as_posix())}|.*/(site|dist)-packages)(/|$)|<frozen ")
_DEVICES = re.compile(r"/(proc|sys|dev(?!/shm/))(/|$)|//\./|.:.*/nul$")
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
PROBES |= {"wmic"}  # on Windows
# Packages that go through all variables only to hand them to a worker, or to find a proxy.
MESSENGERS = {"subprocess", "multiprocessing", "joblib", "loky", "urllib"}


def is_installed(path: str) -> bool:
    """Whether it is part of Python or a package, which are known by their versions."""
    return bool(_INSTALLED.match(with_slashes(path)))


def is_device(path: str) -> bool:
    return bool(_DEVICES.match(path))


def is_of_session(variable: str) -> bool:
    return bool(_SESSION.fullmatch(variable))


def module_folders(root: Path) -> list[str]:
    """The folders of the user's own that PYTHONPATH adds, spelled so that they move with the course."""
    folders = [root / entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    own = [folder for folder in folders if not is_installed(str(folder)) and folder != TRUEDECK.parent]
    return [str(folder.relative_to(root) if folder.is_relative_to(root) else folder) for folder in own]
