"""A headless browser that reaches nothing but this machine."""

import os
import socket
from collections.abc import Callable
from typing import Any, Self
from urllib.parse import urlsplit

from selenium.common.exceptions import TimeoutException
from selenium.webdriver.remote.webdriver import WebDriver

from truedeck.system.drivers import start_browser
from truedeck.system.errors import CourseError
from truedeck.system.serving import LOOPBACK

SLIDE = (1280, 720)
PATIENCE_SECONDS = 90


class Browser:
    driver: WebDriver

    def __init__(self, start: Callable[[int], WebDriver] = start_browser) -> None:
        self._start = start
        # Since the page was opened:
        self.errors: list[str] = []
        self.requests: list[str] = []

    def __enter__(self) -> Self:
        _spare_this_machine_the_proxy()
        # A port that is ours and never answers stands in as proxy, so pages behave as they do with no network.
        self.dead_end = socket.socket()
        self.dead_end.bind((LOOPBACK, 0))
        try:
            self.driver = self._start(self.dead_end.getsockname()[1])
        except BaseException:
            self.dead_end.close()
            raise
        self.driver.set_script_timeout(PATIENCE_SECONDS)
        self.driver.script.add_javascript_error_handler(lambda entry: self.errors.append(entry.text))
        self.driver.script.add_console_message_handler(self._note_console)
        self.driver.network.add_event_handler("before_request_sent", self._note_request)
        self.resize(*SLIDE)
        return self

    def __exit__(self, *error: object) -> None:
        self.driver.quit()
        self.dead_end.close()

    def _note_console(self, entry: Any) -> None:
        if entry.level == "error":
            self.errors.append(entry.text)

    def _note_request(self, event: Any) -> None:
        if (url := event["request"]["url"]).startswith("http"):
            self.requests.append(url)

    @property
    def name(self) -> str:
        return "Firefox" if self.driver.name == "firefox" else "Chromium"

    @property
    def outside_requests(self) -> list[str]:
        here = urlsplit(self.driver.current_url).netloc
        return sorted({url for url in self.requests if urlsplit(url).netloc != here})

    def resize(self, width: int, height: int) -> None:
        viewport = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)

    def open(self, url: str) -> None:
        """Load a page of a course, and wait until its math and widgets are drawn."""
        self.driver.get("about:blank")  # or a change of the anchor alone would not load it again
        self.errors.clear()
        self.requests.clear()
        self.driver.get(url)
        try:
            self.run("await window.truedeck?.ready")
        except TimeoutException:
            raise CourseError("The page never finished loading. Look for an OJS cell that waits for ever.") from None

    def run(self, script: str, *arguments: object) -> Any:
        """Run the body of an async function in the page."""
        return self.driver.execute_script(f"return (async function () {{ {script} }})(...arguments)", *arguments)


def _spare_this_machine_the_proxy() -> None:
    """Selenium would send what it says to the browser through `http_proxy`."""
    spared = os.environ.get("no_proxy", os.environ.get("NO_PROXY", "")).split(",")
    os.environ["no_proxy"] = ",".join(dict.fromkeys(filter(None, [*spared, "localhost", LOOPBACK])))
