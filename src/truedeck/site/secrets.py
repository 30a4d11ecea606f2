"""What a student edition must not hold, and what it may."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from truedeck.check.verdicts import Verdict
from truedeck.compute.results import Results
from truedeck.documents.reading import read_file
from truedeck.documents.speaker_notes import Note, without_notes
from truedeck.problems.problem import Place
from truedeck.project.course import Course
from truedeck.project.generated import source_files

# Besides the documents, these put words on a page: settings, references, code, styles and drawings.
SPEAKS = (".yml", ".yaml", ".bib", ".csl", ".py", ".r", ".js", ".mjs", ".ojs", ".lua", ".css", ".scss", ".svg")


@dataclass(frozen=True)
class Secrets:
    notes: dict[str, list[Note]]  # of each page, with those of its includes
    public: list[str]  # all that the author wrote for students to see


def secrets_of(course: Course, verdicts: dict[str, Verdict], results: Results) -> Secrets:
    notes: dict[str, list[Note]] = {}
    public: set[str] = set()
    for page, verdict in verdicts.items():
        sources = {name: without_notes(read_file(course.root / name, name)) for name in verdict.sources}
        notes[page] = []
        shown, hidden = "", ""
        # In the order in which they are included, so that each comes after the file that names it.
        for name, source in sources.items():
            notes[page] += source.notes
            if is_named_in([hidden], name) and not is_named_in([shown], name):
                notes[page].append(Note(Place.of_line(name), source.file.text))
                hidden += source.file.text
            else:
                public.add(source.file.text)
                shown += source.file.text
            hidden += "\n".join(note.text for note in source.notes)
    others = [path for path in source_files(course) if path.suffix.lower() in SPEAKS and path.is_file()]
    others += [course.root / entry.artifact for entry in results.entries() if entry.artifact]
    public |= {path.read_text("utf-8", "replace") for path in others} | {str(each.value) for each in results.entries()}
    return Secrets(notes, sorted(public))


def is_named_in(texts: Iterable[str], file: str) -> bool:
    name = re.compile(rf"(?<![\w.-]){re.escape(posixpath.basename(file))}(?!\w)")
    return any(name.search(text) or ("%" in text and name.search(unquote(text))) for text in texts)
