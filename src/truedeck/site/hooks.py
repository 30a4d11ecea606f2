"""The same pipeline around a plain `quarto render`, which calls these before and after it renders."""

import os
from pathlib import Path

from truedeck.check.verdicts import check_all, checked_summary, problems_in
from truedeck.compute.run import compute
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.render.bundle import write_bundle
from truedeck.render.filter_data import FILTER_DATA, filter_data
from truedeck.render.page import output_name, read_page
from truedeck.site.audit import audit
from truedeck.site.downloads import HOME_PAGE, downloads_of
from truedeck.site.home import with_lectures
from truedeck.system.console import count
from truedeck.system.files import write_atomically


def before_render(course: Course) -> tuple[list[Problem[Place]], str]:
    with course.lock():
        results = compute(course).results
        write_bundle(course)
        verdicts = check_all(course, course.documents(), results)
        quotes = [quote for verdict in verdicts.values() for quote in verdict.quotes]
        write_atomically(course.root / FILTER_DATA, filter_data(results, quotes))
    return problems_in(verdicts), checked_summary(verdicts)


def after_render(course: Course) -> tuple[list[Problem[Place]], str]:
    site = course.root / os.environ.get("QUARTO_PROJECT_OUTPUT_DIR", "_site")
    written = {course.root / name for name in os.environ.get("QUARTO_PROJECT_OUTPUT_FILES", "").splitlines()}
    with course.lock():
        outputs = {document: site / output_name(course.name(document)) for document in course.documents()}
        present = {document: output for document, output in outputs.items() if output.exists()}
        pages = [read_page(course.name(document), output.read_bytes()) for document, output in present.items()]
        fresh = [document for document, output in present.items() if output in written]
        verdicts = {
            course.name(each): verdict for each, verdict in check_all(course, fresh, compute(course).results).items()
        }

        for page in pages:
            for name in downloads_of(page) if page.source in verdicts else []:
                (site / name).unlink(missing_ok=True)
        files = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
        if HOME_PAGE in files:
            write_atomically(site / HOME_PAGE, with_lectures((site / HOME_PAGE).read_bytes(), pages, files))

        # After a render of one file, links may lead to pages that are still to come.
        files |= {Path(os.path.relpath(output, site)).as_posix() for output in outputs.values()}
        student = "student" in os.environ.get("QUARTO_PROFILE", "").split(",")
        return audit(course, pages, verdicts, files, student), f"audited {count(len(verdicts), 'page')}"
