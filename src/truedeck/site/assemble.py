"""Join separately rendered pages into the site that one Quarto run would have made."""

import json
import re
from collections.abc import Callable
from html import unescape
from urllib.parse import unquote

from truedeck.render.page import Page
from truedeck.render.store import Product, Store
from truedeck.site.downloads import HOME_PAGE
from truedeck.site.home import with_lectures
from truedeck.system.files import fingerprint, json_bytes


def _joined_lists(parts: dict[str, bytes]) -> bytes:
    return json_bytes([entry for content in parts.values() for entry in json.loads(content)])


def _joined_sitemaps(parts: dict[str, bytes]) -> bytes:
    # Without dates, which would be those of the render and not of the text.
    places = [(page, place) for page, xml in parts.items() for place in re.findall("<loc>.*?</loc>", xml.decode())]
    urls = "".join(
        f"<url>{place}</url>\n" for page, place in places if unquote(unescape(place)).endswith(f"{page}</loc>")
    )
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return f"{opening}\n{urls}</urlset>\n".encode()


# Every page contributes to these.
JOINED: dict[str, Callable[[dict[str, bytes]], bytes]] = {
    "search.json": _joined_lists,
    "listings.json": _joined_lists,
    "sitemap.xml": _joined_sitemaps,
}


def assemble(store: Store, rendered: list[Product], downloads: list[Product]) -> Product:
    """The whole site, as one product."""
    pages = [Page(**product.facts) for product in rendered]
    files = {name: blob for product in [*rendered, *downloads] for name, blob in product.files.items()}
    # Each render also writes an index.html that redirects to its page. The real one wins.
    files |= {page.output: product.files[page.output] for page, product in zip(pages, rendered, strict=True)}

    key = fingerprint([product.files for product in [*rendered, *downloads]], [product.key for product in rendered])
    shared = store.get(key)
    if not shared:
        made = {HOME_PAGE: with_lectures(store.read(files[HOME_PAGE]), pages, files)} if HOME_PAGE in files else {}
        for name, join in JOINED.items():
            parts = {each.facts["output"]: store.read(each.files[name]) for each in rendered if name in each.files}
            made |= {name: join(parts)} if parts else {}
        shared = store.put(key, made)
    return Product(key, files | shared.files, None)
