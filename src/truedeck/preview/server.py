"""Serve the view, adding to each page, on its way out, the script that keeps it up to date."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

from truedeck.preview.stale import mark
from truedeck.preview.view import News, Shown, View
from truedeck.render.outputs import source_of
from truedeck.system.errors import UsageError
from truedeck.system.files import digest, json_bytes
from truedeck.system.serving import LOOPBACK, QuietHandler, QuietServer

DEFAULT_PORT = 4200
OWN = "/.preview"
CLIENT = {f"{OWN}/{path.name}": path for path in Path(__file__).with_name("client").iterdir()}
# Only writing to a browser shows that it has left.
HEARTBEAT_SECONDS = 15
NO_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Preview</title><link rel="icon" href="data:,">
<body style="margin: 3em; font: 20px system-ui, sans-serif">
<p>This page has not been built. It will appear here when it is. <a href="/">Go to the home page</a></p>
"""


class PreviewServer(QuietServer):
    news: News


class PreviewHandler(QuietHandler):
    server: PreviewServer
    disable_nagle_algorithm = True

    def setup(self) -> None:
        super().setup()
        self.directory = str(self.server.news.view.site)

    def do_GET(self) -> None:
        view, address = self.server.news.view, urlsplit(self.path)
        self.directory = str(view.site)
        # Another site can point its own name at this machine, and must not get to read the course.
        if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open the preview as {LOOPBACK} or localhost")
        elif address.path == f"{OWN}/news":
            self._send_news()
        elif address.path == f"{OWN}/state":
            query = {name: values[0] for name, values in parse_qs(address.query).items()}
            state = self._state(view, query.get("page", "/"))
            is_known = state["version"] == query.get("version")
            self._send(json_bytes(state | {"html": None} if is_known else state), "application/json")
        elif address.path in CLIENT:
            self._send(CLIENT[address.path].read_bytes(), self.guess_type(address.path))
        elif recorded := view.recorded.get(unquote(address.path[1:])):
            self._send(recorded, self.guess_type(address.path))
        elif address.path.endswith((".html", "/")) and not address.path.startswith("/downloads/"):
            self._send_page(self._state(view, address.path))
        else:
            super().do_GET()

    def _send_news(self) -> None:
        """An event for each new view. A page then asks for its own state."""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        told = None
        while True:
            view = self.server.news.after(told, HEARTBEAT_SECONDS)
            self.wfile.write(b":\n\n" if view is told else b"retry: 500\ndata: news\n\n")
            told = view

    def _state(self, view: View, address: str) -> dict[str, Any]:
        file = Path(self.translate_path(address), "index.html" if address.endswith("/") else "")
        shown = view.pages.get(file.relative_to(view.site).as_posix()) or _from_disk(file)
        html = shown.html
        if view.stale and (stale := view.stale.get(source_of(html.encode()) or "")):
            mark(tree := LexborHTMLParser(html), stale)
            html = tree.html or ""
        about = {"version": digest(html.encode()), "edition": shown.edition, "revised": view.revised}
        return {"html": html, "status": asdict(view.status), **about}

    def _send_page(self, state: dict[str, Any]) -> None:
        """The script gets its own copy of the page, and the numbers tell it which element became which."""
        code = HTTPStatus.NOT_FOUND if state["html"] == NO_PAGE else HTTPStatus.OK
        tree = LexborHTMLParser(state["html"])
        for number, node in enumerate(tree.css("body *")):
            node.attrs["data-td-twin"] = str(number)
        copy = json.dumps(state | {"html": tree.html}).replace("<", "\\u003c")
        client = f'<script type="application/json" id="td-preview">{copy}</script>'
        client += f'<link rel="stylesheet" href="{OWN}/stale.css"><script type="module" src="{OWN}/main.js"></script>'
        self._send(f"{tree.html}{client}".encode(), "text/html", code)

    def _send(self, content: bytes, kind: str, code: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(code)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


def _from_disk(file: Path) -> Shown:
    try:
        return Shown(file.read_text("utf-8", "replace"))
    except (OSError, ValueError):
        return Shown(NO_PAGE)


@contextmanager
def preview_server(news: News, port: int | None) -> Iterator[PreviewServer]:
    with _listen(port) as server:
        server.news = news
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
