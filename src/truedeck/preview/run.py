"""`preview`: build on every save, and tell the open pages how it went."""

import traceback
from pathlib import Path

from truedeck.preview.server import Status, preview_server
from truedeck.preview.watch import saves
from truedeck.problems.problem import ProblemsFound, count_errors
from truedeck.problems.terminal import describe
from truedeck.project.course import Course
from truedeck.site.pipeline import build_site
from truedeck.system.console import count, progress
from truedeck.system.errors import TruedeckError


def preview(course: Course, port: int | None) -> None:
    with preview_server(course.root / "_site", port) as server:
        progress(f"Previewing at http://127.0.0.1:{server.server_port}/ until you press Ctrl-C.")
        try:
            for _ in saves(course.root):
                server.status = Status(server.status.site, "Building ...")
                server.status = _build(course.root, server.status.site)
        except KeyboardInterrupt:
            progress("Stopped the preview.")


def _build(root: Path, last_site: str) -> Status:
    course = Course(root)  # a new one, because a Course remembers its settings
    try:
        built = build_site(course, None)
    except ProblemsFound as error:
        headline, report = count(count_errors(error.problems), "problem"), describe(root, error.problems)
    except (TruedeckError, OSError) as error:
        headline, report = "The build failed", str(error)
    except Exception:  # A fault of ours, which the next save may well get past.
        headline, report = "The build failed", traceback.format_exc()
    else:
        report = describe(root, built.warnings)
        progress(f"{report}\n{built.summary[0].upper()}{built.summary[1:]}.".lstrip())
        return Status(headline=count(len(built.warnings), "warning") if report else "", report=report)
    headline += ". The site stays as it was until you save a fix."
    progress(f"{report}\n{headline}")
    return Status(last_site, headline, report, failed=True)
