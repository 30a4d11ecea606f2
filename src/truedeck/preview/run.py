"""`preview`: sketch each save, build it, and tell the open pages how it went."""

import traceback
from contextlib import suppress
from dataclasses import replace

from truedeck.compute.standby import stand_by, standing_by
from truedeck.preview.server import preview_server
from truedeck.preview.showing import Showing
from truedeck.preview.view import News, Status
from truedeck.preview.watch import Watch
from truedeck.preview.widget_errors import module_errors
from truedeck.problems.problem import Place, Problem, ProblemsFound, count_errors
from truedeck.problems.terminal import describe
from truedeck.project.course import Course
from truedeck.project.generated import output_folder
from truedeck.site.pipeline import after_pre_render, render_site
from truedeck.system.console import as_sentence, count, progress
from truedeck.system.errors import TruedeckError


def preview(course: Course, port: int | None) -> None:
    news = News(output_folder(course))
    with preview_server(news, port) as server:
        progress(f"Previewing at http://127.0.0.1:{server.server_port}/ until you press Ctrl-C.")
        try:
            showing = Showing(news, course)
            with Watch(course.root, course.profile, showing.saved) as watch, standing_by():
                for _ in watch.builds():
                    news.tell(status=Status("Building ..."))
                    _build(replace(course), showing, watch)  # afresh, as it remembers its settings
                    with suppress(TruedeckError, OSError):  # which the build has reported
                        stand_by(replace(course))
        except KeyboardInterrupt:
            progress("Stopped the preview.")


def _build(course: Course, showing: Showing, watch: Watch) -> None:
    problems: list[Problem[Place]] = []
    try:
        with course.lock():
            course = after_pre_render(course)
            watch.settle()  # or a command that writes among the sources would start build after build
            built = render_site(course, drafts=True, on_computed=lambda results: showing.computed(course, results))
        problems = [*showing.built(course, built), *module_errors(course), *built.warnings]
    except ProblemsFound as error:
        problems = error.problems
        headline, report = count(count_errors(problems), "problem"), describe(course.root, problems)
    except (TruedeckError, OSError) as error:
        headline, report = "The build failed", str(error)
    except Exception:  # A fault of ours, which the next save may well get past.
        headline, report = "The build failed", traceback.format_exc()
    else:
        report, errors = describe(course.root, problems), count_errors(problems)
        progress(f"{report}\n{as_sentence(built.summary)}.".lstrip())
        headline = count(errors, "problem") if errors else count(len(problems), "warning") if problems else ""
        showing.news.tell(status=Status(headline, report, failed=errors > 0))
        return
    headline += ". The site stays as it was until you save a fix."
    progress(f"{report}\n{headline}")
    showing.stopped(course, problems, Status(headline, report, failed=True))
