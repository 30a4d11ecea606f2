"""Which files of a course are computations."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from truedeck.compute.computation import Computation
from truedeck.compute.languages import LANGUAGES
from truedeck.compute.surroundings import TRUEDECK
from truedeck.project.course import Course
from truedeck.project.pages import is_document
from truedeck.project.yaml_files import setting
from truedeck.system.files import file_digest, fingerprint, read_sealed, write_sealed

READERS = ("compute/discovery.py", "compute/languages.py", "documents/page_code.py", "documents/notebook.py")


def computations_in(course: Course, files: Iterable[Path], may_write: bool) -> list[Computation]:
    """A document is read only if it has changed since it was last asked about."""
    index, readers = course.cache / "computations.json", [file_digest(TRUEDECK / name) for name in READERS]
    known, found = read_sealed(index) or {}, list[Computation]()
    listed = dict(known)
    for path in files:
        if not is_document(path):
            found += _of_script(course, path)
            continue
        name, context = course.name(path), fingerprint(readers, repr(course.settings_chain(path)))
        earlier = known.get(name, {"context": "", "read": {}})
        read = _digests(course, [name, *earlier["read"]])
        if (earlier["context"], earlier["read"]) != (context, read):
            listed[name] = {"context": context, **_of_document(course, path, read)}
        found += map(Computation.from_json, listed[name]["computations"])
    if may_write and listed != known:
        write_sealed(index, {name: each for name, each in listed.items() if (course.root / name).exists()})
    return found


def _digests(course: Course, names: list[str]) -> dict[str, str | None]:
    return {name: file_digest(course.root / name) for name in dict.fromkeys(names)}


def _of_script(course: Course, path: Path) -> Iterator[Computation]:
    for name, language in LANGUAGES.items():
        if path.suffix.lower() == language.suffix and (
            name == "python" or language.records.search(path.read_text("utf-8-sig", "replace"))
        ):
            yield Computation(course.name(path), name)


def _of_document(course: Course, path: Path, before: dict[str, str | None]) -> dict[str, Any]:
    from truedeck.documents.page_code import read_code  # which a course that is up to date never needs

    page, computations = read_code(course, path), []
    folder = "." if setting(course.config, "project", "execute-dir") == "project" else course.name(path.parent)
    params = given if isinstance(given := page.settings.get("params"), dict) else {}
    for name, language in LANGUAGES.items():
        cells = tuple(cell for cell in page.cells if cell.language == name)
        if any(language.records.search(cell.code) for cell in cells):
            computations.append(asdict(Computation(course.name(path), name, folder, cells, params)))
    # Digests from before the reading win, so that a file saved meanwhile is read again.
    read = {name: before.get(name, digest) for name, digest in _digests(course, page.sources).items()}
    return {"read": read, "computations": computations}
