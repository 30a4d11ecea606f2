"""What Quarto is given for the student edition: sources without speaker notes, so that none can run or be embedded."""

import hashlib
import json
from contextlib import suppress
from functools import cache

from truedeck.documents.file import File
from truedeck.documents.reading import read_file
from truedeck.documents.speaker_notes import without_notes
from truedeck.project.course import Course
from truedeck.project.generated import FREEZE
from truedeck.project.pages import DOCUMENT_SUFFIXES
from truedeck.system.errors import CourseError

# An include may be HTML too.
CAN_HOLD_NOTES = (*DOCUMENT_SUFFIXES, ".html")


class StudentSources:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.stripped = cache(self._stripped)

    def changes_to(self, names: set[str]) -> tuple[dict[str, bytes], set[str]]:
        """Of a render's files, the new content of some, and those to leave out."""
        stripped = {name: file for name in names if (file := self.stripped(name))}
        made, left_out = {name: file.raw.encode() for name, file in stripped.items()}, set[str]()
        for name in names if self.course.is_student_edition else ():
            folder, found, _ = name.partition("/execute-results/")
            if found and folder.startswith(f"{FREEZE}/"):
                pages = [file for page, file in stripped.items() if folder == f"{FREEZE}/{page.rpartition('.')[0]}"]
                with suppress(ValueError, KeyError, TypeError):  # damage, which Quarto reports
                    made[name], notes = self._frozen(name, pages)
                    figures = (each for each in names if each.startswith(f"{folder}/"))
                    left_out |= {each for each in figures if _is_only_in(notes, made[name], each.removeprefix(folder))}
        return made, left_out

    def _stripped(self, name: str) -> File | None:
        """None if it has no notes, or is not ours to change."""
        if not self.course.is_student_edition or not name.lower().endswith(CAN_HOLD_NOTES) or "_extensions/" in name:
            return None
        try:
            file = read_file(self.course.root / name, name)
            stripped = without_notes(file).file
        except (CourseError, OSError):  # of a page the check reports it, and any other file is audited
            return None
        return None if stripped is file else stripped

    def _frozen(self, name: str, pages: list[File]) -> tuple[bytes, str]:
        """Frozen results hold the page's text, and Quarto uses them only if they have the digest of its source."""
        frozen = json.loads((self.course.root / name).read_bytes())
        markdown = without_notes(File(self.course.root / name, name, frozen["result"]["markdown"]))
        frozen["result"]["markdown"] = markdown.file.raw
        for page in pages:
            if frozen["hash"] == _quartos_digest(read_file(page.path, page.name)):
                frozen["hash"] = _quartos_digest(page)
        return json.dumps(frozen, ensure_ascii=False).encode(), "\n".join(note.text for note in markdown.notes)


def _is_only_in(notes: str, rest: bytes, path: str) -> bool:
    return path in notes and path.encode() not in rest


def _quartos_digest(file: File) -> str:
    return hashlib.md5(file.raw.replace("\r\n", "\n").encode(), usedforsecurity=False).hexdigest()
