"""`check --browser`: look at every slide and page as the audience will."""

from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from truedeck.documents.clues import Clue, Heading, locate
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.render.page import Page
from truedeck.site.audit import needs_network
from truedeck.site.pipeline import build_site
from truedeck.system.browser import Browser
from truedeck.system.console import count, progress
from truedeck.system.errors import CourseError
from truedeck.system.serving import serve

INSPECTOR = Path(__file__).with_name("inspect.js")
NETWORK_FAULTS = ("outside-request", "broken-image", "widget-error")
REMEDIES = {
    "overflow": "Cut or shrink the content, or split the slide.",
    "broken-image": "Replace the file with an image that a browser can show.",
    "untypeset-math": "Mend the TeX.",
    "widget-error": "Mend the OJS cell, or the module that it imports.",
    "outside-request": "It fails with no network. Save a copy in the course and use that, or set `online: allow`.",
}


def check_in_browser(course: Course, documents: list[Path]) -> tuple[list[Problem[Place]], str]:
    """The problems, and in words what was looked at."""
    wanted = set(map(course.name, documents))
    problems: list[Problem[Place]] = []
    slides = texts = 0
    with course.lock():
        built = build_site(course)
        with serve(built.site) as address, Browser() as browser:
            for page in built.pages:
                verdict = built.verdicts[page.source]
                if wanted.isdisjoint(verdict.sources) or not page.output.endswith(".html"):
                    continue
                progress(f"Inspecting {page.source}")
                faults, seen = inspect(browser, address + quote(page.output))
                problems += locate(
                    course, verdict.sources, _allowing(faults, page) if verdict.may_be_online else faults
                )
                slides, texts = slides + seen, texts + (not seen)
    return sorted(set(problems)), f"{count(slides, 'slide')} and {count(texts, 'page')} in {browser.name}"


def inspect(browser: Browser, url: str) -> tuple[list[Problem[Clue]], int]:
    """The faults of a page, and how many slides it has."""
    try:
        browser.open(url)
    except CourseError as error:
        return [_fault("widget-error", str(error), "{ojs}")], 0
    script = "return (await import(`data:text/javascript,${encodeURIComponent(arguments[0])}`)).inspect()"
    report = browser.run(script, INSPECTOR.read_text("utf-8"))
    faults = [_fault(**finding) for finding in report["findings"]]
    faults += [
        _fault("outside-request", f"the page asks for {url}", urlsplit(url).netloc) for url in browser.outside_requests
    ]
    # An error in the console is mostly the echo of a fault that has a better place.
    if all(fault.kind == "overflow" for fault in faults):
        faults += [_fault("widget-error", f"the console shows: {error}") for error in browser.errors]
    return faults, report["slides"]


def _allowing(faults: list[Problem[Clue]], page: Page) -> list[Problem[Clue]]:
    """Under `online: allow`, what fails for want of a network is listed, and stops nothing."""
    if not page.remote and all(fault.kind != "outside-request" for fault in faults):
        return faults
    listed = [url for url, *_ in page.remote]
    softened = [
        replace(fault, severity="warning") if fault.kind in NETWORK_FAULTS else fault
        for fault in faults
        if not any(fault.message.endswith(url) for url in listed)
    ]
    return [*needs_network(page), *softened]


def _fault(kind: str, message: str, clue: str = "", under: dict[str, Any] | None = None) -> Problem[Clue]:
    return Problem(Clue(clue, Heading(**under) if under else None), kind, message, REMEDIES[kind])
