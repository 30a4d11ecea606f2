"""What `python build.py test` runs: linters, types, then pytest, which gets the arguments. `--lint` stops before it."""

import os
import subprocess
import sys
from pathlib import Path

from support.r import real_r
from truedeck.system import toolchain
from truedeck.system.errors import TruedeckError
from truedeck.system.machine import workers

ROOT = Path(__file__).resolve().parent.parent


def main(arguments):
    os.environ.pop("TRUEDECK_LAUNCHER", None)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # hundreds of commands would each compile their imports
    python = [sys.executable, "-m"]
    biome = [toolchain.node().program("node"), toolchain.node_modules(ROOT) / "@biomejs/biome/bin/biome"]
    steps = {
        "ruff": [*python, "ruff", "check"],
        "ruff format": [*python, "ruff", "format", "--check"],
        "biome": [*biome, "check", "--error-on-warnings"],
        "imports": [Path(sys.executable).with_name("lint-imports"), "--no-cache", "--no-logo"],
        "mypy": [*python, "mypy"],
    }
    if arguments != ["--lint"]:
        toolchain.firefox()  # here, where their progress shows
        real_r()
        steps["pytest"] = [*python, "pytest", f"--numprocesses={workers()}", "--dist=loadfile", *arguments]
    failed = []
    for name, command in steps.items():
        print(f"== {name}", flush=True)
        if subprocess.run(command, cwd=ROOT).returncode:
            failed.append(name)
    print(f"Failed: {', '.join(failed)}." if failed else f"Passed: {', '.join(steps)}.")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except TruedeckError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
