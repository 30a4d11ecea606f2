"""Trace something that was found away from the source back to a line of it."""

import re
from dataclasses import dataclass

from truedeck.documents.file import File
from truedeck.documents.reading import read_file
from truedeck.problems.problem import Place, Problem, Span
from truedeck.project.course import Course


@dataclass(frozen=True)
class Heading:
    """The heading of a slide or section, as the page shows it."""

    id: str = ""
    title: str = ""
    namesakes_before: int = 0


@dataclass(frozen=True)
class Clue:
    """What is known of the place of something that was found in a rendered page."""

    text: str = ""  # that its source holds
    under: Heading | None = None


def locate(course: Course, sources: list[str], problems: list[Problem[Clue]]) -> list[Problem[Place]]:
    """`sources` are a document and its includes."""
    files = [read_file(course.root / name, name) for name in sources] if problems else []
    lines = [(file, line) for file in files for line in re.finditer("^.*", file.text, re.MULTILINE)]
    return [problem.at(_follow(problem.place, lines)) for problem in problems]


def _follow(clue: Clue, lines: list[tuple[File, re.Match[str]]]) -> Place:
    """The first line with its text under its heading. Failing that, the heading or the top."""
    start = _find_heading([line[0] for _, line in lines], clue.under) if clue.under else 0
    for file, line in lines[start:] if clue.text else []:
        if clue.text in line[0]:
            return file.place(Span.of(line.start() + line[0].index(clue.text), clue.text))
    file, line = lines[start]
    return file.place(Span(*line.span()))


def _find_heading(lines: list[str], heading: Heading) -> int:
    def matches(pattern: str) -> list[int]:
        return [index for index, line in enumerate(lines) if re.match(pattern, line)]

    if heading.id and (by_id := matches(rf"#+ .*[{{ ]#{re.escape(heading.id)}[ }}]")):
        return by_id[0]
    words = re.findall(r"\w+", heading.title)
    exact = matches(r"#+ \W*" + r"\W+".join(words) + r"\W*(\{.*)?$")
    candidates = (exact or matches("#+ .*?" + ".*?".join(words))) if words else []
    return candidates[min(heading.namesakes_before, len(candidates) - 1)] if candidates else 0
