"""The downloads of a page. Each is stored under the page's fingerprint, so it goes when the page changes."""

from pathlib import PurePosixPath

from truedeck.render.page import Page
from truedeck.render.store import Product, Store
from truedeck.system.files import fingerprint

HOME_PAGE = "index.html"


def downloads_of(page: Page) -> dict[str, str]:
    """The names of the files that `export` makes of a page, each with the text of its link."""
    path = PurePosixPath(page.output)
    if page.output == HOME_PAGE:
        return {}
    stem = "-".join(["downloads/" + path.stem, *path.parts[:-1]])
    if page.is_deck:
        return {f"{stem}.html": "Slides as one offline file", f"{stem}.pdf": "Slides as PDF"}
    return {f"{stem}.pdf": "Notes as PDF"}


def wanted_downloads(rendered: list[Product]) -> list[tuple[str, str, Page]]:
    pages = {product.key: Page(**product.facts) for product in rendered}
    return [(fingerprint(key, name), name, page) for key, page in pages.items() for name in downloads_of(page)]


def stored_downloads(store: Store, rendered: list[Product]) -> list[Product]:
    return [product for key, _, _ in wanted_downloads(rendered) if (product := store.get(key))]
