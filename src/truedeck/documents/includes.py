"""A document's text with its includes spliced in, as Quarto does it, and the way back to each file."""

import os
import re
from bisect import bisect_right
from pathlib import Path

from truedeck.documents.file import LIMIT, File, too_large
from truedeck.documents.lines import Line
from truedeck.documents.reading import read_file
from truedeck.documents.segments import malformed
from truedeck.problems.problem import Edit, Place, Problem, Span
from truedeck.project.course import Course
from truedeck.system.files import real_path

INCLUDE = re.compile(
    r"""^[ \t]*+\{\{< *+include ++(?:"([^"\n]+)"|'([^'\n]+)'|((?:(?!>\}\})\S)++))"""
    r"""(?P<rest>(?:(?!>\}\}).)*+)>\}\}[ \t]*$""",
    re.MULTILINE,
)


class Source:
    def __init__(self, course: Course, path: Path) -> None:
        self.files: dict[Path, File] = {}  # by where each really is, so that it is edited once
        self.paths: list[Path] = []  # as they are named, because a link can be pointed elsewhere
        self.lenient: list[Span] = []  # what an include with further arguments brought in
        self.faults: list[Problem[Span]] = []
        self._course, self._path = course, path
        self._parts: list[str] = []
        self._starts = [0]
        self._origins: list[tuple[File, int]] = []
        self._splice(path, ())
        self.text = "".join(self._parts)

    @property
    def with_attached(self) -> str:
        return "".join(self._parts)

    def attach(self, path: Path, is_source: bool = True) -> Line:
        """Give a file that is not spliced in offsets of its own, beyond those of the text."""
        file, start = self._read(path, is_source), self._starts[-1]
        self._append(file, 0, len(file.text))
        self._parts.append("\n")  # so that the end of a file is not the start of the next
        self._origins.append((file, len(file.text)))
        self._starts.append(self._starts[-1] + 1)
        return Line(start, file.text)

    def find(self, name: str, folder: Path) -> Path:
        return Path(os.path.normpath((self._course.root if name.startswith("/") else folder) / name.lstrip("/")))

    def at(self, span: Span) -> str:
        return (self.text if span.end <= len(self.text) else self.with_attached)[slice(*span)]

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

    def _read(self, path: Path, is_source: bool = True) -> File:
        if (real := real_path(path)) not in self.files:
            self.files[real] = read_file(path, self._name(path), self._course.unsaved.get(real))
        if is_source and path not in self.paths:
            self.paths.append(path)
        return self.files[real]

    def _splice(self, path: Path, within: tuple[Path, ...]) -> File:
        file, done, within = self._read(path), 0, (*within, real_path(path))
        for include in INCLUDE.finditer(file.text):
            # Quarto resolves every include from the page, also one that stands in an included file.
            target = self.find(include[1] or include[2] or include[3], self._path.parent)
            self._append(file, done, include.start())
            done, start = include.end(), self._starts[-1]
            if real_path(target) in within:
                cycle = " -> ".join(map(self._name, (*within[within.index(real_path(target)) :], target)))
                complaint = f"these files include each other: {cycle}. Remove one of the includes"
            elif not _is_file(target):
                complaint = f"there is no {self._name(target)} to include. Give its path from the page's folder"
            else:
                if not self._splice(target, within).text.endswith("\n"):  # Quarto then ends the line itself
                    self._append(file, done, done + 1)
                self.lenient += [Span(start, self._starts[-1])] if include["rest"].strip() else []
                continue
            self.faults.append(malformed(start, len(include[0]), complaint))
            self._append(file, include.start(), done)
        self._append(file, done, len(file.text))
        return file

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


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - which, unlike pathlib, takes a name that is too long
