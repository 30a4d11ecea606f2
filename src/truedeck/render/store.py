"""The files that earlier builds made, kept by content under the fingerprint of what they were made from."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from truedeck.system.files import digest, file_digest, read_sealed, remove_others, write_atomically, write_sealed


@dataclass(frozen=True)
class Product:
    key: str
    files: dict[str, str]  # digests, by name within the site
    facts: Any


class Store:
    def __init__(self, folder: Path) -> None:
        self.receipts = folder / "receipts"
        self.blobs = folder / "blobs"
        self.is_whole = cache(lambda blob: file_digest(self.blobs / blob) == blob)

    def get(self, key: str) -> Product | None:
        """None also if any part of it is damaged."""
        receipt = read_sealed(self.receipts / key)
        if receipt and receipt["key"] == key and all(map(self.is_whole, receipt["files"].values())):
            return Product(**receipt)
        return None

    def put(self, key: str, files: dict[str, bytes], facts: Any = None) -> Product:
        product = Product(key, {name: self.add(content) for name, content in files.items()}, facts)
        write_sealed(self.receipts / key, vars(product))
        return product

    def add(self, content: bytes) -> str:
        blob = digest(content)
        write_atomically(self.blobs / blob, content)
        return blob

    def read(self, blob: str) -> bytes:
        return (self.blobs / blob).read_bytes()

    def keep_only(self, products: list[Product]) -> None:
        remove_others(self.receipts, {self.receipts / product.key for product in products})
        blobs = {blob for product in products for blob in product.files.values()}
        remove_others(self.blobs, {self.blobs / blob for blob in blobs})
