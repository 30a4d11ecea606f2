"""A course on disk: where its parts are."""

import os
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from truedeck.system.errors import CourseError, UsageError
from truedeck.system.files import walk, write_atomically
from truedeck.system.locks import locked

CONFIG = "_quarto.yml"
DOCUMENT_SUFFIXES = (".qmd", ".md")
YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def find(cls) -> "Course":
        """The course whose `build.py` was run, or else the one around the working folder."""
        launcher = os.environ.get("TRUEDECK_LAUNCHER")
        start = Path(launcher).parent if launcher else Path.cwd()
        for folder in (start, *start.parents):
            if (folder / CONFIG).is_file():
                return cls(folder)
        raise UsageError(f"There is no {CONFIG} in {start} or above it. Go to a course, or run `truedeck init DIR`.")

    @property
    def artifacts(self) -> Path:
        return self.root / "artifacts"

    @property
    def cache(self) -> Path:
        return self.artifacts / ".cache"

    def lock(self) -> AbstractContextManager[None]:
        write_atomically(self.cache / ".gitignore", b"*\n")
        return locked(self.cache / "lock", "another truedeck command in this course")

    @cached_property
    def config(self) -> dict[str, Any]:
        return self.read_yaml(self.root / CONFIG)

    def settings_chain(self, document: Path) -> list[tuple[str, dict[str, Any]]]:
        """The files whose settings hold for a document, the farthest first, each with what it says."""
        paths = [folder / "_metadata.yml" for folder in reversed(document.parents) if folder.is_relative_to(self.root)]
        return [(CONFIG, self.config), *((self.name(path), self.read_yaml(path)) for path in paths if path.is_file())]

    def read_yaml(self, path: Path) -> dict[str, Any]:
        try:
            content = yaml.load(path.read_bytes(), YAML_LOADER) or {}
        except yaml.YAMLError as error:
            raise CourseError(
                f"{self.name(path)} is not valid YAML. Mend it where this says:\n{error}", file=self.name(path)
            ) from None
        if not isinstance(content, dict):
            raise CourseError(
                f"{self.name(path)} must hold `name: value` settings. Restore it from version control.",
                file=self.name(path),
            )
        return content

    def name(self, path: Path) -> str:
        """A path as messages and records spell it."""
        return Path(os.path.relpath(path, self.root)).as_posix()

    def documents(self) -> list[Path]:
        """The pages that `project.render` selects. As in Quarto, a leading underscore marks a file as no page."""
        chosen: set[Path] = set()
        for pattern in (self.config.get("project") or {}).get("render") or ["index.qmd", "slides", "notes"]:
            matches = self.glob(self.root, pattern.removeprefix("!"))
            chosen = chosen - matches if pattern.startswith("!") else chosen | matches
        return sorted(path for path in chosen if self._is_page(path))

    def glob(self, folder: Path, pattern: str) -> set[Path]:
        """The files that a pattern in a Quarto setting stands for. A folder stands for all that is in it."""
        matches = (self.root if pattern.startswith("/") else folder).glob(pattern.strip("/"))
        return {file for match in matches for file in (walk(match) if match.is_dir() else [match])}

    def _is_page(self, path: Path) -> bool:
        hidden = any(part[0] in "_." for part in path.relative_to(self.root).parts)
        return path.suffix in DOCUMENT_SUFFIXES and path.stem != "README" and not hidden
