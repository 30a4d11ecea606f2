"""Time the first build of a fresh clone with an empty cache, at release 0.1 and at HEAD. Prints a Markdown table."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from truedeck.system.console import progress

ROOT = Path(__file__).resolve().parent.parent
COMMITS = {"release 0.1": "295b285919c18c2a1efa3b338dc3d787c73840e0", "HEAD": "HEAD"}


def first_build(commit: str) -> tuple[float, ...]:
    """Seconds, lines printed, and the megabytes that the clone and the cache then take."""
    with TemporaryDirectory(prefix="truedeck-benchmark-") as scratch:
        clone, cache = Path(scratch, "clone"), Path(scratch, "cache")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
        variables = os.environ | {"XDG_CACHE_HOME": str(cache), "npm_config_cache": str(cache / "npm")}
        start = time.perf_counter()
        done = subprocess.run([sys.executable, "build.py"], cwd=clone, env=variables, capture_output=True, text=True)
        seconds, said = time.perf_counter() - start, done.stdout + done.stderr
        if done.returncode:
            raise SystemExit(f"The build of {commit} failed:\n{said}")
        sizes = subprocess.check_output(["du", "-sm", clone, cache], text=True).splitlines()
    progress(f"{commit[:7]}: {seconds:.0f} s")
    return seconds, len(said.splitlines()), *(int(line.split()[0]) for line in sizes)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.first_build", description=__doc__)
    parser.add_argument("--repeats", type=int, choices=range(1, 30), default=1, metavar="N", help="default: 1")
    turns = [[first_build(commit) for commit in COMMITS.values()] for _ in range(parser.parse_args().repeats)]
    medians = [[median(each) for each in zip(*runs, strict=True)] for runs in zip(*turns, strict=True)]
    print("| at | s | lines printed | the course, MB | the cache, MB | ratio of times |\n|---|--:|--:|--:|--:|--:|")
    for name, row in zip(COMMITS, medians, strict=True):
        print(f"| {name} | {' | '.join(f'{each:.0f}' for each in row)} | {row[0] / medians[0][0]:.2f} |")


if __name__ == "__main__":
    main()
