"""The last look before a site is published: does each page hold what was checked, and nothing broken?"""

import posixpath
import re
from collections.abc import Container, Iterator
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from truedeck.check.verdicts import Verdict
from truedeck.documents.clues import Clue, Heading, locate
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.project.yaml_files import setting
from truedeck.render.page import Page


def audit(
    course: Course, pages: list[Page], verdicts: dict[str, Verdict], files: Container[str]
) -> list[Problem[Place]]:
    """Audit the pages that have a verdict. The others are there for links to land on."""
    ids = {page.output: set(page.ids) for page in pages}
    site = course.config.get(course.type)
    base = str(setting(site, "site-path") or urlsplit(str(setting(site, "site-url") or "")).path).strip("/")
    problems = []
    for page in pages:
        if verdict := verdicts.get(page.source):
            broken = [*_leftovers(page), *_references(page, files, ids, base)]
            found = [
                *_marks(page, verdict),
                *(map(_warning, broken) if verdict.is_lenient else broken),
                *([] if verdict.may_be_online else _remote(page)),
                *_formulas(page),
                *_unconfirmed(page),
            ]
            found = list(map(_warning, found)) if verdict.held_back else found
            if course.is_student_edition and page.has_speaker_notes:
                found.append(
                    _problem("notes", "speaker notes reached the student edition", "Write them in a `::: notes` block.")
                )
            problems += locate(course, verdict.sources, found)
    return sorted(set(problems))


def needs_network(page: Page) -> list[Problem[Clue]]:
    """The slides and sections that `online: allow` lets load from other hosts."""
    remedy = "These will be missing with no network. Save a copy in the course of any that must not be."
    return [
        Problem(
            Clue(url, Heading(id, title)),
            "online",
            f"{f'“{title}”' if title else 'the page'} loads {url}",
            remedy,
            "warning",
        )
        for url, id, title in page.remote
    ]


def _marks(page: Page, verdict: Verdict) -> Iterator[Problem[Clue]]:
    def identity(kind: str, key: str, text: str) -> tuple[str, str]:
        # Digits alone, because Pandoc has resolved escapes, quotes and dashes by now.
        return key, re.sub(r"\D", "", text) if kind in ("pin", "math") else kind

    if page.marks is None:
        yield _problem(
            "",
            "truedeck's filters did not run on this page",
            "Put `filters: [truedeck]` back in _quarto.yml, or run `truedeck adopt . --write`.",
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


def _leftovers(page: Page) -> Iterator[Problem[Clue]]:
    for placeholder in page.placeholders:
        name = re.sub(r"^\?(\w+:)?", "", placeholder)
        remedy = "Mend the reference, shortcode or mark that was left unresolved."
        yield _problem(name, f"the page shows `{placeholder}`", remedy)


def _remote(page: Page) -> Iterator[Problem[Clue]]:
    remedy = (
        "Save a copy in the course and use that. Or let the page need a network: set `online: allow` under `truedeck:`."
    )
    for url, id, title in page.remote:
        yield Problem(
            Clue(url, Heading(id, title)), "audit", f"the page loads {url}, which fails with no network", remedy
        )


def _formulas(page: Page) -> Iterator[Problem[Clue]]:
    for tex, error in page.bad_formulas:
        lines = [line.strip() for line in re.sub(r"\\(?:tag|qquad)\W.*$", "", tex).splitlines() if line.strip()]
        command = re.search(r"\\[a-zA-Z]+", error)
        clue = command[0] if command and "Undefined" in error else max(lines, key=len, default="")
        yield Problem(
            Clue(clue), "untypeset-math", f"this formula cannot be typeset: {error}", "Mend the TeX.", "warning"
        )


def _unconfirmed(page: Page) -> Iterator[Problem[Clue]]:
    if page.is_unconfirmed:
        message = "the output of the cells is from an earlier run, which cannot be compared with what they record now"
        remedy = (
            "Have them run again: delete the page's folder in _freeze/, turn off `cache`, or run and save the notebook."
        )
        yield Problem(Clue("truedeck"), "unconfirmed", message, remedy, "warning")


def _references(page: Page, files: Container[str], ids: dict[str, set[str]], base: str) -> Iterator[Problem[Clue]]:
    """`base` is the site's path on its host, from which the links of a 404 page start."""
    for url in [*page.loads, *page.links]:
        parts = urlsplit(url.replace("[", "%5B"))  # a bracket makes it look for an IPv6 address
        if parts.scheme or parts.netloc:
            continue
        path, anchor = unquote(parts.path), unquote(parts.fragment).lstrip("/")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page.output), path)) if path else page.output
        if page.output == "404.html" and path.startswith("/"):
            target = posixpath.relpath(path, f"/{base}")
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


def _warning(problem: Problem[Clue]) -> Problem[Clue]:
    return replace(problem, severity="warning")
