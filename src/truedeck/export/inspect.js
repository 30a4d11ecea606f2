// What is wrong with the page that this is imported into.

const SLACK = 2; // pixels
// Parts that are drawn outside their box on purpose.
const INNARDS =
  "mjx-container *, .katex-mathml, .katex-html > * *, svg *:not(text), aside.notes, .visually-hidden, .screen-reader-only";
const RAW_MATH = /\$[^$]*[\\^_][^$]*\$/;
const isDeck = document.querySelector(".reveal.ready") !== null;
const SCROLLED = isDeck ? "pre" : ".td-scroll, .math.display, .cell-output-display, pre";
const findings = [];

function headingOf(section) {
  const title = (each) => {
    const heading = each.querySelector(":scope > :is(h1, h2, h3, h4, h5, h6)")?.cloneNode(true);
    for (const extra of heading?.querySelectorAll(".header-section-number, .math") ?? []) extra.remove();
    return heading?.textContent.trim() ?? "";
  };
  const namesakes = [...document.querySelectorAll("section")].filter((each) => title(each) === title(section));
  return { id: section.id, title: title(section), namesakes_before: namesakes.indexOf(section) };
}

function report(kind, element, message, clue = "") {
  const section = element.closest("section");
  const under = section && headingOf(section);
  const firstWords = element.textContent.match(/\w+( \w+){0,3}/)?.[0] ?? "";
  findings.push({ kind, message, clue: clue || (under?.title ? "" : firstWords), under });
}

function shownIn(root) {
  return [...root.querySelectorAll("*")].filter((element) => element.checkVisibility() && !element.closest(INNARDS));
}

function measure(root, frame, scale) {
  let worst = { by: SLACK };
  for (const element of shownIn(root)) {
    const style = getComputedStyle(element);
    const wider = element.scrollWidth - element.clientWidth;
    const taller =
      style.overflowY === "visible" || element.matches(".math") ? 0 : element.scrollHeight - element.clientHeight;
    // A reader can scroll code, and on a phone anything. An audience cannot.
    const mayScroll = !isDeck && (innerWidth < 700 || element.matches("pre, code, .sourceCode, .cell-output *"));
    const confines = style.overflowX !== "visible" || element.matches(".column");
    if (confines && !mayScroll && !element.matches("svg, input") && Math.max(wider, taller) > SLACK) {
      return report("overflow", element, `${Math.max(wider, taller)} px of content do not fit their box`);
    }
    const box = element.getBoundingClientRect();
    if (!box.width || !box.height || element.parentElement.closest(SCROLLED)) continue;
    const beyond = {
      left: frame.left - box.left,
      right: box.right - frame.right,
      top: frame.top - box.top,
      bottom: root.matches(".scrollable") ? 0 : box.bottom - frame.bottom,
    };
    for (const [edge, by] of Object.entries(beyond))
      if (by / scale > worst.by) worst = { by: by / scale, edge, element };
  }
  if (worst.edge)
    report("overflow", worst.element, `content runs ${Math.round(worst.by)} px past the ${worst.edge} edge`);
}

async function measureEveryTab(root, frame, scale) {
  const tabs = [...root.querySelectorAll("[role=tab]")];
  for (const tab of tabs.length ? tabs : [null]) {
    tab?.click();
    await truedeck.settled();
    measure(root, frame, scale);
  }
}

async function measureAll() {
  if (!isDeck) {
    for (const folded of document.querySelectorAll(".callout-collapse")) folded.classList.add("show");
    for (const folded of document.querySelectorAll("details")) folded.open = true;
    const frame = { left: 0, right: document.documentElement.clientWidth, top: -Infinity, bottom: Infinity };
    return measureEveryTab(document.querySelector("main, .reveal") ?? document.body, frame, 1);
  }
  Reveal.configure({ transition: "none", fragments: false });
  for (const slide of Reveal.getSlides()) {
    const { h, v } = Reveal.getIndices(slide);
    Reveal.slide(h, v ?? 0);
    await measureEveryTab(slide, Reveal.getSlidesElement().getBoundingClientRect(), Reveal.getScale());
  }
}

function findBreakage() {
  for (const image of document.querySelectorAll("img[src]")) {
    const name = decodeURIComponent(image.src.split("/").pop());
    if (image.complete && !image.naturalWidth) report("broken-image", image, `${name} cannot be shown`, name);
  }
  for (const formula of document.querySelectorAll(".td-math-error")) {
    const clue = formula.title.match(/\\[a-zA-Z]+/)?.[0] ?? formula.dataset.tex.trim().split("\n")[0];
    report("untypeset-math", formula, formula.title, clue);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    const raw = !parentElement.closest("script, style, pre, code, .math, .observablehq") && data.match(RAW_MATH)?.[0];
    if (raw) report("untypeset-math", parentElement, `${raw} is shown as typed: no space may follow an opening $`, raw);
  }
  for (const cell of document.querySelectorAll(".observablehq--error")) {
    const said = (cell.querySelector(".observablehq--inspect") ?? cell).textContent;
    report("widget-error", cell, said.trim(), "{ojs}");
  }
}

export async function inspect() {
  await measureAll();
  findBreakage();
  return { findings, slides: isDeck ? Reveal.getTotalSlides() : 0 };
}
