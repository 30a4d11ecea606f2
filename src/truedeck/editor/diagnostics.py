"""Problems as an editor shows them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types as lsp

from truedeck.editor.buffers import Buffers
from truedeck.editor.open_course import OpenCourse
from truedeck.problems.problem import Place, Problem
from truedeck.system.files import real_path

SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
FROM_RESULTS = ("stale", "unknown", "false-claim")
OUT_OF_DATE = "out-of-date"


@dataclass(frozen=True)
class Share:
    """What one course has to say of one file."""

    root: Path
    problems: list[Problem[Place]]
    doubt: str


class Diagnostics:
    """Remembers what the editor was told, because a large course has far more to say than a keystroke changes."""

    def __init__(self, buffers: Buffers) -> None:
        self._buffers = buffers
        self._told: dict[Path, object] = {}
        self._uris: dict[Path, set[str]] = {}

    def news(self, courses: Iterable[OpenCourse]) -> Iterator[lsp.PublishDiagnosticsParams]:
        shares: dict[Path, list[Share]] = defaultdict(list, {real: [] for real in self._told})
        for course in courses:
            for real, problems in self._problems(course).items():
                shares[real].append(Share(course.root, problems, course.scripts.doubt))
        for real, said in shares.items():
            buffer = self._buffers.open.get(real)
            if self._told.get(real) == (buffer, said):
                continue
            self._told[real] = buffer, said
            versions = {part.uri: part.version for part in buffer.parts.values()} if buffer else {}
            by_uri: dict[str, list[lsp.Diagnostic]] = {uri: [] for uri in (*self._uris.get(real, ()), *versions)}
            for share in said:
                for problem in sorted(set(share.problems)):
                    uri, diagnostic = self._diagnostic(share, problem)
                    by_uri.setdefault(uri, []).append(diagnostic)
            self._uris[real] = {uri for uri, diagnostics in by_uri.items() if diagnostics}
            # Emptying comes first, in case the editor takes two spellings of a URI for one file.
            for uri in sorted(by_uri, key=lambda uri: bool(by_uri[uri])):
                yield lsp.PublishDiagnosticsParams(uri, by_uri[uri], versions.get(uri))

    def _problems(self, course: OpenCourse) -> dict[Path, list[Problem[Place]]]:
        found: dict[Path, list[Problem[Place]]] = defaultdict(list)
        doubt = course.scripts.doubt
        for failure in course.scripts.failures:
            found[real_path(course.root / failure.place.file)].append(failure)
        for page in course.pages.values():
            for real in page.problems.keys() | (page.versions.keys() & self._buffers.texts.keys()):
                # What was found in an earlier text would be shown in the wrong place.
                if real in self._buffers.texts and page.versions[real] != self._buffers.texts[real]:
                    continue
                found[real] += page.problems.get(real, [])
                if doubt and real in self._buffers.open and (quotes := page.quotes_in(real)):
                    cell, part = next(iter(self._buffers.open[real].parts.items()))
                    top = Place(quotes[0].place.file, end_column=len(part.line(1)) + 1, cell=cell)
                    found[real].append(Problem(top, OUT_OF_DATE, doubt, severity="warning"))
        return found

    def _diagnostic(self, share: Share, problem: Problem[Place]) -> tuple[str, lsp.Diagnostic]:
        buffers, place, message, severity = self._buffers, problem.place, problem.message, SEVERITIES[problem.severity]
        if problem.kind == "error":  # which knows only its line
            place, message = buffers.saved_line(share.root, place), _cause_first(message)
        if place.cell and not buffers.part(share.root / place.file, place.cell):
            message = f"cell {place.cell}, line {place.line}: {message}"
        if share.doubt and problem.kind in FROM_RESULTS:
            message += " (these results are out of date)"
            # Before the first run, no key is known.
            severity = lsp.DiagnosticSeverity.Hint if problem.kind == "unknown" else severity
        elif problem.remedy:
            message += f"\n{problem.remedy}"
        related = None
        if problem.statement:
            line = buffers.location(share.root, buffers.saved_line(share.root, problem.statement))
            related = [lsp.DiagnosticRelatedInformation(line, "recorded here")]
        where = buffers.location(share.root, place)
        shown = lsp.Diagnostic(
            where.range, message, severity, problem.kind, source="truedeck", related_information=related
        )
        return where.uri, shown


def _cause_first(message: str) -> str:
    """A list of problems shows only the first line of each, and a traceback says what happened in its last."""
    return f"{message.splitlines()[-1]}\n\n{message}" if message.startswith(("Traceback", "  File")) else message
