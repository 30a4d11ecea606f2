"""A page of the site as a PDF."""

from base64 import b64decode
from io import BytesIO
from urllib.parse import quote

from pypdf import PageObject, PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject, PdfObject
from selenium.webdriver.common.print_page_options import PrintOptions

from truedeck.render.page import Page
from truedeck.system.browser import Browser
from truedeck.system.errors import CourseError

CENTIMETRES_A_PIXEL = 2.54 / 96
A4, MARGIN = (21.0, 29.7), 1.8  # centimetres
NUMBER_SIZE, NUMBER_RISE = 9, 26  # points
DIGIT_WIDTH = 0.556  # of the size, in Helvetica

PREPARE = """
    // Links within the site would lead to the server that is only there for printing.
    for (const link of document.querySelectorAll("a[href]")) {
      const isAnchor = link.pathname === location.pathname && link.hash && !link.hash.startsWith("#/");
      if (isAnchor) link.setAttribute("href", link.hash);
      else if (link.origin === location.origin) link.removeAttribute("href");
    }
    dispatchEvent(new Event("beforeprint"));
    await truedeck.settled();
    // reveal.js gives a deck's body the size of one sheet.
    return {
      error: document.querySelector(".observablehq--error")?.textContent,
      size: [document.body.style.width, document.body.style.height].map(parseFloat),
    };
"""


def print_page(browser: Browser, address: str, page: Page, may_be_online: bool = False) -> bytes:
    browser.open(f"{address}{quote(page.output)}{'?print-pdf' if page.is_deck else ''}")
    state = browser.run(PREPARE)
    # The browser has no network here, so a widget that is allowed one cannot be held to working.
    if state["error"] and not (may_be_online and browser.outside_requests):
        raise CourseError(f"A widget fails ({state['error'].strip()}). `check --browser` says where.")
    options = PrintOptions()
    options.background = True
    options.page_width, options.page_height = [CENTIMETRES_A_PIXEL * px for px in state["size"]] if page.is_deck else A4
    options.margin_top = options.margin_bottom = options.margin_left = options.margin_right = MARGIN * (
        not page.is_deck
    )
    pdf = b64decode(browser.driver.print_page(options))
    return pdf if page.is_deck else _with_page_numbers(pdf)


def _with_page_numbers(pdf: bytes) -> bytes:
    """Firefox prints no footer for a program, and has no CSS for one."""
    document = PdfWriter(clone_from=BytesIO(pdf))
    font = _dictionary(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for number, sheet in enumerate(document.pages, 1):
        left = (sheet.mediabox.width - DIGIT_WIDTH * NUMBER_SIZE * len(str(number))) / 2
        stamp = PageObject.create_blank_page(width=sheet.mediabox.width, height=sheet.mediabox.height)
        stamp[NameObject("/Resources")] = _dictionary(Font=_dictionary(Number=font))
        text = ContentStream(None, None)
        text.set_data(f"BT 0.3 g /Number {NUMBER_SIZE} Tf {left:.1f} {NUMBER_RISE} Td ({number}) Tj ET".encode())
        stamp[NameObject("/Contents")] = text
        sheet.merge_page(stamp)
        sheet.compress_content_streams()
    document.compress_identical_objects()
    numbered = BytesIO()
    document.write(numbered)
    return numbered.getvalue()


def _dictionary(**entries: PdfObject) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})
