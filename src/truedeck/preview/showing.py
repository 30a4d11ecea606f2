"""Keep the view up to date: with a sketch at each save, and with what each stage of a build yields."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Lock

from truedeck.compute.results import Results
from truedeck.preview.sketch.page import Real, sketch, text_of
from truedeck.preview.stale import Stale, stale_in
from truedeck.preview.view import News, Shown, Status
from truedeck.preview.widget_errors import cell_errors
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.render.search import SEARCH_INDEX
from truedeck.site.pipeline import Built
from truedeck.system.console import progress
from truedeck.system.errors import TruedeckError
from truedeck.system.files import digest, file_digest, fingerprint


class Showing:
    """`saved` is called by the watcher's thread, and the rest by the build's."""

    def __init__(self, news: News, course: Course) -> None:
        self.news, self._course, self._results = news, course, Results()
        self._turn = Lock()
        self._given: dict[str, str] = {}  # the text of each page as the running build found it
        self._reals: dict[str, Real] = {}  # by name within the site
        self._sources: dict[str, set[Path]] = {}
        self._digests = _digests_in(news.view.site)

    def saved(self, paths: set[Path]) -> None:
        with self._turn:
            edited = {name: self._shown(real) for name, real in self._reals.items() if self._sources[name] & paths}
            self.news.tell(pages=self.news.view.pages | edited)

    def computed(self, course: Course, results: Results) -> None:
        """Figures and widget data show before the check, whatever it finds. Only those that the site has do."""
        self._results, names = results, {entry.artifact for entry in results.entries()} & self._digests.keys()
        recorded = {name: (course.root / name).read_bytes() for name in names if name}
        digests = {name: digest(content) for name, content in recorded.items()}
        self.news.tell(recorded=recorded, revised=self._revised(digests))
        self._digests |= digests
        self._given = {}
        for source in map(course.name, course.documents()):
            with suppress(TruedeckError, OSError):  # which the check is about to report
                self._given[source] = text_of(course, source)

    def built(self, course: Course, built: Built) -> list[Problem[Place]]:
        """Returns the errors in the pages' OJS cells."""
        reals = {
            page.output: Real(page, built.site, html.read_text("utf-8", "replace"), self._given.get(page.source, ""))
            for page in built.pages
            if (html := built.site / page.output).suffix == ".html" and html.is_file()
        }
        sources = {source: {course.root / name for name in each.sources} for source, each in built.verdicts.items()}
        digests, stale = _digests_in(built.site), self._stale(course, built.warnings)
        with self._turn:
            self._course, self._reals = course, reals
            self._sources = {name: sources.get(real.page.source, set()) for name, real in reals.items()}
            pages = {name: self._shown(real) for name, real in reals.items()}
            self.news.tell(site=built.site, pages=pages, recorded={}, revised=self._revised(digests), stale=stale)
        self._digests = digests
        return [error for real in reals.values() for error in cell_errors(course, real.page.source, real.html)]

    def stopped(self, course: Course, problems: list[Problem[Place]], status: Status) -> None:
        self.news.tell(status=status, stale=self._stale(course, problems))

    def _shown(self, real: Real) -> Shown:
        try:
            text = text_of(self._course, real.page.source)
            if text != real.text and (made := sketch(self._course, self._results, real, text)):
                return Shown(made.html, _edition(made.text))
        except (TruedeckError, OSError):  # which the build will report
            pass
        except Exception as error:  # Pandoc refuses half-typed YAML, say. The real build has the last word.
            progress(f"The edit of {real.page.source} could not be sketched: {error}")
        return Shown(real.html, _edition(real.text))

    def _revised(self, digests: dict[str, str]) -> dict[str, str]:
        return self.news.view.revised | dict(digests.items() - self._digests.items())

    def _stale(self, course: Course, problems: list[Problem[Place]]) -> dict[str, list[Stale]]:
        files = {course.root / problem.place.file for problem in problems}
        including = {course.root / self._reals[name].page.source for name, own in self._sources.items() if own & files}
        stale = {}
        for source in self._given:
            with suppress(TruedeckError, OSError):  # saved again meanwhile
                if course.root / source in files | including:
                    stale[source] = stale_in(course, course.root / source, self._results)
        return stale


def _edition(text: str) -> str:
    return fingerprint(text.split())


def _digests_in(site: Path) -> dict[str, str]:
    """Of the files that a page may have loaded."""
    paths = (Path(parent, name) for parent, _, names in os.walk(site) for name in names if not name.endswith(".html"))
    digests = {path.relative_to(site).as_posix(): file_digest(path) or "" for path in paths}
    return {name: each for name, each in digests.items() if name != SEARCH_INDEX}
