"""The home page's list of lectures, with the downloads that exist."""

import re
from collections.abc import Container
from html import escape
from urllib.parse import quote

from truedeck.render.page import Page
from truedeck.site.downloads import downloads_of

LIST = re.compile(r'<div id="lectures">.*?</div>', re.DOTALL)


def with_lectures(home: bytes, pages: list[Page], files: Container[str]) -> bytes:
    """Fill `::: {#lectures}`. A deck and notes with the same file name are one lecture."""
    lectures: dict[str, list[Page]] = {}
    for page in sorted(pages, key=lambda page: (_in_counting_order(page), not page.is_deck)):
        if "/" in page.output:
            lectures.setdefault(page.output.partition("/")[2], []).append(page)
    items = "\n".join(_lecture(parts, files) for parts in lectures.values())
    return LIST.sub(lambda _: f'<div id="lectures">\n<ul>\n{items}\n</ul>\n</div>', home.decode()).encode()


def _in_counting_order(page: Page) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), page.output.partition("/")[2])


def _lecture(pages: list[Page], files: Container[str]) -> str:
    def link(name: str, text: str, attribute: str = "") -> str:
        label = escape(f"{text}: {pages[0].title}")
        return f'<a href="{quote(name)}" aria-label="{label}"{attribute}>{text}</a>'

    opened = [link(page.output, "Slides" if page.is_deck else "Notes") for page in pages]
    saved = [link(*item, " download") for page in pages for item in downloads_of(page).items() if item[0] in files]
    lines = {"td-subtitle": escape(pages[0].subtitle), "td-pages": " ".join(opened), "td-downloads": " ".join(saved)}
    body = "".join(f'<p class="{name}">{line}</p>' for name, line in lines.items() if line)
    return f"<li><h2>{escape(pages[0].title)}</h2>{body}</li>"
