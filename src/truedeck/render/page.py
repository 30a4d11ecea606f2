"""What a rendered page holds, read once from its HTML."""

import json
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from selectolax.lexbor import LexborHTMLParser

# What Quarto and truedeck leave in a page when they cannot resolve something.
PLACEHOLDER = re.compile(
    r"\?(?:@|var:|meta:|env:)[\w.:-]*\w|\\(?:val|lit)\s*\{[^}]*\}|\]\{(?:v|claim)=[^}]*\}|\{\{< .*? >\}\}"
    r"|b58fc729-690b-4000-b19f-365a4093b2ff|QUARTO_?SHORTCODE\w*|^:::+",
    re.MULTILINE,
)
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
    subtitle: str
    is_deck: bool
    marks: list[list[Any]] | None  # as Pandoc saw them: kind, key, text, and whether it arrived; None without filters
    placeholders: list[str]
    ids: list[str]
    links: list[str]
    loads: list[str]
    has_speaker_notes: bool


def output_name(source: str) -> str:
    return str(PurePosixPath(source).with_suffix(".html"))


def read_page(source: str, html: bytes) -> Page:
    tree = LexborHTMLParser(html)

    def values(selector: str, attribute: str) -> list[str]:
        return sorted({value for node in tree.css(selector) if (value := node.attributes.get(attribute))})

    def text_of(selector: str) -> str:
        node = tree.css_first(selector)
        return " ".join(node.text().split()) if node else ""

    listed = tree.css_first("script#td-marks")
    marks = _with_arrival(tree, json.loads(listed.text())) if listed else None
    loads = [url for attribute, tags in LOADED.items() for url in values(tags, attribute) if url[:5] != "data:"]
    ids, links = values("[id]", "id") + values("a[name]", "name"), values("a", "href")
    title, subtitle = text_of("h1.title") or PurePosixPath(source).stem, text_of(".subtitle")
    is_deck = tree.css_first(".reveal > .slides") is not None
    has_notes = tree.css_first("aside.notes, div.notes, [data-notes]") is not None
    tree.strip_tags(["script", "style", "pre", "code"])
    for recorded_text in reversed(tree.css("span[data-v], [data-v] td")):  # which may look like anything
        recorded_text.decompose()
    placeholders = sorted(set(PLACEHOLDER.findall(tree.body.text() if tree.body else "")))
    return Page(
        source, output_name(source), title, subtitle, is_deck, marks, placeholders, ids, links, loads, has_notes
    )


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
