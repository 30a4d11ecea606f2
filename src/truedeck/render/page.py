"""What a rendered page holds, read once from its HTML."""

import json
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

# What Quarto and truedeck leave in a page when they cannot resolve something.
PLACEHOLDER = re.compile(
    r"\?(?:@|var:|meta:|env:)[\w.:-]*\w|\\(?:val|lit)\s*\{[^}]*\}|\]\{(?:v|claim)=[^}]*\}|\{\{< .*? >\}\}"
    r"|b58fc729-690b-4000-b19f-365a4093b2ff|QUARTO_?SHORTCODE\w*|^:::+",
    re.MULTILINE,
)
REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
LOADED = {
    "src": "script, img, iframe, embed, source, video, audio, track",
    "data-src": "img, iframe, source, video, audio",
    "href": "link[rel~=stylesheet], link[rel~=icon], link[rel~=preload], link[rel~=modulepreload]",
    "data": "object",
    "poster": "video",
    "data-background-image": "section",
    "data-background-video": "section",
    "data-background-iframe": "section",
}


@dataclass(frozen=True)
class Page:
    source: str
    output: str
    title: str
    subtitle: str = ""
    is_deck: bool = False
    # As Pandoc saw them: kind, key, text, and whether it arrived. None if the filters did not run.
    marks: list[list[Any]] | None = field(default_factory=list)
    placeholders: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    loads: list[str] = field(default_factory=list)
    has_speaker_notes: bool = False
    remote: list[list[str]] = field(default_factory=list)  # what other hosts serve: address, slide id and title
    bad_formulas: list[list[str]] = field(default_factory=list)  # TeX and error
    plugins: list[str] = field(default_factory=list)  # of reveal.js, where they need files or a server beside the deck
    is_unconfirmed: bool = False  # its cells record, and what they print here may come from other numbers


def words_of(tree: LexborHTMLParser) -> dict[str, str]:
    """truedeck's own words, in the page's language."""
    listed = tree.css_first("script#td-words")
    return dict(json.loads(listed.text())) if listed else {}


def plain_text(node: LexborNode) -> str:
    """With each formula as it is read, and not as TeX."""
    for formula in node.css("span.math[data-plain]"):
        formula.replace_with(formula.attributes["data-plain"] or "")
    return " ".join(node.text().split())


def read_page(source: str, output: str, whole: LexborHTMLParser, bad_formulas: list[list[str]]) -> Page:
    tree = whole.clone()

    def values(selector: str, attribute: str) -> list[str]:
        return sorted({value for node in tree.css(selector) if (value := node.attributes.get(attribute))})

    def text_of(selector: str) -> str:
        node = tree.css_first(selector)
        return plain_text(node) if node else ""

    listed = tree.css_first("script#td-marks")
    marks = _with_arrival(tree, json.loads(listed.text())) if listed else None
    loads = [url for attribute, tags in LOADED.items() for url in values(tags, attribute) if url[:5] != "data:"]
    ids, links = values("[id]", "id") + values("a[name]", "name"), values("a", "href")
    title, subtitle = text_of("h1.title") or text_of("main h1") or PurePosixPath(source).stem, text_of(".subtitle")
    is_deck = tree.css_first(".reveal > .slides") is not None
    has_notes = tree.css_first("aside.notes, div.notes, [data-notes]") is not None
    remote = [
        [url, *_slide_of(node)]
        for attribute, tags in LOADED.items()
        for node in tree.css(tags)
        if REMOTE.match(url := node.attributes.get(attribute) or "")
    ]
    loads = [url for url in loads if not REMOTE.match(url)]
    plugins = [
        name for name in ("chalkboard", "multiplex") if tree.css_first(f"script[src*='/plugin/'][src*='{name}']")
    ]
    tree.strip_tags(["script", "style", "pre", "code"])
    for recorded_text in reversed(tree.css("span[data-v], [data-v] td")):  # which may look like anything
        recorded_text.decompose()
    placeholders = sorted(set(PLACEHOLDER.findall(tree.body.text() if tree.body else "")))
    return Page(
        source,
        output,
        title,
        subtitle,
        is_deck,
        marks,
        placeholders,
        ids,
        links,
        loads,
        has_notes,
        remote,
        bad_formulas,
        plugins,
    )


def _slide_of(inner: LexborNode) -> tuple[str, str]:
    node: LexborNode | None = inner
    while node and node.tag != "section":
        node = node.parent
    heading = node and node.css_first("h1, h2, h3, h4, h5, h6")
    return (node.id or "" if node else ""), (plain_text(heading) if heading else "")


def _with_arrival(tree: LexborHTMLParser, seen: list[dict[str, Any]]) -> list[list[Any]]:
    def squeezed(text: str) -> str:
        return "".join(text.split())

    shown = {("math", ""): [squeezed(node.text()) for node in tree.css("span.math")]}
    for node in tree.css("[data-v], [data-claim]"):
        for attribute in ("v", "claim"):
            shown.setdefault((attribute, node.attributes.get(f"data-{attribute}") or ""), []).append(
                squeezed(node.text())
            )

    def has_arrived(mark: dict[str, Any]) -> bool:
        place = {"math": ("math", ""), "claim": ("claim", mark["key"])}.get(mark["kind"], ("v", mark["key"]))
        wanted = squeezed(mark["shown"])
        return any(text == wanted if mark["kind"] == "pin" else wanted in text for text in shown.get(place, []))

    # Of the front matter, a page shows only some fields.
    return [[mark["kind"], mark["key"], mark["text"], not mark["body"] or has_arrived(mark)] for mark in seen]
