"""What a page shows that stands in other files: its settings, and the files that settings include."""

from collections.abc import Iterator
from pathlib import Path

from truedeck.documents.blocks import Blocks
from truedeck.documents.includes import Source
from truedeck.documents.inline import read_html
from truedeck.documents.lines import Line, split
from truedeck.documents.metadata import read_yaml
from truedeck.documents.reading import front_matter
from truedeck.documents.segments import Context, Included, Metadata, Segment
from truedeck.problems.problem import Problem, Span
from truedeck.project.course import Course
from truedeck.project.yaml_files import metadata_files
from truedeck.system.errors import CourseError

# Such text is shared by many pages, and is mostly the names and numbers of a course.
CONTEXT = Context(lenient=True)


def read_elsewhere(course: Course, path: Path, source: Source, own: list[Segment]) -> Iterator[Segment]:
    yield from _included(source, path.parent, own)
    files = [course.root / name for name, _ in course.settings_chain(path)]
    drawn_in = [path.parent / name for name in metadata_files(front_matter(next(iter(source.files.values()))))]
    for file in filter(Path.is_file, [*files, *drawn_in]):
        found = _settings(source.attach(file, is_source=file in drawn_in))
        yield from (*found, *_included(source, file.parent, found))
    if "{{< var" in source.text and (variables := course.root / "_variables.yml").is_file():
        yield from _settings(source.attach(variables))


def _settings(text: Line) -> list[Segment]:
    found = read_yaml(split(text.text, text.start), CONTEXT) or []
    return [segment for segment in found if not isinstance(segment, Metadata)]


def _included(source: Source, folder: Path, segments: list[Segment]) -> Iterator[Segment]:
    for include in (segment for segment in segments if isinstance(segment, Included)):
        try:
            text = source.attach(source.find(include.name, folder))
        except (OSError, ValueError, CourseError) as error:
            # Only Quarto knows whether it needs the file: the setting may be for another format.
            message = f"{include.name} was not checked: {getattr(error, 'strerror', error)}"
            yield Problem(Span.of(include.start, include.name), "malformed", message, severity="warning")
            continue
        if include.is_markdown:
            yield from Blocks(source.with_attached, split(text.text, text.start), CONTEXT).read()
        else:
            yield from read_html(text, CONTEXT)
