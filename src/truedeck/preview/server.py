"""Serve the site, adding to each page, on its way out, the script that reloads it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from truedeck.system.errors import UsageError
from truedeck.system.files import json_bytes
from truedeck.system.serving import LOOPBACK, QuietHandler, QuietServer

DEFAULT_PORT = 4200
OWN = "/.preview"
CLIENT = Path(__file__).with_name("client.js")
NO_PAGE = b"""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Preview</title><link rel="icon" href="data:,">
<body style="margin: 3em; font: 20px system-ui, sans-serif">
<p>This page has not been built. It will appear here when it is. <a href="/">Go to the home page</a></p>
"""


@dataclass(frozen=True)
class Status:
    """What open pages ask for. They reload when `site` changes, as it does with each good build."""

    site: str = field(default_factory=lambda: os.urandom(8).hex())
    headline: str = ""
    report: str = ""
    failed: bool = False


class PreviewServer(QuietServer):
    status = Status(headline="Building ...")
    site: Path


class PreviewHandler(QuietHandler):
    server: PreviewServer

    def setup(self) -> None:
        super().setup()
        self.directory = str(self.server.site)

    def do_GET(self) -> None:
        # Taken before the page is read, so that a build which ends in between still causes a reload.
        status = self.server.status
        address = urlsplit(self.path).path
        file = Path(self.translate_path(self.path), "index.html" if address.endswith("/") else "")
        # Another site can point its own name at this machine, and must not get to read the course.
        if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open the preview as {LOOPBACK} or localhost")
        elif address == f"{OWN}/status":
            self._send(json_bytes(asdict(status)), "application/json")
        elif address == f"{OWN}/client.js":
            self._send(CLIENT.read_bytes(), "text/javascript")
        elif file.suffix == ".html" and not address.startswith("/downloads/"):
            self._send_page(file, status)
        else:
            super().do_GET()

    def _send_page(self, file: Path, status: Status) -> None:
        client = f'<script type="module" src="{OWN}/client.js?site={status.site}"></script>'.encode()
        try:
            page, code = file.read_bytes(), HTTPStatus.OK
        except OSError:
            page, code = NO_PAGE, HTTPStatus.NOT_FOUND
        self._send(page + client, "text/html", code)

    def _send(self, content: bytes, kind: str, code: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(code)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def preview_server(site: Path, port: int | None) -> Iterator[PreviewServer]:
    with _listen(port) as server:
        server.site = site
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _listen(port: int | None) -> PreviewServer:
    if port is None:
        with suppress(OSError):
            return PreviewServer((LOOPBACK, DEFAULT_PORT), PreviewHandler)
    try:
        return PreviewServer((LOOPBACK, port or 0), PreviewHandler)
    except (OSError, OverflowError) as error:
        raise UsageError(f"Port {port} cannot be used ({error}). Choose another, or leave out --port.") from None
