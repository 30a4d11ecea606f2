"""The pipeline: compute, check, render, audit, publish."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from truedeck.check.verdicts import check_all, checked_summary, problems_in
from truedeck.compute.run import compute
from truedeck.problems.problem import Place, Problem, ProblemsFound, count_errors
from truedeck.project.course import Course
from truedeck.render.bundle import write_bundle
from truedeck.render.extension import refresh_extension
from truedeck.render.inputs import Inputs, Snapshot
from truedeck.render.jobs import render_pages
from truedeck.render.page import Page
from truedeck.render.store import Product, Store
from truedeck.site.assemble import assemble
from truedeck.site.audit import audit
from truedeck.site.downloads import stored_downloads
from truedeck.site.swap import publish
from truedeck.system.console import count
from truedeck.system.errors import CourseError

Exporter = Callable[[Course, str | None, Store, list[Inputs], list[Product], Product], list[Product]]


@dataclass(frozen=True)
class Built:
    site: Path
    pages: list[Page]
    sources: dict[str, list[str]]  # of each page: itself and what it includes
    warnings: list[Problem[Place]]
    summary: str


def build_site(
    course: Course, profile: str | None = None, force: bool = False, export: Exporter | None = None
) -> Built:
    site = course.root / (f"_site-{profile}" if profile else "_site")
    with course.lock():
        refresh_extension(course)
        computed = compute(course, force)
        write_bundle(course)
        snapshot = Snapshot(course)
        if not snapshot.pages:
            raise CourseError("The course has no pages. Add an index.qmd, or mend `project: render` in _quarto.yml.")

        checked = check_all(course, course.documents(), computed.results, force)
        warnings = problems_in(checked)
        _stop_at_errors(warnings, f"{checked_summary(checked)}, and left {site.name}/ as it was")
        verdicts = {course.name(document): verdict for document, verdict in checked.items()}

        store = Store(course.cache / site.name)
        inputs = [snapshot.inputs(page, verdict, computed.results) for page, verdict in verdicts.items()]
        rendered, renders = render_pages(course, profile, store, inputs, force)
        pages = [Page(**product.facts) for product in rendered]

        downloads = stored_downloads(store, rendered)
        whole = assemble(store, rendered, downloads)
        faults = audit(course, pages, verdicts, whole.files, student=profile == "student")
        _stop_at_errors(faults, f"audited {count(len(pages), 'page')}, and left {site.name}/ as it was")

        done = f"ran {count(len(computed.ran), 'script')}, rendered {count(renders, 'page')}"
        if export:
            had = len(downloads)
            downloads = export(course, profile, store, inputs, rendered, whole)
            whole = assemble(store, rendered, downloads)
            done += f", exported {count(len(downloads) - had, 'file')}"

        publish(store, whole.files, site)
        store.keep_only([*rendered, *downloads, whole])
    sources = {page: verdict.sources for page, verdict in verdicts.items()}
    return Built(site, pages, sources, warnings, f"{site.name}/ is up to date: {done}; {checked_summary(checked)}")


def _stop_at_errors(problems: list[Problem[Place]], summary: str) -> None:
    if count_errors(problems):
        raise ProblemsFound(problems, summary)
