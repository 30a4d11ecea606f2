"""Which files of a project Quarto renders, worked out without Quarto. A test holds this to `quarto inspect`."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from wcmatch import glob

from truedeck.project.yaml_files import Mapping, as_list, setting, texts
from truedeck.system.files import normal

MARKDOWN_SUFFIXES = (".qmd", ".md", ".markdown", ".rmd", ".rmarkdown")
DOCUMENT_SUFFIXES = (*MARKDOWN_SUFFIXES, ".ipynb")
# A script with these in its comments is a page to Quarto, but no document that truedeck reads.
PERCENT_CELL = re.compile(rb"^\s*#\s*%%+\s+\[(?:markdown|raw)\]", re.MULTILINE)
SPIN_HEADER = re.compile(rb"\s*#'\s*---")
SCRIPT_SUFFIXES = (".py", ".jl", ".r")

ENVIRONMENTS = ("node_modules", "renv", "packrat", "rsconnect", "venv", "env")
NO_PAGE = re.compile(
    rf"(^|/)([_.]|({'|'.join(ENVIRONMENTS)})/|README\.[Rrq]?md$|(CLAUDE|AGENTS)(\.local)?\.md$)|\.llms\.md$"
)
KEPT_MARKDOWN = re.compile(r"[-.](html|revealjs|pdf|latex|beamer|typst|docx|pptx|epub|gfm|commonmark|ipynb)\.md$")
WILDCARDS = glob.GLOBSTAR | glob.EXTGLOB | glob.BRACE | glob.CASE


def is_document(path: Path) -> bool:
    return path.suffix.lower() in DOCUMENT_SUFFIXES


def listed_pages(root: Path, config: Mapping) -> set[Path]:
    kind, output = setting(config, "project", "type"), setting(config, "project", "output-dir")
    if kind == "book":
        parts = [setting(config, "book", name) for name in ("chapters", "references", "appendices")]
        return {root / name for name in _chapters(parts) if (root / name).is_file() and _is_page(root / name)}
    patterns = setting(config, "project", "render")
    names = set(_candidates(root, ".")) if patterns is None else _selected(root, texts(patterns))
    pages = {root / name for name in names if _is_page(root / name)}
    if isinstance(output, str) and root in (root / output).parents:
        pages = {page for page in pages if not page.is_relative_to(root / output)}
    if kind == "manuscript" and (notebooks := setting(config, "manuscript", "notebooks")):
        article = setting(config, "manuscript", "article") or ["index.qmd", "index.ipynb"]
        named = texts([*as_list(article), *(setting(each, "notebook") or each for each in as_list(notebooks))])
        pages = {root / name for name in named if (root / name).is_file()}
    return _without_intermediates(pages)


def pages_in(folder: Path) -> set[Path]:
    """All below a folder, whatever a project says."""
    return listed_pages(folder, {})


def is_excluded(name: str, config: Mapping) -> bool:
    """Whether a `!` line of `project: render` names the page. Quarto renders it even so if its folder is listed."""
    return _exclusions(texts(setting(config, "project", "render"))).match(name)


def _selected(root: Path, patterns: list[str]) -> set[str]:
    included = [pattern for pattern in patterns if not pattern.startswith("!")]
    wild = [_anywhere(pattern) for pattern in included if glob.is_magic(pattern, flags=WILDCARDS)]
    plain = [pattern.lstrip("/") for pattern in included if not glob.is_magic(pattern, flags=WILDCARDS)]
    # A linked folder is entered only where a pattern names it.
    linked = {top for pattern in included if (root / (top := pattern.lstrip("./").partition("/")[0])).is_symlink()}
    names = [name for top in (".", *linked) for name in _candidates(root, top)] if wild else []
    entries = {str(entry) for name in names for entry in (PurePosixPath(name), *PurePosixPath(name).parents[:-1])}
    entries = set(filter(glob.compile(wild, flags=WILDCARDS).match, entries))
    entries |= {normal(name) for name in plain if os.path.lexists(root / name)}
    excluded = _exclusions(patterns)
    return {name for entry in entries if not excluded.match(entry) for name in _candidates(root, entry)}


def _exclusions(patterns: list[str]) -> "glob.WcMatcher[str]":
    excluded = [_anywhere(pattern[1:]) for pattern in patterns if pattern.startswith("!")]
    return glob.compile([*excluded, *(f"{pattern}/**" for pattern in excluded)], flags=WILDCARDS)


def _anywhere(pattern: str) -> str:
    """Quarto looks for a pattern in every folder, unless it starts with `/` or `./`."""
    anchored = re.match(r"\.?/+", pattern)
    return (pattern[anchored.end() :] if anchored else f"**/{pattern}").rstrip("/")


def _candidates(root: Path, entry: str) -> Iterator[str]:
    names = [] if (root / entry).is_dir() else [Path(entry).as_posix()]
    for parent, folders, files in os.walk(root / entry):
        folders[:] = [name for name in folders if not NO_PAGE.search(f"{name}/")]
        names += [Path(os.path.relpath(Path(parent, name), root)).as_posix() for name in files]
    return (name for name in names if not NO_PAGE.search(name))


def _is_page(path: Path) -> bool:
    if path.suffix.lower() not in SCRIPT_SUFFIXES or not path.is_file():
        return is_document(path)
    code = path.read_bytes()
    return bool(PERCENT_CELL.search(code) or (path.suffix.lower() == ".r" and SPIN_HEADER.match(code)))


def _chapters(items: Any) -> Iterator[str]:
    for item in as_list(items):
        if isinstance(item, dict):
            yield from _chapters([item.get(name) for name in ("part", "file", "href", "chapters", "contents")])
        else:
            yield from [item] if isinstance(item, str) else _chapters(item) if isinstance(item, list) else []


def _without_intermediates(pages: set[Path]) -> set[Path]:
    """Leave out what `keep-md` and `keep-ipynb` write beside a page."""
    stems = {page.with_suffix("") for page in pages}

    def is_intermediate(page: Path) -> bool:
        if page.suffix == ".ipynb":
            return any(page.with_suffix(suffix).exists() for suffix in (".qmd", *SCRIPT_SUFFIXES))
        kept = KEPT_MARKDOWN.search(page.name)
        return bool(kept and page.with_name(page.name[: kept.start()] or "_") in stems)

    return {page for page in pages if not is_intermediate(page)}
