"""A set-up that fails or is killed says why, and the next run mends it."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from support.courses import ROOT, lent_packages
from truedeck.system import toolchain
from truedeck.system.errors import UsageError


def test_the_launcher_mends_its_environment(bare):
    shutil.copy(ROOT / "build.py", bare.root)
    command = [sys.executable, "build.py", "--version"]
    options = {"cwd": bare.root, "env": lent_packages(), "text": True}

    def launch():
        return subprocess.run(command, capture_output=True, **options)

    bare.write("requirements.txt", "--no-index\n./missing-1.0-py3-none-any.whl\n")
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True, **options) as killed:
        assert any(line.startswith("Installing") for line in killed.stderr)
        os.killpg(killed.pid, signal.SIGKILL)

    failed = launch()
    assert failed.returncode == 2
    assert "missing-1.0-py3-none-any.whl" in failed.stderr
    assert "Installing the Python packages failed" in failed.stderr

    bare.write("requirements.txt", "--no-index\npip\n")
    mended = launch()
    assert (mended.returncode, mended.stdout.split()[0]) == (0, "truedeck")
    assert launch().stderr == ""


def test_only_the_tests_install_the_test_tools(bare):
    shutil.copy(ROOT / "build.py", bare.root)
    bare.write("requirements.txt", "--no-index\npip\n")
    bare.write("requirements-dev.txt", "./linter-1.0-py3-none-any.whl\n")
    bare.write("tests/run.py", "")
    options = {"cwd": bare.root, "env": lent_packages(), "text": True, "capture_output": True}
    assert subprocess.run([sys.executable, "build.py", "--version"], **options).returncode == 0
    assert "linter-1.0" in subprocess.run([sys.executable, "build.py", "test"], **options).stderr


@pytest.mark.parametrize(("mishap", "raised"), [(OSError, UsageError), (KeyboardInterrupt, KeyboardInterrupt)])
def test_a_tool_that_was_half_installed_is_installed_afresh(monkeypatch, tmp_path, mishap, raised):
    monkeypatch.setattr(toolchain, "cache", lambda: tmp_path)

    def break_off(folder):
        (folder / "half").touch()
        raise mishap("the line went dead")

    with pytest.raises(raised, match="the line went dead"):
        toolchain.install_once("tool", 1, "Installing a tool", break_off)
    folder = toolchain.install_once("tool", 1, "Installing a tool", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]
    assert toolchain.install_once("tool", 1, "Installing a tool", break_off) == folder


def test_a_file_that_was_damaged_in_the_cache_is_made_again(monkeypatch, tmp_path):
    monkeypatch.setattr(toolchain, "cache", lambda: tmp_path)

    def script():
        made = toolchain.install_once("bundle", 1, "Bundling", lambda folder: (folder / "page.js").write_text("code"))
        return made / "page.js"

    script().write_text("")
    assert script().read_text() == "code"
