"""A document and its includes, as segments. Nothing outside this package reads Markdown."""

import re
from dataclasses import dataclass
from pathlib import Path

from truedeck.documents.blocks import Blocks
from truedeck.documents.includes import Source
from truedeck.documents.lines import split
from truedeck.documents.segments import Context, Metadata, Segment
from truedeck.problems.problem import Span
from truedeck.project.course import Course
from truedeck.project.settings import Settings, settings_for
from truedeck.system.errors import CourseError


@dataclass(frozen=True)
class Document:
    path: Path
    source: Source
    segments: list[Segment]
    settings: Settings


def read_document(course: Course, path: Path) -> Document:
    try:
        source = Source(course, path)
        segments = [*source.faults, *read_segments(source.text)]
    except RecursionError:
        raise CourseError(
            f"{course.name(path)} nests hundreds of levels deep. Flatten its lists and includes.",
            file=course.name(path),
        ) from None
    settings = settings_for(course, path)
    for segment in segments:
        if isinstance(segment, Metadata):
            place = source.place(Span(segment.start, segment.start))
            settings = settings.merged(segment.settings, place.file, place.line)
    return Document(path, source, segments, settings)


def read_segments(text: str) -> list[Segment]:
    references = frozenset(re.findall(r"^[ \t>]*+(\[[^\[\]\n]+\]):", text.lower(), re.MULTILINE))
    return Blocks(text, split(text), Context(references=references)).read()
