"""Markdown as HTML, through plain Pandoc and truedeck's own filters, with Quarto's everyday touches."""

import json
import posixpath
from dataclasses import asdict, dataclass
from functools import cache, reduce
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from truedeck.check.document import quoted
from truedeck.compute.results import Results
from truedeck.documents.document import read_segments
from truedeck.documents.reading import front_matter, read_file
from truedeck.project.course import Course
from truedeck.project.formats import formats_in
from truedeck.project.yaml_files import Mapping, merged, setting
from truedeck.render.extension import EXTENSION
from truedeck.render.filter_data import FILTER_DATA, filter_data
from truedeck.render.page import Page
from truedeck.system import toolchain
from truedeck.system.files import write_atomically
from truedeck.system.machine import temporary_folder

SCRIPT = Path(__file__).with_name("draft.lua")
HEADINGS = "h1, h2, h3, h4, h5, h6"
ROWS = {"header": "thead > tr", "odd": "tbody > tr:nth-child(odd)", "even": "tbody > tr:nth-child(even)"}

tools = cache(toolchain.quarto)


@dataclass(frozen=True)
class Options:
    """The settings of a page that change what Pandoc writes."""

    is_deck: bool
    math: str
    slide_level: int
    incremental: bool
    stretches: bool
    usual_callouts: bool  # in English, and in Quarto's default style
    decimal_mark: str


def options_of(course: Course, page: Page) -> Options:
    path, kind = course.root / page.source, "revealjs" if page.is_deck else "html"
    levels = [*(level for _, level in course.settings_chain(path)), front_matter(read_file(path, page.source))]
    formats = [{name: each for name, each in formats_in(level).items() if name.endswith(kind)} for level in levels]
    parts = [part for level, named in zip(levels, formats, strict=True) for part in (level, *named.values())]
    settings: Mapping = reduce(merged, (part for part in parts if isinstance(part, dict)), {})
    has_our_look = any("truedeck-revealjs" in named for named in formats)
    math, level = settings.get("html-math-method"), settings.get("slide-level")
    return Options(
        page.is_deck,
        math=str(setting(math, "method") or math or "mathjax"),
        slide_level=level if isinstance(level, int) else 2,
        incremental=settings.get("incremental") is True,
        stretches=page.is_deck and settings.get("auto-stretch", not has_our_look) is True,
        usual_callouts=str(settings.get("lang", "en")).startswith("en")
        and not any(str(name).startswith(("callout-", "language")) for name in settings),
        decimal_mark=str(setting(settings, "truedeck", "decimal-mark") or "."),
    )


def drafts(
    course: Course,
    results: Results,
    page: Page,
    options: Options,
    texts: list[str],
    definitions: str,
    references: dict[str, str],
) -> list[str]:
    """`definitions` is Markdown that holds for every text, and `references` the HTML of cross-references by label."""
    quotes = [quote[1:] for text in texts for segment in read_segments(text) for quote in quoted(segment)]
    with temporary_folder() as project:
        write_atomically(project / FILTER_DATA, filter_data(results, quotes))
        request = asdict(options) | {
            "texts": [text.expandtabs(4) for text in texts],
            "definitions": definitions,
            "references": references,
        }
        request |= {
            "profiles": course.profiles,
            "project": str(project),
            "filters": str(course.root / EXTENSION / "filters"),
        }
        answer = tools().run("pandoc", "--from", str(SCRIPT), cwd=project, given=json.dumps(request))
    return [_touched_up(html, page) for html in json.loads(answer)]


def _touched_up(html: str, page: Page) -> str:
    tree = LexborHTMLParser(f"<body>{html}")
    for image in tree.css("img"):
        source = "data-src" if page.is_deck else "src"
        if (address := image.attrs.get(source) or "").startswith("/"):
            folder = posixpath.dirname(page.output)
            image.attrs[source] = posixpath.relpath("/", f"/{folder}") + address
        if (alt := image.attrs.get("data-fig-alt")) is not None:
            image.attrs["alt"] = alt
            del image.attrs["data-fig-alt"]
    _add_class(tree.css("table"), "caption-top")
    for name, rows in ROWS.items():
        _add_class(tree.css(rows), name)
    (_as_slides if page.is_deck else _as_text)(tree)
    return (tree.body and tree.body.inner_html) or ""


def _as_slides(tree: LexborHTMLParser) -> None:
    _add_class(tree.css("section.title-slide"), "center")
    for heading in tree.css(f"section.slide > :is({HEADINGS}):first-child"):
        for name in list(heading.attributes):
            del heading.attrs[name]


def _as_text(tree: LexborHTMLParser) -> None:
    _add_class(tree.css("table"), "table")
    _add_class(tree.css("blockquote"), "blockquote")
    _add_class(tree.css("img:not([height])"), "img-fluid")
    for heading in tree.css(f"section > :is({HEADINGS}):first-child:not(h1)"):
        _add_class([heading], "anchored")
        heading.attrs["data-anchor-id"] = (heading.parent and heading.parent.id) or ""


def _add_class(nodes: list[LexborNode], name: str) -> None:
    for node in nodes:
        node.attrs["class"] = f"{node.attrs.get('class') or ''} {name}".strip()
