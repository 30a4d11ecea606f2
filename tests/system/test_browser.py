"""A browser starts on machines that are set up otherwise."""

import platform
import socket

import pytest

from truedeck.system import toolchain
from truedeck.system.browser import Browser
from truedeck.system.errors import UsageError
from truedeck.system.serving import LOOPBACK, serve


def test_a_proxy_for_the_outside_world_is_not_asked_about_this_machine(monkeypatch, tmp_path):
    (tmp_path / "index.html").write_text("<title>Here</title>")
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        toolchain.firefox()  # installing may need the real proxy
        for name in ("http_proxy", "HTTP_PROXY", "https_proxy"):
            monkeypatch.setenv(name, f"http://{LOOPBACK}:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.delenv("NO_PROXY", raising=False)
        with Browser() as firefox, serve(tmp_path) as address:
            firefox.open(address)
            assert firefox.run("return document.title") == "Here"


def test_on_linux_for_arm_an_installed_browser_is_used_or_asked_for(monkeypatch, tmp_path):
    tools = toolchain.firefox()
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    monkeypatch.setattr(toolchain, "firefox", lambda: pytest.fail("conda-forge has no Firefox for Arm"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageError, match="Install Chromium"), Browser():
        pass

    for name, text in {**tools.variables, "PATH": f"{tools.program('FirefoxApp')}:{tools.programs}"}.items():
        monkeypatch.setenv(name, text)
    (tmp_path / "index.html").write_text("<img src='http://pictures.invalid/a.png'>")
    with Browser() as installed, serve(tmp_path) as address:
        installed.open(address)
        assert installed.outside_requests == ["http://pictures.invalid/a.png"]
