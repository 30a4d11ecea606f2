"""What each render is made from.

Quarto runs in a copy of the course that holds only these files. So a file that is missed here fails the render, and
can never leave a page out of date.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import PurePosixPath

from truedeck.check.verdicts import Verdict
from truedeck.compute.results import PageRun, Results
from truedeck.documents.reading import front_matter, read_file
from truedeck.project.formats import formats_in, formats_without_clash
from truedeck.project.generated import FREEZE
from truedeck.project.yaml_files import Mapping, setting, texts
from truedeck.render.bundle import bundle_files
from truedeck.render.carried import carried_files
from truedeck.render.filter_data import FILTER_DATA, filter_data
from truedeck.render.origins import blank
from truedeck.render.second_run import report_of
from truedeck.render.snapshot import HIDDEN_SETTINGS, Snapshot
from truedeck.render.stubs import stub_of
from truedeck.system.files import digest, fingerprint

WHOLE_PROJECT = "the whole project"
# Sass and Lua import these without spelling out their names.
IMPORTED_BY_STEM = (".scss", ".lua")
SITE_FILES = ("CNAME", "robots.txt", "renv.lock", *HIDDEN_SETTINGS)
CODE = re.compile(r"(```+)\s*\{(?!ojs|mermaid|dot)\w+[ ,}].*?\1|`(?:\{\w+\}|r) [^`]*`", re.DOTALL)
VARIABLE = re.compile(r"""\{\{<\s*env\s+["']?(\w+)""")
DRAFTS_PROFILE = "truedeck-drafts"


@dataclass(frozen=True)
class Inputs:
    page: str  # or WHOLE_PROJECT
    shown: list[str]  # the pages to keep of what Quarto makes
    copied: dict[str, str | None]  # files of the course, with their digests
    made: dict[str, bytes]
    executes: bool
    profiles: list[str]
    formats: list[str] = field(default_factory=list)  # where they are not left to Quarto
    variables: dict[str, str | None] = field(default_factory=dict)  # of the environment, which the page shows
    has_listing: bool = False
    carried: set[str] = field(default_factory=set)  # of the copied files, those that the page does not depend on
    runs: dict[str, PageRun] = field(default_factory=dict)  # of the shown pages whose cells record
    recorded: str = ""  # a fingerprint of those

    @property
    def identity(self) -> list[object]:
        files = {name: None if name in self.carried else each for name, each in self.copied.items()}
        files |= {name: digest(content) for name, content in self.made.items()}
        return [self.page, self.shown, files, self.profiles, self.formats, self.variables, self.recorded]


class Planner:
    """A website is rendered a page at a time. In any other project the pages depend on each other, or on none."""

    def __init__(self, snapshot: Snapshot, verdicts: dict[str, Verdict], results: Results, drafts: bool) -> None:
        self.snapshot, self.course, self.verdicts, self.results = snapshot, snapshot.course, verdicts, results
        self.shown = [page for page, verdict in verdicts.items() if drafts or not verdict.held_back]
        self.file = cache(lambda page: snapshot.for_students.stripped(page) or read_file(self.course.root / page, page))
        self.stub = cache(lambda page: stub_of(self.file(page), verdicts[page].held_back))
        self.homes = {page for page in verdicts if str(PurePosixPath(page).with_suffix("")) == "index"}
        self.settings = {name for name in snapshot.names if name[0] == "_" and "/" not in name}
        self.always = {
            name
            for name in snapshot.names
            if "_extensions/" in name or name.endswith(IMPORTED_BY_STEM) or name in SITE_FILES
        }

    def renders(self) -> list[Inputs]:
        return [self.one_page(page) for page in self.shown] if self.course.type == "website" else [self.whole()]

    def alone(self, page: str) -> Inputs:
        """For rendering one page again, in any kind of project."""
        return self.one_page(page) if self.course.type == "website" else replace(self.whole(), page=page)

    def whole(self) -> Inputs:
        snapshot, sources = self.snapshot, self._sources(self.verdicts)
        used = snapshot.known | snapshot.with_all_they_name(sources | self.settings)
        code = "\n".join(map(self._code, sources)).strip()
        used |= snapshot.within_reach_of(code, "")
        # A plain `quarto render` leaves its pages among the sources.
        stems = [PurePosixPath(page).with_suffix("") for page in self.verdicts]
        used -= snapshot.below(*(f"{stem}_files/libs/" for stem in stems)) | {f"{stem}.html" for stem in stems}
        held_back = self.verdicts.keys() - self.shown
        inputs = self._inputs(WHOLE_PROJECT, self.shown, used - held_back, held_back, executes=True)
        # A manuscript packs its files, and the code of a page that was not read is not known.
        if self.course.type == "manuscript" or not all(verdict.is_read for verdict in self.verdicts.values()):
            return inputs
        levels = [level for page in self.shown for level in self._levels(page)]
        return replace(inputs, carried=carried_files(snapshot, used, sources, levels, code))

    def one_page(self, page: str) -> Inputs:
        snapshot, own, path = self.snapshot, self._sources([page]), PurePosixPath(page)
        chain, levels = dict(self.course.settings_chain(self.course.root / page)), self._levels(page)

        used = snapshot.with_all_they_name(own | chain.keys() | self.settings, page)
        embeds = any("{{< embed" in snapshot.text(name) for name in own)
        linked = set() if embeds else (used & snapshot.pages) - own
        used = snapshot.with_all_they_name(used) if embeds else used - linked
        is_read = self.verdicts[page].is_read
        code = "\n".join(map(self._code, own | (used & snapshot.pages))).strip() if is_read else snapshot.text(page)
        used |= self.always | self._resources(path.parent, levels) | self._for_code(code, page)
        # The project's resources reach the site with one page. Code may read them.
        if code or page in (self.homes & {*self.shown} or self.shown[:1]):
            used |= self._resources(PurePosixPath(), [self.course.config.get("project") or {}])

        # A page that only names an engine goes through it too, and is frozen like any other.
        frozen = f"{FREEZE}/{path.with_suffix('')}/"
        executes = bool(
            code or snapshot.below(f"{frozen}execute-results/") or any("jupyter" in each for each in levels)
        )
        if executes:
            used |= snapshot.below(frozen, f"{FREEZE}/site_libs/")
        if has_listing := any("listing" in level for level in levels):
            used |= snapshot.with_all_they_name(self._sources(self.verdicts))
        elif setting(self.course.config, "website", "sidebar"):
            linked = snapshot.pages

        formats = formats_without_clash(levels[len(self.course.config_chain) : -1], levels[-1])
        inputs = self._inputs(page, [page], used, (linked | self.homes) - used, executes)
        carried = set() if embeds or has_listing else carried_files(snapshot, used, own, levels, code, page)
        return replace(inputs, formats=formats, has_listing=has_listing, carried=carried)

    def _levels(self, page: str) -> list[Mapping]:
        chain = self.course.settings_chain(self.course.root / page)
        return [*(level for _, level in chain), front_matter(self.file(page))]

    def _inputs(self, page: str, shown: list[str], used: set[str], stubs: set[str], executes: bool) -> Inputs:
        snapshot, verdicts = self.snapshot, [self.verdicts[each] for each in shown]
        unread = {name for name in stubs if not self.verdicts[name].is_read}
        used = used | unread | bundle_files(executes)
        without_notes, left_out = snapshot.for_students.changes_to(used)
        copied = {name: snapshot.digest(name) for name in used - left_out if snapshot.digest(name)}

        made = {name: self.stub(name) for name in stubs - unread} | without_notes
        made[FILTER_DATA] = filter_data(
            self.results, [quote for verdict in verdicts for quote in verdict.quotes], blank
        )
        profiles = self.course.profiles
        if any(verdict.held_back for verdict in verdicts):
            made[f"_quarto-{DRAFTS_PROFILE}.yml"] = f"{self.course.type}: {{draft-mode: visible}}".encode()
            profiles = [DRAFTS_PROFILE, *profiles]

        with_shortcodes = self._sources(shown) | {name for name in copied if name.endswith((".yml", ".yaml"))}
        names = {name for file in with_shortcodes for name in VARIABLE.findall(snapshot.text(file))}
        variables = {name: os.getenv(name) for name in names}
        runs = {name: self.results.pages[name] for name in shown if name in self.results.pages}
        recorded = fingerprint([(report_of(self.course, run), run.printed) for run in runs.values()])
        return Inputs(page, shown, copied, made, executes, profiles, variables=variables, runs=runs, recorded=recorded)

    def _sources(self, pages: Iterable[str]) -> set[str]:
        return {name for page in pages for name in self.verdicts[page].sources}

    def _for_code(self, code: str, page: str) -> set[str]:
        if not code:
            return set()
        in_root = setting(self.course.config, "project", "execute-dir") == "project"
        libraries = self.snapshot.below("computations/") - self.snapshot.scripts
        reached = self.snapshot.within_reach_of(code, "" if in_root else page.rpartition("/")[0])
        read = self.results.pages.get(page, PageRun()).read & self.snapshot.known - self.snapshot.pages
        return self.snapshot.below("data/") | libraries | reached | read

    def _code(self, name: str) -> str:
        return "\n".join(cell[0] for cell in CODE.finditer(self.snapshot.text(name)))

    def _resources(self, folder: PurePosixPath, levels: list[Mapping]) -> set[str]:
        by_format = [each for level in levels for each in formats_in(level).values()]
        patterns = [pattern for level in (*levels, *by_format) for pattern in texts(setting(level, "resources"))]
        # Quarto looks for a wildcard in every folder below, and for the project's own settings from its root.
        patterns += [f"**/{pattern}" for pattern in patterns if "*" in pattern and pattern[0] not in "./!"]
        starts = {self.course.root, self.course.root / folder}
        found = {
            self.course.name(path) for start in starts for each in patterns for path in self.course.glob(start, each)
        }
        # Of what the snapshot passed over, hidden and outside files count, and what builds made does not.
        return {name for name in found if name in self.snapshot.known or "/." in f"/{name}"}
