"""A document and its includes, as segments. Nothing outside this package reads Markdown."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from truedeck.documents.blocks import Blocks
from truedeck.documents.elsewhere import read_elsewhere
from truedeck.documents.includes import Source
from truedeck.documents.lines import split
from truedeck.documents.names import numbered_names
from truedeck.documents.segments import Context, Metadata, Segment, Text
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
        segments = [*source.faults, *(_lenient_in(source.lenient, each) for each in read_segments(source.text))]
        segments += list(read_elsewhere(course, path, source, segments))
    except RecursionError:
        raise CourseError(
            f"{course.name(path)} nests over a hundred levels deep. Flatten its spans, lists and includes.",
            file=course.name(path),
        ) from None
    settings = settings_for(course, path)
    for segment in segments:
        if isinstance(segment, Metadata):
            place = source.place(Span(segment.start, segment.start))
            settings = settings.merged(segment.entry, place.file, place.line)
    return Document(path, source, segments, replace(settings, literal=(*settings.literal, *numbered_names(segments))))


def _lenient_in(spans: list[Span], segment: Segment) -> Segment:
    if isinstance(segment, Text) and any(start <= segment.start < end for start, end in spans):
        return replace(segment, context=replace(segment.context, lenient=True))
    return segment


def read_segments(text: str) -> list[Segment]:
    references = frozenset(re.findall(r"^[ \t>]*+(\[[^\[\]\n]+\]):", text.lower(), re.MULTILINE))
    return Blocks(text, split(text), Context(references=references)).read()
