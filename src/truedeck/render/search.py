"""The search index, made to hold what a reader will see on following an entry."""

from typing import Any
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from truedeck.render.page import Page, plain_text, words_of

SEARCH_INDEX = "search.json"
# Speaker notes, the source of widgets, and answers that are folded away or still to be guessed.
UNSEEN = "script, style, nav, header, aside.notes, div.notes, .hidden, [hidden], .callout-collapse:not(.show), .ask"
BLOCKS = "p, li, td, th, div, pre, figcaption, h1, h2, h3, h4, h5, h6"


def as_shown(index: list[dict[str, Any]], page: Page, tree: LexborHTMLParser) -> list[dict[str, Any]]:
    """Rewrites the page's entries, and uses up the tree."""
    own = [entry for entry in index if unquote(entry["href"].partition("#")[0]) == page.output]
    if not own:
        return index
    kind = "slides" if page.is_deck else "notes" if page.source.startswith("notes/") else None
    label = words_of(tree).get(kind or "")
    for node in reversed(tree.css(UNSEEN)):
        node.decompose()
    for node in tree.css(BLOCKS):
        node.insert_after(" ")
    by_id = {node.attributes["id"]: node for node in tree.css("[id]")}
    gone = []
    # The last first, so that each section's text is taken out of whatever holds it.
    for entry in reversed(own):
        anchor = unquote(entry["href"].partition("#")[2]).lstrip("/")
        section = by_id.get(anchor) if anchor else tree.css_first("main, .reveal")
        if section:
            heading = section.css_first("h1, h2") if anchor else None
            entry |= {"section": _take(heading)} if heading else {}
            entry["text"] = _take(section)
        else:
            gone.append(entry)
        entry["title"] = f"{page.title} · {label}" if label else page.title
    return [entry for entry in index if entry not in gone]


def _take(node: LexborNode) -> str:
    text = plain_text(node)
    node.remove()
    return text
