"""The last look before a site is published: does each page hold what was checked, and nothing broken?"""

import posixpath
import re
from collections.abc import Container, Iterator
from urllib.parse import unquote, urlsplit

from truedeck.check.verdicts import Verdict
from truedeck.documents.clues import Clue, locate
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.render.page import Page


def audit(
    course: Course, pages: list[Page], verdicts: dict[str, Verdict], files: Container[str], student: bool
) -> list[Problem[Place]]:
    """Audit the pages that have a verdict. The others are there for links to land on."""
    ids = {page.output: set(page.ids) for page in pages}
    problems = []
    for page in pages:
        if verdict := verdicts.get(page.source):
            found = [*_marks(page, verdict), *_leftovers(page, student), *_references(page, files, ids)]
            problems += locate(course, verdict.sources, found)
    return sorted(set(problems))


def _marks(page: Page, verdict: Verdict) -> Iterator[Problem[Clue]]:
    def identity(kind: str, key: str, text: str) -> tuple[str, str]:
        # Digits alone, because Pandoc has resolved escapes, quotes and dashes by now.
        return key, re.sub(r"\D", "", text) if kind in ("pin", "math") else kind

    if page.marks is None:
        yield _problem(
            "", "truedeck's filters did not run on this page", "Put `filters: [truedeck]` back in _quarto.yml."
        )
        return
    checked = {identity(*quote) for quote in verdict.quotes}
    for kind, key, text, arrived in page.marks:
        if identity(kind, key, text) not in checked:
            remedy = "Write the mark in the document itself, not in code that prints it."
            yield _problem(key, f"the page has a mark of `{key}` that was never checked", remedy)
        elif not arrived:
            remedy = "Move the mark into ordinary text, or remove the filter that changes it."
            yield _problem(key, f"the mark of `{key}` did not reach the page as it was typed", remedy)


def _leftovers(page: Page, student: bool) -> Iterator[Problem[Clue]]:
    for placeholder in page.placeholders:
        name = re.sub(r"^\?(\w+:)?", "", placeholder)
        yield _problem(
            name, f"the page shows `{placeholder}`", "Mend the reference, shortcode or mark that was left unresolved."
        )
    if student and page.has_speaker_notes:
        yield _problem("notes", "speaker notes reached the student edition", "Write them in a `::: notes` block.")


def _references(page: Page, files: Container[str], ids: dict[str, set[str]]) -> Iterator[Problem[Clue]]:
    for url in [*page.loads, *page.links]:
        parts = urlsplit(url.replace("[", "%5B"))  # a bracket makes it look for an IPv6 address
        if parts.scheme or parts.netloc:
            if url in page.loads:
                yield _problem(
                    url,
                    f"the page loads {url}, which fails with no network",
                    "Save a copy in the course and use that.",
                )
            continue
        path, anchor = unquote(parts.path), unquote(parts.fragment).lstrip("/")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page.output), path)) if path else page.output
        if target not in files:
            target = posixpath.normpath(f"{target}/index.html")
        if target not in files:
            name = posixpath.basename(path).removesuffix(".html")
            yield _problem(name, f"{path} is not in the site", "Correct the path, or add the file.")
        elif anchor and target in ids and anchor not in ids[target] and not re.fullmatch(r"[\d/]+|top", anchor):
            if anchor.startswith("ref-"):
                yield _problem(
                    f"@{anchor[4:]}", f"the bibliography has no `{anchor[4:]}`", "Correct the citation, or add it."
                )
            else:
                yield _problem(
                    f"#{anchor}", f"{target} has no heading or label `#{anchor}`", "Correct the link, or add the id."
                )


def _problem(clue: str, message: str, remedy: str) -> Problem[Clue]:
    return Problem(Clue(clue), "audit", message, remedy)
