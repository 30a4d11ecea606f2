"""What each page is rendered from.

A page is rendered in a copy of the course that holds only these files. So a file that is missed here fails the
render, and can never leave a page out of date.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import unquote

import yaml

from truedeck.check.verdicts import Verdict
from truedeck.compute.results import Results
from truedeck.project.course import DOCUMENT_SUFFIXES, YAML_LOADER, Course
from truedeck.render.filter_data import FILTER_DATA, filter_data
from truedeck.system.files import digest, file_digest, walk

HOME = "index.qmd"
NOT_INPUTS = ("_site", "_freeze", "site_libs", "node_modules")
CAN_NAME_FILES = (*DOCUMENT_SUFFIXES, ".yml", ".yaml", ".js", ".mjs", ".ojs", ".ts", ".css", ".scss", ".html", ".lua")
# Sass and Lua import these without spelling out their names.
IMPORTED_BY_STEM = (".scss", ".lua")
WORD = re.compile(r"[\w.-]*\w")
FRONT_MATTER = re.compile(r"\s*---\s*\n(.*?\n)(?:---|\.\.\.)\s*$", re.DOTALL | re.MULTILINE)
EXECUTED_CODE = re.compile(r"```+\s*\{(?!ojs|mermaid|dot)\w+[ ,}]|`\{\w+\} |`r ")


@dataclass(frozen=True)
class Inputs:
    page: str
    copied: dict[str, str | None]  # files of the course, with their digests
    made: dict[str, bytes]
    executes: bool

    @property
    def digests(self) -> dict[str, str | None]:
        return self.copied | {name: digest(content) for name, content in self.made.items()}


class Snapshot:
    """One look at the course's files. Take it before the check: an edit made later then stops the render."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.digest = cache(lambda name: file_digest(course.root / name))
        self.text = cache(lambda name: (course.root / name).read_text("utf-8-sig", "replace"))
        self.named_in = cache(self._named_in)
        self.stub = cache(self._stub)
        self.pages = {course.name(path) for path in course.documents()}
        self.names = list(self._files())
        self.by_last_word = defaultdict(list)
        for name in self.names:
            for word in WORD.findall(name)[-1:]:
                self.by_last_word[word].append(name)
            if name.endswith(DOCUMENT_SUFFIXES):
                self.digest(name)
        self.settings = [name for name in self.names if name[0] == "_" and "/" not in name and name not in self.pages]
        self.always = self.below("_extensions/", "artifacts/bundle/") | {
            name for name in self.names if name.endswith(IMPORTED_BY_STEM)
        }

    def _files(self) -> Iterator[str]:
        for top in sorted(self.course.root.iterdir()):
            if not top.name.startswith((".", *NOT_INPUTS)) and not (top / "pyvenv.cfg").exists():
                names = map(self.course.name, walk(top) if top.is_dir() else [top])
                yield from (name for name in names if name != FILTER_DATA and not name.startswith("artifacts/records/"))

    def below(self, *folders: str) -> set[str]:
        return {name for name in self.names if name.startswith(folders)}

    def inputs(self, page: str, verdict: Verdict, results: Results) -> Inputs:
        chain = dict(self.course.settings_chain(self.course.root / page))
        own = {page, *verdict.sources}
        settings = [*chain.values(), self._front_matter(page)]
        used = self._with_all_they_name(own | {*chain, *self.settings})
        linked = (used & self.pages) - own
        used = (used - linked) | self.always | self._resources(page, settings)
        if any("listing" in level for level in settings):
            used |= self.pages
        elif "sidebar" in (self.course.config.get("website") or {}):
            linked = self.pages
        executes = any(EXECUTED_CODE.search(self.text(name)) for name in own)
        if executes:
            used |= self.below("data/") | {name for name in self.below("computations/") if name.count("/") > 1}
        made = {name: self.stub(name) for name in (linked | ({HOME} & self.pages)) - used}
        made[FILTER_DATA] = filter_data(results, verdict.quotes)
        return Inputs(page, {name: self.digest(name) for name in used if self.digest(name)}, made, executes)

    def _with_all_they_name(self, start: set[str]) -> set[str]:
        found, unread = set(start), list(start)
        while unread:
            named = self.named_in(unread.pop()) - found
            found |= named
            unread += named - self.pages
        return found

    def _named_in(self, name: str) -> set[str]:
        """The files whose name occurs in this one. Too many is harmless, and no syntax needs parsing."""
        if not name.endswith(CAN_NAME_FILES) or name.startswith(("_extensions/", "artifacts/")):
            return set()
        words = set(WORD.findall(unquote(self.text(name))))
        return {file for word in words & self.by_last_word.keys() for file in self.by_last_word[word]}

    def _resources(self, page: str, settings: list[dict[str, Any]]) -> set[str]:
        root = self.course.root
        levels = [(root, settings[0].get("project") or {}), *(((root / page).parent, level) for level in settings)]
        found = {name for name in ("CNAME", ".nojekyll", "robots.txt") if self.digest(name)}
        for folder, level in levels:
            patterns = level.get("resources") or []
            for pattern in [patterns] if isinstance(patterns, str) else patterns:
                found |= {self.course.name(path) for path in self.course.glob(folder, pattern.removeprefix("!"))}
        return found

    def _front_matter(self, page: str) -> dict[str, Any]:
        match = FRONT_MATTER.match(self.text(page))
        try:
            settings = yaml.load(match[1], YAML_LOADER) if match else None
        except yaml.YAMLError:  # reported when that page is checked
            return {}
        return settings if isinstance(settings, dict) else {}

    def _stub(self, page: str) -> bytes:
        """Of a page that is only linked to, Quarto needs no more than what menus show."""
        settings = self._front_matter(page)
        shown = {name: settings[name] for name in ("title", "order", "draft", "output-file") if name in settings}
        heading = re.search(r"^#+ .*", self.text(page), re.MULTILINE) if "title" not in shown else None
        front_matter = f"---\n{yaml.safe_dump(shown, allow_unicode=True)}---\n" if shown else ""
        return f"{front_matter}{heading[0] if heading else ''}\n".encode()
