"""The downloads of a page. Each is stored under the page's fingerprint, so it goes when the page changes."""

from pathlib import PurePosixPath

from truedeck.render.jobs import pages_of
from truedeck.render.page import Page
from truedeck.render.store import Product, Store
from truedeck.system.files import fingerprint

HOME_PAGE = "index.html"


def downloads_of(page: Page) -> dict[str, str]:
    """The names of the files that `export` makes of a page, each with the key of its link's words."""
    path = PurePosixPath(page.output)
    if (page.output == HOME_PAGE and not page.is_deck) or page.output == "404.html" or path.suffix != ".html":
        return {}
    stem = "-".join(["downloads/" + path.stem, *path.parts[:-1]])
    return (
        {f"{stem}.html": "slides-file", f"{stem}.pdf": "slides-pdf"} if page.is_deck else {f"{stem}.pdf": "notes-pdf"}
    )


def wanted_downloads(rendered: list[Product]) -> list[tuple[str, str, Page]]:
    pages = [(product.key, page) for product in rendered for page in pages_of(product)]
    return [(fingerprint(key, name), name, page) for key, page in pages for name in downloads_of(page)]


def stored_downloads(store: Store, rendered: list[Product]) -> list[Product]:
    return [product for key, _, _ in wanted_downloads(rendered) if (product := store.get(key))]
