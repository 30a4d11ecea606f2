"""What a script can ask of the world outside it. Its results hold for as long as each question gets the same answer."""

import os
from collections.abc import Mapping
from contextlib import suppress
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import Literal

from truedeck.compute.surroundings import is_of_session
from truedeck.system.files import file_digest, fingerprint, walk

Question = Literal[
    "content",  # what does this file hold?
    "presence",  # is there a file of what size, a folder or a link at this path?
    "listing",  # what is in this folder?
    "module",  # can this name be imported from this folder? The subject is `folder/name`.
    "tree",  # what do all the files below this folder hold?
    "variable",  # what is this environment variable?
    "variables",  # what are all of them?
]


class World:
    """The answers at one moment. A subject that is a relative path counts from the course's root."""

    def __init__(self, root: Path, variables: Mapping[str, str]) -> None:
        self.root, self.variables = root, variables
        self._answers: dict[tuple[Question, str], str] = {}
        self._stems: dict[Path, set[str]] = {}

    def answer(self, question: Question, subject: str) -> str:
        if (question, subject) not in self._answers:
            self._answers[question, subject] = self._ask(question, subject)
        return self._answers[question, subject]

    def _ask(self, question: Question, subject: str) -> str:
        path = self.root / subject
        match question:
            case "variable":  # as a digest, because it may be a password
                return fingerprint(self.variables.get(subject))[:16]
            case "variables":
                return fingerprint({name: text for name, text in self.variables.items() if not is_of_session(name)})
            case "content":
                return file_digest(path) or ""
            case "tree":
                return fingerprint({os.path.relpath(file, path): file_digest(file) for file in walk(path)})
            case "module":
                return glimpse(question, path) if path.name in self._stems_in(path.parent) else ""
            case "presence" | "listing":
                return glimpse(question, path)

    def _stems_in(self, folder: Path) -> set[str]:
        """Each of the hundreds of modules that a package imports is sought in the course first, and is not there."""
        if folder not in self._stems:
            self._stems[folder] = {path.name.partition(".")[0] for path in folder.glob("*")}
        return self._stems[folder]


def glimpse(question: Question, path: Path) -> str:
    """Quick to take, and different after any change to the answer. For a file's content, even one that was undone."""
    with suppress(OSError, ValueError):
        match question:
            case "content":
                status = path.stat()
                return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            case "presence":
                link = f" at {path.readlink()}" if path.is_symlink() else ""
                return ("folder" if path.is_dir() else f"{path.stat().st_size} bytes") + link
            case "listing":
                with os.scandir(path) as entries:
                    return fingerprint(sorted((each.name, each.is_dir()) for each in entries if _is_content(each.name)))
            case "module":
                return _forms_of(path)
    return ""


def _forms_of(module: Path) -> str:
    endings = [*all_suffixes(), "/", "/__init__.py"]
    return " ".join(ending for ending in endings if os.access(f"{module}{ending}", os.F_OK))


def _is_content(name: str) -> bool:
    return name not in ("__pycache__", ".DS_Store")
