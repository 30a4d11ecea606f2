"""Lines that remember where they stand, also once the margin of a list or a quotation is taken off."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from truedeck.documents.patterns import ENVIRONMENT

CODE_SPAN = re.compile(r"(?<!`)(`++).+?(?<!`)\1(?!`)|\\\W")
UNBROKEN = re.compile(rf"<!--|<(?i:script|style|pre)\b|{ENVIRONMENT}")


class Line(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def blank(self) -> bool:
        return not self.text.strip(" \t")

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip(" \t"))].expandtabs(4))

    def cut(self, start: int, end: int | None = None) -> "Line":
        return Line(self.start + min(start, len(self.text)), self.text[start:end])

    def stripped(self) -> "Line":
        text = self.text.lstrip()
        return Line(self.end - len(text), text.rstrip()) if text else self.cut(1, 1)

    def dedented(self, columns: int) -> "Line":
        count = width = 0
        while width < columns and self.text[count : count + 1] in (" ", "\t"):
            width += 1 if self.text[count] == " " else 4 - width % 4
            count += 1
        return self.cut(count)


def closer_of(opening: str) -> str:
    """What ends something that `UNBROKEN` found."""
    if opening.startswith("\\"):
        return opening.replace("begin", "end", 1)
    return "-->" if opening == "<!--" else f"</{opening[1:].lower()}>"


def split(text: str, start: int = 0) -> list[Line]:
    return [Line(start + line.start(), line[0]) for line in re.finditer("^.*", text, re.MULTILINE)]


def join(lines: Sequence[Line]) -> Line:
    """The lines as one text, with spaces in place of their margins, so that offsets hold."""
    parts, end = [lines[0].text], lines[0].end
    for line in lines[1:]:
        parts.append("\n".ljust(line.start - end) + line.text)
        end = line.end
    return Line(lines[0].start, "".join(parts))


class Lines(list[Line]):
    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__(lines)
        self._searched: dict[str, tuple[int, int]] = {}

    def text(self, index: int) -> str:
        return self[index].text if index < len(self) else ""

    def find(self, pattern: str, start: int) -> int | None:
        """The first line from `start` that holds the pattern. It remembers, so that unclosed things stay cheap."""
        since, found = self._searched.get(pattern, (0, -1))
        if not since <= start <= found:
            search = re.compile(pattern, re.IGNORECASE).search
            found = next((index for index in range(start, len(self)) if search(self[index].text)), len(self))
            self._searched[pattern] = start, found
        return found if found < len(self) else None

    def after(self, index: int) -> int:
        """The next line, or the one after a comment, script or environment that opens here: nothing breaks those."""
        rest = self[index].text
        while "<" in rest or "\\begin" in rest:
            rest, position = CODE_SPAN.sub("", rest), 0
            while opening := UNBROKEN.search(rest, position):
                closer = re.escape(closer_of(opening[0]))
                if not (closing := re.compile(closer, re.IGNORECASE).search(rest, opening.end())):
                    break
                position = closing.end()
            if not opening or (last := self.find(closer, index + 1)) is None:
                break
            index, rest = last, re.split(closer, self[last].text, maxsplit=1, flags=re.IGNORECASE)[1]
        return index + 1


def lead_of(line: Line, opening: int, text: Line) -> str:
    """What stands from an equals sign just before the mark that opens at `opening` to the mark's text."""
    before = line.text[max(opening - 4, 0) : opening]
    equals = re.search(r"(?<![<>!=:])= {0,2}$", before)
    return equals[0] + line.text[opening : text.start - line.start] if equals else ""
