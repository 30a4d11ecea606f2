"""Results that are committed with the course, under `_freeze/truedeck/`. docs/formats.md describes their form."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from truedeck.compute.code_lines import code_lines
from truedeck.compute.computation import Computation
from truedeck.compute.handover import Outcome, handover_of, outcome_of
from truedeck.compute.inputs import Answers
from truedeck.compute.languages import LANGUAGES
from truedeck.compute.questions import World
from truedeck.compute.results import Entry
from truedeck.compute.scripts import files_named_by
from truedeck.project.course import Course
from truedeck.project.generated import FREEZE, FROZEN_RESULTS, PASSING, USUALLY_GENERATED
from truedeck.system.errors import CourseError, UsageError
from truedeck.system.files import fingerprint, normal, walk, write_atomically

VERSION = 1
# Fonts, time zones, settings, caches and R's packages, which differ from one machine to the next.
OF_THE_MACHINE = re.compile(
    rf"(/usr|/etc|/lib\w*|/nix|/opt/homebrew|/System|/var/cache|{re.escape(sys.prefix)}|{re.escape(sys.base_prefix)}"
    r"|.*/\.(cache|config|local|fonts|matplotlib)|.*/Library/(Caches|Fonts)|.*/Meta/package\.rds)(/|$)"
)


class Standing(NamedTuple):
    changed: list[str]  # of its code and the inputs that are here
    absent: list[str]  # inputs, or its language


class Frozen:
    """The stored results of one computation."""

    def __init__(self, course: Course, computation: Computation) -> None:
        self.course, self.computation = course, computation
        language = f".{computation.language}" if computation.cells else ""
        self.name = f"{FROZEN_RESULTS}/{computation.name}{language}.json"
        self.stored = self._read()

    def standing(self, world: World) -> Standing:
        if not self.stored:
            return Standing([self.computation.name], [])
        changed = [self.computation.name] if self.stored["code"] != self._own_digest() else []
        absent: list[str] = []
        for name, digest in self.stored["files"].items():
            if (now := self._digest(name, world)) != digest:
                (changed if now else absent).append(name)
        for folder, names in self.stored["folders"].items():
            here = set(self._names_in(folder))
            changed += [normal(f"{folder}/{name}") for name in sorted(here - set(names))]
            absent += [normal(f"{folder}/{name}") for name in names if name not in here]
        language = LANGUAGES[self.computation.language]
        return Standing(
            changed, [*dict.fromkeys(absent), *([] if language.is_present(self.course) else [language.title])]
        )

    def thaw(self) -> Outcome:
        """With each entry at the line where its statement stands now."""
        entries, lines = [], dict[str, list[tuple[str, int, str]]]()
        for stored in self.stored["entries"]:
            entry = dict(stored)
            index, file = entry.pop("code_line"), entry["file"]
            if file not in lines:
                lines[file] = self._lines(file)
            if index is not None and index < len(lines[file]):
                entry["file"], entry["line"], _ = lines[file][index]
            entries.append(entry)
        return outcome_of({"entries": entries, "printed": self.stored["printed"]}, [])

    def freeze(self, outcome: Outcome, inputs: Answers, world: World) -> None:
        entries = handover_of([Entry(**fields) for fields in outcome.entries], outcome.files)["entries"]
        labels = {cell.label for cell in self.computation.cells}
        places: dict[str, dict[tuple[str, int], int]] = {}
        for entry in entries:
            file = self.computation.name if entry["file"] in labels else entry["file"]
            if file not in places:
                places[file] = {(label, line): index for index, (label, line, _) in enumerate(self._lines(file))}
            entry |= {"file": file, "code_line": places[file].get((entry["file"], entry["line"]))}
        files, folders = self._what_was_read(inputs)
        self.stored = {
            "version": VERSION,
            "code": self._own_digest(),
            "files": {name: self._digest(name, world) for name in sorted(files - {self.computation.name})},
            "folders": {name: self._names_in(name) for name in sorted(folders)},
            "entries": entries,
            "printed": outcome.printed,
        }
        text = json.dumps(self.stored | {"checksum": fingerprint(self.stored)}, ensure_ascii=False, indent=1)
        write_atomically(self.course.root / self.name, f"{text}\n".encode())

    def _read(self) -> dict[str, Any]:
        if not (path := self.course.root / self.name).exists():
            return {}
        try:
            stored: dict[str, Any] = json.loads(path.read_bytes())
            if stored["version"] > VERSION:
                raise UsageError(
                    f"{self.name} has format {stored['version']}, and this truedeck reads up to format {VERSION}. "
                    "Install a newer truedeck."
                )
            if stored.pop("checksum") == fingerprint(stored):
                return stored
        except (ValueError, KeyError, TypeError):
            pass
        raise CourseError(
            f"{self.name} was edited, or damaged in a merge. Restore it from version control, "
            f"or delete it so that {self.computation.name} runs again.",
            file=self.name,
        )

    def _what_was_read(self, inputs: Answers) -> tuple[set[str], set[str]]:
        """Files and folders. One that was sought in vain counts only in the course."""
        # Compiled code reads unseen, but the file's presence was usually asked about first.
        asked = [name for name in inputs.get("presence", {}) if not Path(name).name.startswith((".", "_"))]
        files = {name for name in (*inputs.get("content", {}), *asked) if not self._path(name).is_dir()}
        folders = set(inputs.get("listing", {}))
        if not LANGUAGES[self.computation.language].is_watched:
            below = {path for tree in inputs.get("tree", {}) for path in walk(self._path(tree))}
            files |= set(map(self.course.name, below))
            folders |= {*inputs.get("tree", {}), *(self.course.name(path.parent) for path in below)}
        return set(self._portable(files)), set(self._portable(folders))

    def _portable(self, names: set[str]) -> Iterator[str]:
        for name in map(normal, names):
            if not (path := Path(name)).is_absolute():
                yield from [] if name.startswith(".venv/") else [path.as_posix()]
            elif path.exists() and not OF_THE_MACHINE.match(name):
                yield f"~/{path.relative_to(Path.home()).as_posix()}" if path.is_relative_to(Path.home()) else name

    def _path(self, name: str) -> Path:
        return Path.home() / name[2:] if name.startswith("~/") else self.course.root / name

    def _digest(self, name: str, world: World) -> str | None:
        path = self._path(name)
        if _is_code(path):
            return fingerprint([text for *_, text in self._lines(name)])
        return world.answer("content", str(path) if name.startswith("~/") else name) or None

    def _own_digest(self) -> str:
        own = self.computation
        cells = [(cell.may_fail, cell.condition, lines) for cell in own.cells if (lines := _texts(cell.code))]
        return fingerprint(own.folder, own.params, cells or [text for *_, text in self._lines(own.name)])

    def _lines(self, name: str) -> list[tuple[str, int, str]]:
        """The lines of code in a file, each with its file as a runner names it, and its number there."""
        if name == self.computation.name and (cells := self.computation.cells):
            return [(cell.label, cell.line + at - 1, text) for cell in cells for at, text in code_lines(cell.code)]
        code = path.read_text("utf-8-sig", "surrogateescape") if _is_code(path := self._path(name)) else ""
        return [(name, line, text) for line, text in code_lines(code)]

    def _names_in(self, folder: str) -> list[str]:
        names = (path.name for path in self._path(folder).glob("[!.]*"))
        made = ("__pycache__", FREEZE)
        return sorted(n for n in names if not (n in made or USUALLY_GENERATED.fullmatch(n) or PASSING.search(n)))


def frozen_among(course: Course, computations: list[Computation]) -> dict[Computation, Frozen]:
    names = set(map(course.name, files_named_by(course, "freeze")))
    return {each: Frozen(course, each) for each in computations if each.name in names}


def _is_code(path: Path) -> bool:
    return any(path.suffix.lower() == language.suffix for language in LANGUAGES.values()) and path.is_file()


def _texts(code: str) -> list[str]:
    return [text for _, text in code_lines(code)]
