"""The home page's list of lectures and other pages, with the downloads that exist, and each deck's links back."""

import json
import posixpath
import re
from collections.abc import Callable, Container
from html import escape
from itertools import groupby
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser

from truedeck.render.page import Page, words_of
from truedeck.site.downloads import HOME_PAGE, downloads_of
from truedeck.site.lectures import NOTES, Lecture, folder_of, sort_into_lectures

LIST = re.compile(r'<div id="lectures">.*?</div>', re.DOTALL)
RELATED = re.compile(
    rb'(id="td-source">[^<]*</script>)(?:<script type="application/json" id="td-related">[^<]*</script>)?'
)


def linked_up(pages: list[Page], files: Container[str], read: Callable[[str], bytes]) -> dict[str, bytes]:
    """The files that change. None does unless the home page has `::: {#lectures}`."""
    home = read(HOME_PAGE).decode() if HOME_PAGE in files else ""
    if not LIST.search(home) or not (words := words_of(LexborHTMLParser(home))):
        return {}
    lectures, others = sort_into_lectures(pages)
    items = "\n".join(_lecture(lecture, files, words) for lecture in lectures)
    listing = f'<div id="lectures">\n<ul>\n{items}\n</ul>\n{_other_pages(others, files, words)}</div>'
    changed = {HOME_PAGE: LIST.sub(lambda _: listing, home).encode()}
    for lecture in lectures:
        notes = [page.output for page in lecture.pages if not page.is_deck]
        for deck in (page.output for page in lecture.pages if page.is_deck):
            changed[deck] = _with_links(
                read(deck), deck, dict(zip(("home", "notes"), [HOME_PAGE, *notes], strict=False))
            )
    return changed


def _lecture(lecture: Lecture, files: Container[str], words: dict[str, str]) -> str:
    first = lecture.pages[0]

    def label(page: Page) -> str:
        return (
            words["slides"]
            if page.is_deck
            else words["notes"]
            if folder_of(page) in (NOTES, "")
            else _folder_name(page)
        )

    lines = {
        "td-subtitle": escape(first.subtitle),
        "td-pages": " ".join(_link(page.output, label(page), first) for page in lecture.pages),
        "td-downloads": " ".join(
            _link(
                name,
                words[key] if page.is_deck or label(page) == words["notes"] else f"{label(page)} (PDF)",
                first,
                " download",
            )
            for page in lecture.pages
            for name, key in downloads_of(page).items()
            if name in files
        ),
    }
    number = escape(words["lecture"].replace("{number}", str(lecture.number)))
    body = "".join(f'<p class="{name}">{line}</p>' for name, line in lines.items() if line)
    return f'<li><p class="td-number">{number}</p><h2>{escape(first.title)}</h2>{body}</li>'


def _other_pages(pages: list[Page], files: Container[str], words: dict[str, str]) -> str:
    def item(page: Page) -> str:
        saved = "".join(f" ({_link(name, 'PDF', page, ' download')})" for name in downloads_of(page) if name in files)
        return f'<li><a href="{quote(page.output)}">{escape(page.title)}</a>{saved}</li>'

    sections = ""
    for name, group in groupby(sorted(pages, key=lambda page: (not folder_of(page), folder_of(page))), _folder_name):
        heading, items = escape(name or words["more-pages"]), "".join(map(item, group))
        sections += f'<section class="td-more"><h2>{heading}</h2><ul>{items}</ul></section>\n'
    return sections


def _folder_name(page: Page) -> str:
    name = re.sub("[-_]+", " ", folder_of(page))
    return name[:1].upper() + name[1:]


def _link(name: str, text: str, about: Page, attribute: str = "") -> str:
    label = escape(f"{text}: {about.title}")
    return f'<a href="{quote(name)}" aria-label="{label}"{attribute}>{escape(text)}</a>'


def _with_links(html: bytes, deck: str, targets: dict[str, str]) -> bytes:
    links = {kind: quote(posixpath.relpath(name, posixpath.dirname(deck) or ".")) for kind, name in targets.items()}
    script = f'<script type="application/json" id="td-related">{json.dumps(links)}</script>'
    return RELATED.sub(lambda source: source[1] + script.encode(), html, count=1)
