"""One file as it was read, and how to change parts of it while every other byte stays."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from truedeck.problems.problem import Edit, Place, Span
from truedeck.system.errors import CourseError, error_at
from truedeck.system.files import rewrite_users_file

LIMIT = 10_000_000
BOM = "\ufeff"


@dataclass(frozen=True, eq=False)
class File:
    path: Path
    name: str
    raw: str
    limit: ClassVar[float] = LIMIT  # bytes

    @classmethod
    def read(cls, path: Path, name: str) -> "File":
        if path.stat().st_size > cls.limit:
            raise too_large(name)
        content = path.read_bytes()
        try:
            raw = content.decode()
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise error_at(name, line, "this is not UTF-8, which Quarto needs. Save it as UTF-8.") from None
        return cls.of(path, name, raw)

    @classmethod
    def of(cls, path: Path, name: str, raw: str) -> "File":
        if "\0" in raw:
            raise CourseError(f"{name} holds zero bytes, as UTF-16 does. Save it as UTF-8.", file=name)
        if re.search(r"\r(?!\n)", raw):
            raise CourseError(
                f"{name} ends lines with CR alone, which Pandoc ignores. Save it with LF or CRLF.", file=name
            )
        return cls(path, name, raw)

    @cached_property
    def text(self) -> str:
        """Without a byte order mark and with LF line ends. Offsets count in this."""
        return self.raw.removeprefix(BOM).replace("\r\n", "\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def place(self, span: Span) -> Place:
        line, column = self.position(span.start)
        end = self._line_starts[line] - 1 if line < len(self._line_starts) else None
        excerpt = self.text[self._line_starts[line - 1] : end]
        return Place(self.name, line, column, *self.position(span.end), excerpt)

    def edited(self, edits: Iterable[Edit[Span]]) -> str:
        raw_starts = [int(self.raw.startswith(BOM)), *(newline.end() for newline in re.finditer("\n", self.raw))]

        def raw_offset(offset: int) -> int:
            line, column = self.position(offset)
            return raw_starts[line - 1] + column - 1

        parts, done = [], 0
        for edit in sorted(edits):
            start = raw_offset(edit.place.start)
            line_end = max(self.raw.rfind("\n", 0, start), self.raw.find("\n"))  # the one before, or else the first
            newline = "\r\n" if self.raw.endswith("\r\n", 0, line_end + 1) else "\n"
            parts += [self.raw[done:start], edit.text.replace("\n", newline)]
            done = raw_offset(edit.place.end)
        return "".join([*parts, self.raw[done:]])

    def rewrite(self, edits: Iterable[Edit[Span]]) -> None:
        content = self.edited(edits).encode()
        if self.path.read_bytes() != self.raw.encode():
            raise CourseError(f"{self.name} was edited after it was read, so it is left alone. Run this again.")
        rewrite_users_file(self.path, content)


def too_large(name: str, extent: str = "") -> CourseError:
    return CourseError(
        f"{name}{extent} is over {LIMIT // 1_000_000} MB, which is too large to check. "
        "Split it, or move embedded images and data into files of their own.",
        file=name,
    )
