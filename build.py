"""Set up `.venv` on first use, then run truedeck in it. `python build.py --help` lists the commands."""

# An older Python must get as far as the message that it is too old.
from __future__ import annotations

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = [str(PYTHON), "-P", "-m", "pip", "--disable-pip-version-check"]
STAMP = VENV / "installed"
FOR_TESTS = ROOT / "requirements-dev.txt"
UV = "uv==0.13.15"
# Without a wheel, each of these would compile for many minutes, and then most likely fail.
NEVER_COMPILED = ("matplotlib", "numpy", "pandas", "py-rattler", "scikit-learn", "scipy", "statsmodels", "uv")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)  # standard output is kept free for `--json`


def stop(message: str) -> None:
    say(f"build.py: {message}")
    sys.exit(2)


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )


def insist_on(command: list[str], doing: str, remedy: str) -> None:
    if (done := run(command)).returncode:
        say(done.stdout)
        stop(f"{doing} failed, for the reason above. {remedy}")


def installed_with_uv(wanted: list[str]) -> bool:
    """uv takes a fraction of pip's time. But it ignores pip's settings, and must not go round a private index."""
    if re.search(r"\.(index-url|no-index)=", run([*PIP, "config", "list"]).stdout):
        return False
    uv = [str(PYTHON), "-P", "-m", "uv", "pip", "install", f"--python={PYTHON}", "--no-cache", "--system-certs"]
    steps = [
        [*PIP, "install", "--no-cache-dir", "--only-binary=uv", UV],
        [*uv, "--reinstall-package=truedeck", *wanted],
    ]
    return all(run(step).returncode == 0 for step in steps)


def install(requirements: list[Path]) -> None:
    wanted = [f"--requirement={file.name}" for file in requirements]
    wanted += [f"--only-binary={name}" for name in NEVER_COMPILED]
    wanted += ["--editable=."] if (ROOT / "src" / "truedeck").is_dir() else []
    if installed_with_uv(wanted):
        return
    say("Using pip, which takes longer ...")
    # pip would take another commit with the same version number for the one that it has.
    run([*PIP, "uninstall", "--yes", "truedeck"])
    insist_on(
        [*PIP, "install", "--quiet", "--no-cache-dir", "--no-compile", *wanted],
        "Installing the Python packages",
        "Check the network and the free disk space, then run this again. If a package has no version for "
        f"Python {sys.version.split()[0]}, delete .venv and use an older Python.",
    )


def is_ready(digests: set[str]) -> bool:
    return PYTHON.exists() and STAMP.exists() and digests <= set(STAMP.read_text().split())


def set_up(for_tests: bool) -> None:
    """Make `.venv` match the requirements. The stamp comes last, so a set-up that broke off starts afresh."""
    requirements = [file for file in sorted(ROOT.glob("requirements*.txt")) if for_tests or file != FOR_TESTS]
    if not requirements:
        stop(f"{ROOT / 'requirements.txt'} is missing. Restore it: it lists the packages to install.")
    # The folder counts too: a virtual environment does not survive a move.
    digests = {hashlib.sha256(os.fsencode(file) + file.read_bytes()).hexdigest() for file in requirements}
    if is_ready(digests):
        return
    with (ROOT / ".venv.lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        if is_ready(digests):
            return
        say(f"Installing the Python packages{' and the test tools' * for_tests} into .venv ...")
        is_sound = STAMP.exists() and PYTHON.exists()
        STAMP.unlink(missing_ok=True)
        if not is_sound:
            create = [sys.executable, "-m", "venv", "--clear", str(VENV)]
            insist_on(create, "Creating .venv", "Install Python's venv module (python3-venv on Debian).")
        install(requirements)
        STAMP.write_text("\n".join(sorted(digests)))


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        stop(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["hook"] and os.environ.get("TRUEDECK_RENDERING"):
        return
    is_test, runner = arguments[:1] == ["test"], ROOT / "tests" / "run.py"
    if is_test and not runner.exists():
        stop("this course has no tests/run.py. `python build.py check --browser` checks its numbers and pages.")
    # Nothing is compiled in advance. A module is compiled when it is first used, and that must be kept.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    set_up(is_test)
    # -P keeps the course's own file names from hiding installed packages.
    command = [str(PYTHON), *([str(runner), *arguments[1:]] if is_test else ["-P", "-m", "truedeck", *arguments])]
    environment = {**os.environ, "TRUEDECK_LAUNCHER": str(ROOT / "build.py")}
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches truedeck too, which answers it
        sys.exit(subprocess.run(command, env=environment).returncode)
    os.execve(PYTHON, command, environment)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        stop("set-up was interrupted. Run this again to finish it.")
