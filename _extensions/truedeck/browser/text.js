// Pages that are read rather than projected: on a phone, by keyboard and on paper.

import { CELL } from "./controls.js";
import { element } from "./dom.js";
import { offerEnlarging } from "./enlarge.js";
import { pinControls } from "./pinned.js";
import { word } from "./words.js";

const SCROLLERS = ".td-scroll, .math.display, pre, div.sourceCode, .cell-output > div, .cell-output-display";

/** Returns what undoes it. */
export function scrollWideContent(root) {
  const frames = [...root.querySelectorAll("table:not(td-widget *, .td-scroll > *)")].map((table) => {
    const frame = element("div", { class: "td-scroll" });
    table.replaceWith(frame);
    frame.append(table);
    return frame;
  });
  const scrollers = root.querySelectorAll(SCROLLERS);
  const reachByKeyboard = new ResizeObserver((entries) => {
    for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  for (const scroller of scrollers) reachByKeyboard.observe(scroller);
  return () => {
    reachByKeyboard.disconnect();
    for (const scroller of scrollers) scroller.removeAttribute("tabindex");
    for (const frame of frames) frame.replaceWith(...frame.childNodes);
  };
}

/** Quarto's table of contents stands in the margin, which a phone does not have. */
function foldContents(root) {
  const contents = document.querySelector(".sidebar #TOC");
  if (!contents?.querySelector("ul")) return;
  const list = contents.querySelector("ul").cloneNode(true);
  for (const part of [list, ...list.querySelectorAll("ul, a")]) {
    for (const name of part.getAttributeNames()) if (name !== "href") part.removeAttribute(name);
  }
  const title = element("summary", {}, contents.querySelector("h2")?.textContent ?? word("contents"));
  const folded = element("details", { class: "td-contents" }, title, list);
  const header = root.querySelector(":scope > #title-block-header");
  if (header) header.after(folded);
  else root.prepend(folded);
}

/** The preview of a cross-reference is a copy, in which no control would work. */
export function leaveWidgetsOut(preview) {
  if (document.contains(preview)) return;
  const [first, ...others] = preview.querySelectorAll(CELL);
  first?.replaceWith(element("p", { class: "td-left-out" }, word("widget-left-out")));
  for (const cell of others) cell.remove();
}

function unfoldForPaper() {
  for (const details of document.querySelectorAll("details")) details.open = true;
  for (const pane of document.querySelectorAll(".tab-pane[aria-labelledby]:not([data-tab-title])")) {
    pane.dataset.tabTitle = document.getElementById(pane.getAttribute("aria-labelledby"))?.textContent ?? "";
  }
}

export function tendText() {
  offerEnlarging();
  pinControls();
  const root = document.querySelector("main");
  if (!root) return;
  foldContents(root);
  addEventListener("load", () => scrollWideContent(root));
  root.addEventListener("td-changed", ({ target }) => scrollWideContent(target));
  addEventListener("beforeprint", unfoldForPaper);
  // Quarto's folded callouts open on a click only.
  for (const header of root.querySelectorAll(".callout-header[data-bs-toggle]")) {
    header.setAttribute("role", "button");
    header.removeAttribute("aria-label");
    header.tabIndex = 0;
    header.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      header.click();
    });
  }
}
