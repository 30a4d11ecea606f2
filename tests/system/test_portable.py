"""The commands that need nothing of POSIX. The workflow's macOS and Windows jobs run this file."""

import json
import os

import pytest

from support.courses import Folder

# Python as Windows has it, as far as that can be had elsewhere.
WITHOUT_POSIX = """
import os
for name in ("fork", "wait", "geteuid", "getegid", "pwrite", "sched_getaffinity", "EX_IOERR", "mkfifo"):
    vars(os).pop(name, None)
"""
SCRIPT = """
import os, subprocess, sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from lab.units import FACTOR
from truedeck import record

def read(name):
    return float(Path(name).read_text())

if __name__ == "__main__":
    with ProcessPoolExecutor(1, get_context("spawn")) as workers:
        in_worker = workers.submit(read, "worker.txt").result()
    in_child = float(subprocess.check_output([sys.executable, "-c", "print(open('child.txt').read())"]))
    extra = os.path.exists("inputs/extra.txt") + len(os.listdir("inputs/more"))
    record.value("total", -FACTOR * (read("inputs/a.txt") + read("data/b.txt") + in_worker + in_child + extra))
"""
PAGE = "Le total: [−5]{v=total}.\r\n\r\n```{python}\r\nfrom truedeck import record\r\nrecord.value('own', 2)\r\n```\r\n"
NUMBERS = ("inputs/a.txt", "data/b.txt", "worker.txt", "child.txt")


@pytest.fixture
def lab(tmp_path, monkeypatch):
    Folder(tmp_path).write("system/sitecustomize.py", WITHOUT_POSIX)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "system"), prepend=os.pathsep)
    lab = Folder(tmp_path / "cours d'été")
    lab.write("_quarto.yml", "project:\n  type: default\n  render: [slides/talk.qmd]\n")
    lab.write("computations/total.py", SCRIPT)
    lab.write("computations/lab/units.py", "FACTOR = 1\n")
    lab.write("slides/talk.qmd", "")
    (lab.root / "slides/talk.qmd").write_bytes(PAGE.encode())
    for name in (*NUMBERS, "inputs/more/first.txt"):
        lab.write(name, "1")
    return lab


def test_every_kind_of_input_is_followed_and_nothing_else(lab):
    assert "Checked 1 quoted value" in lab.run("check").stderr
    changes = {**dict.fromkeys(NUMBERS, "2"), "inputs/extra.txt": "", "inputs/more/second.txt": ""}
    for total, (name, text) in enumerate(changes.items(), start=6):
        lab.write(name, text)
        assert json.loads(lab.run("values", "--json").stdout) == {"total": -total, "own": 2}, name
    lab.write("computations/lab/units.py", "FACTOR = 2\n")
    assert "computations/total.py:" in lab.run("values", "total").stdout
    moved = lab.copy(lab.root.with_name("moved"))
    again = moved.run("values", "--json")
    assert (json.loads(again.stdout)["total"], again.stderr) == (-22, "")


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_stale_number_is_reported_and_mended_in_place(lab, is_linked):
    if is_linked:
        (lab.root / "twin.txt").hardlink_to(lab.root / "slides/talk.qmd")
    lab.write("inputs/a.txt", "10")
    (problem,) = json.loads(lab.run("check", "--json", expect=1).stdout)
    assert (problem["file"], problem["line"], problem["kind"]) == ("slides/talk.qmd", 1, "stale")
    assert "−14" in lab.run("update").stderr
    assert lab.files(".")["twin.txt" if is_linked else "slides/talk.qmd"] == PAGE.replace("−5", "−14").encode()


def test_a_failure_names_its_line_and_a_program_that_cannot_be_followed_is_named(lab):
    lab.write("computations/shell.py", "import subprocess\nsubprocess.run('echo hello', shell=True)\n")
    assert "because what echo reads cannot be seen" in lab.run("check").stderr
    lab.write("computations/shell.py", "\n1 / 0\n")
    (problem,) = json.loads(lab.run("check", "--json", expect=1).stdout)
    assert (problem["file"], problem["line"]) == ("computations/shell.py", 2)


def test_frozen_results_name_their_inputs_alike_on_every_system(lab):
    lab.write("_quarto.yml", lab.read("_quarto.yml") + "truedeck:\n  freeze: [computations/total.py]\n")
    lab.run("check")
    stored = json.loads(lab.read("_freeze/truedeck/computations/total.py.json"))
    assert set(stored["files"]) == {*NUMBERS, "inputs/extra.txt", "computations/lab/units.py"}
    assert stored["folders"] == {"inputs/more": ["first.txt"]}
