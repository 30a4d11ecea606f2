"""A page of the site as a PDF."""

from base64 import b64decode
from urllib.parse import quote

from selenium.webdriver.common.print_page_options import PrintOptions

from truedeck.render.page import Page
from truedeck.system.errors import CourseError
from truedeck.system.firefox import Firefox

CENTIMETRES_A_PIXEL = 2.54 / 96
A4, MARGIN = (21.0, 29.7), 1.8  # centimetres

PREPARE = """
    // Links within the site would lead to the server that is only there for printing.
    for (const link of document.querySelectorAll("a[href]")) {
      const isAnchor = link.pathname === location.pathname && link.hash && !link.hash.startsWith("#/");
      if (isAnchor) link.setAttribute("href", link.hash);
      else if (link.origin === location.origin) link.removeAttribute("href");
    }
    dispatchEvent(new Event("beforeprint"));
    await truedeck.settled();
    const sheet = document.querySelector(".pdf-page");
    return {
      error: document.querySelector(".observablehq--error, .katex-error")?.textContent,
      size: sheet && [document.body.offsetWidth, sheet.offsetHeight - Reveal.getConfig().pdfPageHeightOffset],
    };
"""


def print_page(browser: Firefox, address: str, page: Page) -> bytes:
    browser.open(f"{address}{quote(page.output)}{'?print-pdf' if page.is_deck else ''}")
    state = browser.run(PREPARE)
    if state["error"]:
        raise CourseError(f"A widget or formula fails ({state['error'].strip()}). `check --browser` says where.")
    options = PrintOptions()
    options.background = True
    options.page_width, options.page_height = [CENTIMETRES_A_PIXEL * px for px in state["size"]] if page.is_deck else A4
    options.margin_top = options.margin_bottom = options.margin_left = options.margin_right = MARGIN * (
        not page.is_deck
    )
    return b64decode(browser.driver.print_page(options))
