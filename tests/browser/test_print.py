"""What the PDFs do with content that does not fit on one page."""

import io
import re
from types import SimpleNamespace

from pypdf import PdfReader

from truedeck.export.pdf import print_page


def printed(browser, address, output):
    page = SimpleNamespace(output=output, is_deck=output.startswith("slides/"))
    return PdfReader(io.BytesIO(print_page(browser, address, page))).pages


def pages_with(pages, text):
    return [number for number, page in enumerate(pages) if text in " ".join(page.extract_text().split())]


def test_layers_get_a_page_each_and_what_scrolls_runs_on(browser, hall_url):
    pages = printed(browser, hall_url, "slides/hall.html")
    (bottom,), (top,) = pages_with(pages, "Bottom layer"), pages_with(pages, "Top layer")
    assert pages_with(pages, "Above the layers.") == [bottom, top]
    assert pages_with(pages, "The last line.") > pages_with(pages, "Long")
    assert pages_with(pages, "last line of code") > pages_with(pages, "first line of code")
    assert len(pages_with(pages, "One step.")) == 1
    assert pages_with(pages, "Home") == []

    # Under Quarto's own theme, and with a long slide last.
    pages = printed(browser, hall_url, "slides/plain.html")
    assert pages_with(pages, "The matrix for") == [1, 2]
    assert pages_with(pages, "Suspendisse potenti.")[-1] == len(pages) - 1


def test_notes_have_numbered_pages_whole_answers_and_tables_apart(browser, hall_url):
    pages = printed(browser, hall_url, "notes/hall.html")
    assert all(page.extract_text().endswith(str(number)) for number, page in enumerate(pages, 1))
    for which in ("first", "second", "third", "fourth"):
        (page,) = pages_with(pages, f"The {which} answer opens")
        assert pages_with(pages, f"The {which} answer closes") == [page]
    assert pages_with(pages, "On this page") == []

    (page,) = pages_with(pages, "mahogany")
    (row,) = [line for line in pages[page].extract_text(extraction_mode="layout").splitlines() if "mahogany" in line]
    assert re.search(r"mahogany {15,}sycamore", row)
