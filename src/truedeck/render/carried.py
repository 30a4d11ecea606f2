"""The files that Quarto at most copies into the site, so that a change of them needs no render."""

from pathlib import PurePosixPath

from truedeck.project.formats import formats_in
from truedeck.project.yaml_files import Mapping
from truedeck.render.snapshot import Snapshot

RECORDED = ("artifacts/figures/", "artifacts/data/")
WIDGETS = (".js", ".mjs", ".ojs")
OWN_EXTENSION = "_extensions/truedeck/"
WEB_FORMATS = {"html", "revealjs", "truedeck-html", "truedeck-revealjs"}
EMBEDDING = ("embed-resources", "self-contained")


def carried_files(
    snapshot: Snapshot, used: set[str], sources: set[str], levels: list[Mapping], code: str, page: str | None = None
) -> set[str]:
    """Figures, widget data and scripts that only prose and widgets name. Settings, styles and code may read theirs."""
    if "artifacts" in code or not _only_copies(levels, used):
        return set()
    candidates = {
        name for name in used - sources if name.startswith(RECORDED) or (name in snapshot.scripts and not code)
    }
    readers = {name for name in used - sources - candidates - snapshot.pages if not name.endswith(WIDGETS)}
    settings = repr(levels)
    read = snapshot.with_all_they_name(readers, page)
    return {name for name in candidates - read if PurePosixPath(name).name not in settings}


def _only_copies(levels: list[Mapping], used: set[str]) -> bool:
    """Other formats hold their pictures, and another author's filter may do anything."""
    formats = [formats_in(level) for level in levels]
    options = [*levels, *(each for named in formats for each in named.values() if isinstance(each, dict))]
    return (
        all(named.keys() <= WEB_FORMATS for named in formats)
        and not any(each.get(name) for each in options for name in EMBEDDING)
        and all(each.get("filters") in (None, [], ["truedeck"]) for each in options)
        and not any(name.endswith(".lua") and not name.startswith(OWN_EXTENSION) for name in used)
    )
