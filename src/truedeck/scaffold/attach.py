"""`adopt DIR`: the few changes that attach truedeck to a Quarto project."""

import shutil
from difflib import SequenceMatcher, unified_diff
from itertools import accumulate

import yaml

from truedeck.compute.artifacts import holds_owners_files
from truedeck.compute.r.installation import LIBRARY_LINE
from truedeck.documents.file import File
from truedeck.documents.page_code import read_code
from truedeck.problems.problem import Edit, Span
from truedeck.project.course import CONFIG, Course
from truedeck.project.hooks import MOMENTS, is_truedecks
from truedeck.project.pages import is_document
from truedeck.project.profiles import project_variables
from truedeck.project.selection import all_documents
from truedeck.project.yaml_files import Mapping, YamlLoader, as_list, setting, texts
from truedeck.render.extension import EXTENSION, refresh_extension
from truedeck.scaffold.yaml_edits import with_default, with_item
from truedeck.system.console import command, count, progress
from truedeck.system.errors import error_at
from truedeck.system.files import write_atomically

GENTLE = {"unbound": "ignore", "online": "allow"}


def attach(course: Course, write: bool) -> None:
    """Show the changes and, with `write`, make them."""
    documents = count(len(all_documents(course)), "document")
    config, ignore = (
        _file(course, name) for name in (course.name(course.config_file or course.root / CONFIG), ".gitignore")
    )
    wanted = {config: _attached(course, config), ignore: _ignoring(course, ignore.text)}
    wanted |= _finding_r_package(course)
    changed = {file: text for file, text in wanted.items() if text != file.text}
    is_missing = not (course.root / EXTENSION).is_dir()
    for file, text in changed.items():
        print(
            "\n".join(unified_diff(file.text.splitlines(), text.splitlines(), file.name, file.name, n=2, lineterm=""))
        )
    if is_missing:
        print(f"A new folder, {EXTENSION}/, holds the Quarto extension.")
    if not changed and not is_missing:
        progress(f"truedeck is attached to this project already. It has {documents}.")
    elif not write:
        progress(f"Nothing was changed. Add --write to attach truedeck to these {documents}.")
    else:
        refresh_extension(course)
        for file, text in changed.items():
            write_atomically(file.path, file.edited(_additions(file.text, text)).encode())
        progress(f"Attached truedeck to {documents}. Go on with `quarto render`, or try {command('check')}.")
        if not shutil.which("truedeck"):
            progress("Warning: Quarto will run `truedeck`, which is not on the PATH. Activate its environment first.")


def _file(course: Course, name: str) -> File:
    path = course.root / name
    return File.read(path, name) if path.exists() else File(path, name, "")


def _attached(course: Course, config: File) -> str:
    text, before = config.text, _parsed(config.text)
    hooks = [
        moment
        for moment in MOMENTS
        if not any(is_truedecks(each, moment) for each in texts(setting(course.config, "project", moment)))
    ]
    needs_filter = "truedeck" not in as_list(course.config.get("filters"))
    try:
        for moment in hooks:
            text = with_item(text, ("project", moment), f"truedeck hook {moment}")
        if needs_filter:
            text = with_item(text, ("filters",), "truedeck")
            # Only now, so that a second run leaves alone an owner who has since become stricter.
            for name, value in GENTLE.items():
                text = with_default(text, ("truedeck", name), value)
        is_whole = _holds(_parsed(text), before)
    except yaml.YAMLError:
        is_whole = False
    if not is_whole:
        remedy = "Write `project` and `filters` out plainly, without anchors or aliases, and run this again."
        raise error_at(config.name, None, f"truedeck cannot add to these settings without changing them. {remedy}")
    return text


def _parsed(text: str) -> Mapping:
    return yaml.load(text, YamlLoader) or {}


def _holds(after: object, before: object, name: str = "") -> bool:
    if isinstance(before, dict):
        return all(_holds(setting(after, name), value, name) for name, value in before.items())
    if name in ("filters", *MOMENTS):
        return as_list(before) in (as_list(after), as_list(after)[:-1])
    return before is None or after == before


def _finding_r_package(course: Course) -> dict[File, str]:
    cells = (cell for path in course.documents() if is_document(path) for cell in read_code(course, path).cells)
    if "R_LIBS" in project_variables(course.root, []) or not any(cell.language == "r" for cell in cells):
        return {}
    file = _file(course, "_environment")
    return {file: _with_line(file.text, LIBRARY_LINE)}


def _ignoring(course: Course, text: str) -> str:
    """The owner may keep files of their own in `artifacts/`, which git must go on seeing."""
    lines = text.splitlines()
    if {"/artifacts/", "artifacts/", "/artifacts/.cache/"} & set(lines):
        return text
    return _with_line(text, "/artifacts/.cache/" if holds_owners_files(course) else "/artifacts/")


def _with_line(text: str, line: str) -> str:
    return text + "\n" * bool(text and not text.endswith("\n")) + f"{line}\n"


def _additions(old: str, new: str) -> list[Edit[Span]]:
    """As edits, so that the file keeps its line ends."""
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, before))]
    return [
        Edit(Span(starts[first], starts[last]), "".join(after[start:end]))
        for kind, first, last, start, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if kind != "equal"
    ]
