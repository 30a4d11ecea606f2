"""The pipeline's stages round a plain `quarto render`, which calls these before and after it renders."""

import os
from dataclasses import replace
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from truedeck.compute.r.installation import lend_to_quarto
from truedeck.compute.run import compute
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.project.generated import output_folder, owns_output_folder
from truedeck.render import second_run
from truedeck.render.filter_data import FILTER_DATA, filter_data
from truedeck.render.outputs import default_output, read_outputs, source_of
from truedeck.render.page import Page, read_page
from truedeck.render.search import SEARCH_INDEX
from truedeck.site import stages
from truedeck.site.downloads import downloads_of
from truedeck.site.home import linked_up
from truedeck.system.files import walk, write_atomically


def before_render(course: Course) -> tuple[list[Problem[Place]], str]:
    with course.lock():
        computed = stages.prepare(course)
        checked = stages.check(course, computed)
        quotes = [quote for verdict in checked.verdicts.values() for quote in verdict.quotes]
        write_atomically(course.root / FILTER_DATA, filter_data(computed.results, quotes))
        second_run.listen(course.root)
        if any("r" in run.languages for run in computed.results.pages.values()):
            lend_to_quarto(course)
    return checked.warnings, checked.summary


def after_render(course: Course) -> tuple[list[Problem[Place]], str]:
    site = course.root / os.environ.get("QUARTO_PROJECT_OUTPUT_DIR", output_folder(course))
    # A large project has Quarto list them in a file, as a variable has room for only so many.
    listing = os.environ.get("QUARTO_USE_FILE_FOR_PROJECT_OUTPUT_FILES")
    names = Path(listing).read_text("utf-8") if listing else os.environ.get("QUARTO_PROJECT_OUTPUT_FILES", "")
    written = [course.root / name for name in names.splitlines()]
    with course.lock():
        computed = compute(course)
        verdicts = stages.check(course, computed).verdicts
        shown = [page for page, verdict in verdicts.items() if not verdict.held_back]
        if os.environ.get("QUARTO_PROJECT_RENDER_ALL"):
            _empty_drafts(written, verdicts.keys() - shown)

        present = {path.relative_to(site).as_posix(): path for path in walk(site)}
        fresh = {name: path.read_bytes() for name, path in present.items() if path in written or name == SEARCH_INDEX}
        mended, pages = read_outputs(course, shown, fresh)
        audited = {page.source: verdicts[page.source] for page in pages}
        for name in {name for page in pages for name in downloads_of(page)} & present.keys():
            present.pop(name).unlink()
        pages += _earlier_pages(site, [page for page in shown if page not in audited])
        mended |= linked_up(pages, present, lambda name: present[name].read_bytes())
        for name, content in mended.items():
            write_atomically(site / name, content)

        if course.is_student_edition:
            edition = _put_there_by_quarto(course, site, written)
            leaks = stages.leaks_in(course, computed, verdicts, edition, lambda name: (site / name).read_bytes())
            for name in {leak.file for leak in leaks} | {page.output for page in pages if page.has_speaker_notes}:
                if name in edition:
                    (site / name).unlink()
            stages.stop_at_leaks(leaks, ", and removed the files that hold them")

        runs = {page: run for page, run in computed.results.pages.items() if page in audited}
        unconfirmed = second_run.compare(course, course.root, runs)
        pages = [replace(page, is_unconfirmed=page.source in unconfirmed) for page in pages]
        # After a render of one file, links may lead to pages that are still to come.
        return stages.audited(course, pages, audited, {*present, *map(default_output, verdicts)})


def _put_there_by_quarto(course: Course, site: Path, written: list[Path]) -> set[str]:
    """The output folder may be the course itself, or hold other files of the owner's, which are never removed."""
    beside = [path.with_name(f"{path.stem}_files") for path in written]
    found = {*written, *(path for folder in beside for path in folder.rglob("*"))}
    if not course.root.resolve().is_relative_to(site.resolve()):
        is_quartos = owns_output_folder(course)
        found |= {path for path in site.rglob("*") if is_quartos or (course.root / path.relative_to(site)).is_file()}
    return {path.relative_to(site).as_posix() for path in found if path.is_file() and path.is_relative_to(site)}


def _empty_drafts(written: list[Path], held_back: set[str]) -> None:
    """Quarto does this to a draft itself, unless it is a deck."""
    for path in written:
        if held_back and path.suffix == ".html" and path.is_file() and source_of(path.read_bytes()) in held_back:
            write_atomically(path, b"")


def _earlier_pages(site: Path, sources: list[str]) -> list[Page]:
    outputs = {source: site / default_output(source) for source in sources}
    return [
        read_page(source, default_output(source), LexborHTMLParser(path.read_bytes()), [])
        for source, path in outputs.items()
        if path.is_file()
    ]
