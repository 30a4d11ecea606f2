"""Join separately rendered pages into the site that one Quarto run would have made."""

import json
import re
from collections.abc import Callable
from html import unescape
from urllib.parse import unquote

from truedeck.render.jobs import pages_of
from truedeck.render.page import Page
from truedeck.render.store import Product, Store
from truedeck.site.home import linked_up
from truedeck.system.files import fingerprint, json_bytes

Parts = list[tuple[list[Page], bytes]]  # the pages of each render, and its version of a file


def _joined_lists(parts: Parts) -> bytes:
    return json_bytes([entry for _, content in parts for entry in json.loads(content)])


def _joined_sitemaps(parts: Parts) -> bytes:
    # Without dates, which would be those of the render and not of the text.
    urls = "".join(
        f"<url>{place}</url>\n"
        for pages, xml in parts
        for place in re.findall("<loc>.*?</loc>", xml.decode())
        if unquote(unescape(place)).endswith(tuple(f"{page.output}</loc>" for page in pages))
    )
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return f"{opening}\n{urls}</urlset>\n".encode()


# Every page contributes to these.
JOINED: dict[str, Callable[[Parts], bytes]] = {
    "search.json": _joined_lists,
    "listings.json": _joined_lists,
    "sitemap.xml": _joined_sitemaps,
}


def assemble(store: Store, rendered: list[Product], downloads: list[Product]) -> Product:
    """The whole site, as one product."""
    files = {name: blob for product in [*reversed(rendered), *downloads] for name, blob in product.files.items()}
    # Each render also writes an index.html that redirects to its page. The real one wins.
    files |= {page.output: product.files[page.output] for product in rendered for page in pages_of(product)}

    key = fingerprint([product.files for product in [*rendered, *downloads]], [product.key for product in rendered])
    shared = store.get(key)
    if not shared:
        made = linked_up(pages_of(*rendered), files, lambda name: store.read(files[name]))
        for name, join in JOINED.items():
            parts = [(pages_of(each), store.read(each.files[name])) for each in rendered if name in each.files]
            made |= {name: join(parts)} if parts else {}
        shared = store.put(key, made)
    return Product(key, files | shared.files, None)
