"""What R code depends on. Its reading cannot be watched, so this goes by the texts that it spells."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from truedeck.compute.code_lines import code_lines
from truedeck.compute.computation import Computation
from truedeck.project.course import Course
from truedeck.project.generated import generated_names

TEXT = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
# Texts with only commas between them may be the parts of one path, as in `file.path("raw", "wave.csv")`.
TEXTS = re.compile(rf"{TEXT}(?:\s*+,\s*+{TEXT})*+")
WRITES = re.compile(r"(?<![\w.])(?:write|save|ggsave|fwrite|sink|pdf|png|svg|jpeg|dir\.create)[\w.]*\((?!.*read)")
VARIABLE = re.compile(rf"Sys\.getenv\(\s*({TEXT})")
# Of `sprintf`, `glue` and patterns: what follows is not spelt out.
GAP = re.compile(r"[%{*]")
FILE_NAME = re.compile(r"[^\s:*?<>|\\]*\w\.[A-Za-z]\w{0,7}")
SUFFIX = re.compile(r"(?:^|[%{*\\].*)(\.[A-Za-z]\w{0,7})\$?$")
STARTUP_FILES = (".Rprofile", ".Renviron")


@dataclass
class Named:
    """Each path counts from the course's root, unless it lies outside."""

    files: set[str] = field(default_factory=set)  # also those that are missing
    folders: set[str] = field(default_factory=set)  # with all that they hold
    listed: set[str] = field(default_factory=set)  # folders in which files are picked by their suffix
    written: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)


def named_by(course: Course, computation: Computation) -> Named:
    search = _Search(course, computation)
    if computation.cells:
        search.read("\n".join(f"{cell.code}\n{cell.condition}" for cell in computation.cells), search.home)
        for text in computation.params.values():
            search.look_for(str(text), search.home)
    else:
        search.add_file(course.root / computation.name)
    search.named.files |= set(STARTUP_FILES)
    return search.named


class _Search:
    def __init__(self, course: Course, computation: Computation) -> None:
        self.course, self.named, self.generated = course, Named(), generated_names(course)
        self.working, self.home = course.root / computation.folder, (course.root / computation.name).parent

    def read(self, code: str, home: Path) -> None:
        code = "\n".join(line for _, line in code_lines(code))
        self.named.variables |= {text[1:-1] for text in VARIABLE.findall(code)}
        for run in TEXTS.finditer(code):
            texts = [text[1:-1] for text in re.findall(TEXT, run[0])]
            is_output = WRITES.search(code, code.rfind("\n", 0, run.start()) + 1, run.start())
            paths = ["/".join(texts[start : start + size]) for start in range(len(texts)) for size in range(1, 6)]
            for text in dict.fromkeys(paths):
                if is_output:
                    self.named.written |= set(map(self._name, self._places(text, home)))
                else:
                    self.look_for(text, home, is_whole=text in texts)

    def look_for(self, text: str, home: Path, is_whole: bool = True) -> None:
        for path in self._places(text, home):
            if os.path.isfile(path) or (is_whole and FILE_NAME.fullmatch(text)):  # noqa: PTH113 - it may be no path
                self.add_file(path)
        stem = GAP.split(text)[0]
        for path in (path for each in (text, stem.rpartition("/")[0]) for path in self._places(each, home)):
            # `"raw/wave.csv"` names one file, where `"raw/wave"` and `"raw/%d.csv"` may stand for any in the folder.
            if is_whole and not (FILE_NAME.fullmatch(text) and stem == text) and self._is_folder_of_inputs(path):
                self.named.folders.add(self._name(path))
                for source in sorted(path.glob("*.[Rr]")):
                    self.add_file(source)
        if is_whole and (suffix := SUFFIX.search(text)):
            for path in sorted(self.working.glob(f"*{suffix[1]}")):
                self.named.listed.add(self._name(self.working))
                self.add_file(path)

    def add_file(self, path: Path) -> None:
        if (name := self._name(path)) not in self.named.files and not self._is_generated(name):
            self.named.files.add(name)
            if path.suffix.lower() == ".r" and path.is_file():
                self.read(path.read_text("utf-8-sig", "replace"), path.parent)

    def _places(self, text: str, home: Path) -> Iterator[Path]:
        """`here::here` counts from the root, and `source(chdir = TRUE)` from a file's own folder."""
        if 0 < len(text) < 200 and "\0" not in text and "\n" not in text:
            for start in dict.fromkeys([self.working, self.course.root, home]):
                yield Path(os.path.normpath(start / os.path.expanduser(text)))  # noqa: PTH111 - which cannot fail

    def _is_folder_of_inputs(self, path: Path) -> bool:
        """One that holds documents would make an edit of their prose run the code, and `"/"` is only a separator."""
        if not os.path.isdir(path) or self.home.is_relative_to(path) or len(path.parts) < 3:  # noqa: PTH112
            return False
        is_vast = path == Path.home()
        return not (is_vast or self._is_generated(self._name(path)) or any(path.glob("*.qmd")))

    def _is_generated(self, name: str) -> bool:
        return bool(self.generated.fullmatch(name.partition("/")[0]))

    def _name(self, path: Path) -> str:
        path = Path(os.path.normpath(path))
        return self.course.name(path) if path.is_relative_to(self.course.root) else path.as_posix()
