"""`preview`: build on every save, and tell the open pages how it went."""

import traceback
from collections.abc import Callable
from dataclasses import replace

from truedeck.preview.server import PreviewServer, Status, preview_server
from truedeck.preview.watch import saves
from truedeck.problems.problem import ProblemsFound, count_errors
from truedeck.problems.terminal import describe
from truedeck.project.course import Course
from truedeck.project.generated import output_folder
from truedeck.site.pipeline import after_pre_render, render_site
from truedeck.system.console import as_sentence, count, progress
from truedeck.system.errors import TruedeckError


def preview(course: Course, port: int | None) -> None:
    with preview_server(output_folder(course), port) as server:
        progress(f"Previewing at http://127.0.0.1:{server.server_port}/ until you press Ctrl-C.")
        try:
            for settle in saves(course.root, course.profile):
                server.status = Status(server.status.site, "Building ...")
                server.status = _build(replace(course), server, settle)  # afresh, as it remembers its settings
        except KeyboardInterrupt:
            progress("Stopped the preview.")


def _build(course: Course, server: PreviewServer, settle: Callable[[], None]) -> Status:
    root, last_site = course.root, server.status.site
    try:
        with course.lock():
            course = after_pre_render(course)
            settle()  # or a command that writes among the sources would start build after build
            built = render_site(course, drafts=True)
        server.site = built.site
    except ProblemsFound as error:
        headline, report = count(count_errors(error.problems), "problem"), describe(root, error.problems)
    except (TruedeckError, OSError) as error:
        headline, report = "The build failed", str(error)
    except Exception:  # A fault of ours, which the next save may well get past.
        headline, report = "The build failed", traceback.format_exc()
    else:
        report = describe(root, built.warnings)
        progress(f"{report}\n{as_sentence(built.summary)}.".lstrip())
        return Status(headline=count(len(built.warnings), "warning") if report else "", report=report)
    headline += ". The site stays as it was until you save a fix."
    progress(f"{report}\n{headline}")
    return Status(last_site, headline, report, failed=True)
