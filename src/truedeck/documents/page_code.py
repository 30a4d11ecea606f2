"""The cells of a document that Quarto would run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, takewhile
from pathlib import Path

from truedeck.documents.code_cells import CodeCell
from truedeck.documents.includes import Source
from truedeck.documents.lines import Line, split
from truedeck.documents.notebook import Notebook
from truedeck.documents.reading import front_matter, read_file
from truedeck.problems.problem import Span
from truedeck.project.course import Course
from truedeck.project.formats import formats_in
from truedeck.project.yaml_files import Mapping, merged, setting

# Quarto's engines find cells before Pandoc reads the page, so one in a comment or in another fence runs too.
CELL = re.compile(
    r"^(?P<margin>[ \t>]*+)(?P<fence>`{3,}+)[ \t]*+\{(?P<language>\w+)(?P<header>[ ,].*)?\}[ \t]*\n"
    r"(?P<body>(?:.*\n)*?)[ \t>]*+(?P=fence)[ \t]*$",
    re.MULTILINE,
)
OPTION = re.compile(r"#\s*\|")
# As `#| eval: false`, or as knitr's `eval=FALSE`.
SWITCH = re.compile(r"(?:^|\|\s?|[\s,](?=\w+\s*=))(eval|error)\s*[:=]\s*(?:!expr\s+)?((?:\(.*?\)|[^,#\n])*)")
TRUTH = {"true": True, "t": True, "false": False, "f": False}


@dataclass(frozen=True)
class PageCode:
    cells: list[CodeCell]
    settings: Mapping  # the page's own, with those that it inherits
    sources: list[str]  # the page and what it includes


def read_code(course: Course, path: Path) -> PageCode:
    file = read_file(path, course.name(path))
    settings: Mapping = reduce(merged, [*(level for _, level in course.settings_chain(path)), front_matter(file)], {})
    if isinstance(file, Notebook):
        return PageCode(list(_of_notebook(file, settings)), settings, [file.name])
    source = Source(course, path)
    runs = execute_option(settings, "enabled") is not False and settings.get("engine") != "markdown"
    cells = list(_of_markdown(source, settings)) if runs and path.suffix.lower() in (".qmd", ".rmd") else []
    return PageCode(cells, settings, list(map(course.name, source.paths)))


def execute_option(settings: Mapping, name: str) -> object:
    """Quarto takes one from under `execute:` or from beside it, and the page's first format has the last word."""
    levels = [*list(formats_in(settings).values())[:1], settings]
    if name == "enabled" and isinstance(settings.get("execute"), bool):
        return settings["execute"]
    said = [setting(level, *keys, name) for level in levels for keys in (["knitr", "opts_chunk"], ["execute"], [])]
    return next((each for each in said if each is not None), None)


def _of_notebook(notebook: Notebook, settings: Mapping) -> Iterator[CodeCell]:
    for number, cell in enumerate(notebook.cells, start=1):
        options, code = _options_and_code(split(cell.source))
        runs, may_fail, _ = _switches(options, settings)
        if cell.language and code and runs and "skip-execution" not in cell.tags:
            text, line = "\n".join(each.text for each in code), cell.source.count("\n", 0, code[0].start) + 1
            may_fail = may_fail or "raises-exception" in cell.tags
            yield CodeCell(cell.language, text, notebook.name, number, line, number, may_fail)


def _of_markdown(source: Source, settings: Mapping) -> Iterator[CodeCell]:
    for number, cell in enumerate(CELL.finditer(source.text), start=1):
        lines = split(cell["body"], cell.start("body"))
        margin = cell["margin"]
        options, code = _options_and_code(
            [line.cut(len(margin)) if line.text.startswith(margin) else line for line in lines]
        )
        runs, may_fail, condition = _switches([cell["header"] or "", *options], settings)
        # An include may stand among the code, which then comes from several files.
        for _, run in groupby(code if runs else [], lambda line: source.origin(Span(line.start, line.start))[0]):
            part = list(run)
            start, text = source.place(Span(part[0].start, part[0].start)), "\n".join(line.text for line in part)
            yield CodeCell(
                cell["language"].lower(), text, start.file, start.cell, start.line, number, may_fail, condition
            )


def _options_and_code(lines: list[Line]) -> tuple[list[str], list[Line]]:
    options = list(takewhile(lambda line: line.blank or OPTION.match(line.text), lines))
    code = lines[len(options) :]
    while code and code[-1].blank:
        code.pop()
    return [line.text for line in options], code


def _switches(options: list[str], settings: Mapping) -> tuple[bool, bool, str]:
    """Whether a cell runs, whether it may fail, and on what condition it runs."""
    own = {name: text.strip() for line in options for name, text in SWITCH.findall(line)}
    runs, may_fail = (
        TRUTH.get(own[name].lower()) if name in own else execute_option(settings, name) for name in ("eval", "error")
    )
    return runs is not False, may_fail is True, own.get("eval", "") if runs is None else ""
