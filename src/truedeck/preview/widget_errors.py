"""Syntax errors in widgets, which Quarto passes over and a browser reports without a place."""

import re
import subprocess
from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser

from truedeck.documents.includes import Source
from truedeck.problems.problem import Place, Problem, Span
from truedeck.project.course import Course
from truedeck.system import toolchain
from truedeck.system.files import walk

KIND = "syntax error"
MODULES = "widgets"
BROKEN_CELL = "quarto-ojs-syntax-error"
ESBUILD_SAYS = re.compile(r"\[ERROR\] (.*)\n\n +<stdin>:(\d+):(\d+):")
QUARTO_SAYS = re.compile(r"OJS Syntax Error \(.*?\)\s*(.*)")
CELL_HEAD = re.compile(r".*\n(?://\|.*\n)*")


def module_errors(course: Course) -> Iterator[Problem[Place]]:
    for path in walk(course.root / MODULES):
        if path.suffix in (".js", ".mjs") and (error := _first_error(code := path.read_bytes())):
            message, line, offset = error
            excerpt = [*code.splitlines(), b""][line - 1]
            column = len(excerpt[:offset].decode(errors="replace")) + 1
            place = Place(course.name(path), line, column, line, column, excerpt.decode(errors="replace"))
            yield Problem(place, KIND, message)


@lru_cache(256)
def _first_error(code: bytes) -> tuple[str, int, int] | None:
    command = [str(toolchain.quarto().program("esbuild")), "--format=esm", "--log-level=error", "--color=false"]
    said = subprocess.run(command, input=code, capture_output=True).stderr.decode(errors="replace")
    return (found[1], int(found[2]), int(found[3])) if (found := ESBUILD_SAYS.search(said)) else None


def cell_errors(course: Course, source: str, html: str) -> Iterator[Problem[Place]]:
    """Quarto shows such a cell in the page, with the offset of the error in its code."""
    for cell in LexborHTMLParser(html).css(f".{BROKEN_CELL}") if BROKEN_CELL in html else []:
        listing, said = cell.css_first("[data-syntax-error-position]"), QUARTO_SAYS.search(cell.text())
        if not listing or not said:
            continue
        code, document = listing.text(), Source(course, course.root / source)
        head, start = CELL_HEAD.match(code), document.text.find(code)
        if head and start >= 0:  # or else it has been edited since, and the next build will tell
            start += head.end() + int(listing.attributes["data-syntax-error-position"] or 0)
            yield Problem(document.place(Span(start, start)), KIND, said[1])
