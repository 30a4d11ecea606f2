"""A document's text with its includes spliced in, as Quarto does it, and the way back to each file."""

import re
from bisect import bisect_right
from pathlib import Path

from truedeck.documents.file import LIMIT, File, too_large
from truedeck.documents.segments import malformed
from truedeck.problems.problem import Edit, Place, Problem, Span
from truedeck.project.course import Course

INCLUDE = re.compile(r"""^[ \t]*\{\{< *include +(?:"([^"\n]+)"|'([^'\n]+)'|(\S+)) *>\}\}[ \t]*$""", re.MULTILINE)


class Source:
    def __init__(self, course: Course, path: Path) -> None:
        self.files: dict[Path, File] = {}
        self.faults: list[Problem[Span]] = []
        self._course, self._path = course, path
        self._parts: list[str] = []
        self._starts = [0]
        self._origins: list[tuple[File, int]] = []
        self._splice(path.resolve(), ())
        self.text = "".join(self._parts)

    def origin(self, span: Span) -> tuple[File, Span]:
        """The file in which a span starts, and its offsets there."""
        part = bisect_right(self._starts, span.start, hi=len(self._origins)) - 1
        file, origin = self._origins[part]
        shift = origin - self._starts[part]
        return file, Span(span.start + shift, min(span.end + shift, len(file.text)))

    def place(self, span: Span) -> Place:
        file, within = self.origin(span)
        return file.place(within)

    def locate(self, problem: Problem[Span]) -> Problem[Place]:
        fix = Edit(self.place(problem.fix.place), problem.fix.text) if problem.fix else None
        return problem.at(self.place(problem.place), fix)

    def _splice(self, path: Path, within: tuple[Path, ...]) -> None:
        if path not in self.files:
            self.files[path] = File.read(path, self._name(path if within else self._path))
        file, done, within = self.files[path], 0, (*within, path)
        for include in INCLUDE.finditer(file.text):
            name = include[1] or include[2] or include[3]
            # Quarto resolves every include from the page, also one that stands in an included file.
            target = ((self._course.root if name.startswith("/") else self._path.parent) / name.lstrip("/")).resolve()
            self._append(file, done, include.start())
            done = include.end()
            if target in within:
                cycle = " -> ".join(map(self._name, (*within[within.index(target) :], target)))
                complaint = f"these files include each other: {cycle}. Remove one of the includes"
            elif not target.is_file():
                complaint = f"there is no {self._name(target)} to include. Give its path from the page's folder"
            else:
                self._splice(target, within)
                if not self.files[target].text.endswith("\n"):  # Quarto then ends the line itself
                    self._append(file, done, done + 1)
                continue
            self.faults.append(malformed(self._starts[-1], len(include[0]), complaint))
            self._append(file, include.start(), done)
        self._append(file, done, len(file.text))

    def _append(self, file: File, start: int, end: int) -> None:
        self._parts.append(file.text[start:end])
        self._origins.append((file, start))
        self._starts.append(self._starts[-1] + len(self._parts[-1]))
        # Each part counts, so that includes which multiply are refused even if they are empty.
        if self._starts[-1] + 100 * len(self._parts) > LIMIT + 100:
            raise too_large(self._name(self._path), ", with what it includes,")

    def _name(self, path: Path) -> str:
        root = self._course.root
        resolved = root.resolve()
        return self._course.name(root / path.relative_to(resolved) if path.is_relative_to(resolved) else path)
