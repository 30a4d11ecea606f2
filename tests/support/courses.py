"""Courses in temporary folders, used as a lecturer uses them: by editing files and running commands."""

import os
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from truedeck.system import toolchain

ROOT = Path(__file__).parent.parent.parent
SAMPLE = Path(__file__).parent / "sample"
NOT_SOURCES = shutil.ignore_patterns("__pycache__", "*.quarto_ipynb")
# These would send a command to another course, or its report to the real job.
NOT_INHERITED = ("TRUEDECK_LAUNCHER", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "QUARTO_PROFILE")


def environment(**variables):
    return {name: value for name, value in os.environ.items() if name not in NOT_INHERITED} | variables


def lent_packages(**variables):
    """An environment in which a course's empty `.venv` finds our packages, to save installing them again."""
    return environment(PYTHONPATH=os.pathsep.join([str(ROOT / "src"), sysconfig.get_path("purelib")]), **variables)


def stock_quarto(course, *arguments, **variables):
    """Quarto as its owner runs it, with `truedeck` on the path."""
    quarto = toolchain.quarto()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = lent_packages(**quarto.variables, PATH=path, **variables)
    command = [quarto.program("quarto"), *arguments]
    return subprocess.run(command, cwd=course.root, env=variables, capture_output=True, text=True)


@dataclass(frozen=True)
class Folder:
    root: Path

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def edit(self, name, old, new):
        text = self.read(name)
        assert old in text, f"{name} has no {old!r}"
        self.write(name, text.replace(old, new))

    def line_of(self, name, text):
        return self.read(name).partition(text)[0].count("\n") + 1

    def start(self, *arguments, **options):
        command = [sys.executable, "-P", "-m", "truedeck", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen(command, cwd=self.root, **{"env": environment(), **pipes, **options})

    def run(self, *arguments, expect=0, **variables):
        """Run truedeck, and insist on its exit status."""
        process = self.start(*arguments, env=environment(**variables))
        stdout, stderr = process.communicate()
        assert process.returncode == expect, f"exit status {process.returncode}\n{stdout}{stderr}"
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def files(self, folder="_site"):
        top = self.root / folder
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*") if path.is_file()}

    def copy(self, destination):
        """With all that was built, so that the copy's next build is an incremental one."""
        return Folder(shutil.copytree(self.root, destination))


def sample_course(destination):
    """The small course in `sample/`, which has one of everything."""
    shutil.copytree(SAMPLE, destination, ignore=NOT_SOURCES)
    shutil.copytree(ROOT / "_extensions", destination / "_extensions")
    return Folder(destination)


def bare_course(destination):
    """Settings and a home page, and nothing else."""
    course = sample_course(destination)
    for folder in ("computations", "data", "widgets"):
        shutil.rmtree(destination / folder)
    for page in destination.glob("*/*.qmd"):
        page.unlink()
    return course


def example_course(destination):
    """The lectures of this repository as they stand, with whatever has been built of them."""
    for name in ("_extensions", "artifacts", "computations", "data", "notes", "slides", "widgets"):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, destination / name, ignore=NOT_SOURCES)
    for path in [ROOT / "_environment", *ROOT.glob("*.qmd"), *ROOT.glob("_*.yml")]:
        shutil.copy(path, destination)
    return Folder(destination)
