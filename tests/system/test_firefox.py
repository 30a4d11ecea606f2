"""Firefox starts on machines that are set up otherwise."""

import socket

from truedeck.system import toolchain
from truedeck.system.firefox import Firefox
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
        with Firefox() as firefox, serve(tmp_path) as address:
            firefox.open(address)
            assert firefox.run("return document.title") == "Here"
