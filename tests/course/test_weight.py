"""A deck must open quickly on a poor connection."""

import gzip
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from support.courses import ROOT

DECKS = sorted(deck.stem for deck in (ROOT / "slides").glob("[!_]*.qmd"))


@pytest.mark.parametrize("deck", DECKS)
def test_first_load_is_under_two_megabytes_compressed(browser, example, example_url, deck):
    browser.open(f"{example_url}slides/{deck}.html")
    figures = browser.run("return [...document.querySelectorAll('.slides img')].map((image) => image.src)")
    assert figures
    assert set(figures) <= set(browser.requests), "the figures of distant slides count too"
    paths = {unquote(urlsplit(url.removeprefix(example_url)).path) for url in browser.requests}
    files = [example.root / "_site" / path for path in paths if Path(path).name != "favicon.ico"]
    assert {".html", ".js", ".css"} <= {file.suffix for file in files}
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    print(f"{deck}: {len(files)} files, {size:,} bytes")
    assert size < 2_000_000
