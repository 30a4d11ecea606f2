// A deck on an upright phone: the slides reflow into one column. reveal.js runs on behind it and keeps the place, so
// that turning the phone changes nothing but the layout.

import { contentReady, prepare } from "../ready.js";
import { scrollWideContent } from "../text.js";
import { isSkipped } from "./optional.js";
import { allSlides, goTo } from "./slides.js";
import { unfoldTabs } from "./tabs.js";

const phone = matchMedia("(max-width: 700px) and (orientation: portrait)");
const COLUMN_CONFIG = {
  disableLayout: true,
  touch: false,
  mouseWheel: false,
  history: false,
  hash: true,
  autoAnimate: false,
  autoSlide: 0,
  viewDistance: Number.MAX_SAFE_INTEGER,
  mobileViewDistance: Number.MAX_SAFE_INTEGER,
};
// The slide that crosses this share of the screen's height is the one being read.
const EYE_LEVEL = 0.3;

/** In a column the keys scroll, but for those of the menu, the speaker view and the short version. */
export function leavesKeyToColumn({ key }) {
  return document.querySelector(".td-reading") !== null && !/^[msx]$/i.test(key);
}

/** reveal.js hides every slide but one from screen readers, at each move. */
function exposeSlides() {
  for (const section of document.querySelectorAll(".slides section")) {
    section.removeAttribute("hidden");
    section.removeAttribute("aria-hidden");
  }
}

/** Scrolling moves the deck's place, and a move by link or menu scrolls. */
function followReader(deck, signal) {
  let holding = true; // the slide in place while widgets are drawn for the column, unless the reader moves first
  let following = false;

  function show() {
    if (following || signal.aborted) return;
    const slide = deck.getCurrentSlide();
    (slide === allSlides()[0] ? document.body : slide).scrollIntoView();
  }

  function follow(slide) {
    if (!slide || slide === deck.getCurrentSlide()) return;
    following = true;
    goTo(deck, slide);
    following = false;
  }

  function scrolled() {
    // A phone that turns also scrolls, just before it tells of the turn.
    if (!phone.matches || holding) return;
    const { top, bottom } = deck.getCurrentSlide().getBoundingClientRect();
    if (scrollY > 0 && top > -1 && bottom < innerHeight + 1) return; // all in sight, as a short one is after a jump
    const level = Math.min(scrollY, EYE_LEVEL * innerHeight);
    follow(allSlides().find((slide) => !isSkipped(slide) && slide.getBoundingClientRect().bottom > level));
  }

  const root = deck.getRevealElement();
  root.addEventListener("beforeslidechange", () => queueMicrotask(() => signal.aborted || exposeSlides()), { signal });
  root.addEventListener("slidechanged", show, { signal });
  root.addEventListener("pointerup", ({ target }) => follow(target.closest(".slides section")), { signal });
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (holding = false), { signal });
  addEventListener("scroll", scrolled, { signal });
  show();
  prepare(
    contentReady().then(() => {
      if (holding) show();
      holding = false;
    }),
  );
}

/** Returns what makes slides of the column again. */
function layOutColumn(deck) {
  const root = deck.getRevealElement();
  const before = Object.fromEntries(Object.keys(COLUMN_CONFIG).map((name) => [name, deck.getConfig()[name]]));
  const leaving = new AbortController();
  deck.toggleScrollView(false);
  deck.toggleOverview(false);
  deck.configure(COLUMN_CONFIG);
  root.classList.add("td-reading");
  root.removeAttribute("role");
  for (const slide of allSlides()) slide.style.setProperty("--td-backdrop", slide.dataset.backgroundColor ?? null);
  exposeSlides();
  const undoings = [unfoldTabs(), scrollWideContent(root)];
  followReader(deck, leaving.signal);
  return () => {
    leaving.abort();
    for (const undo of undoings) undo();
    root.classList.remove("td-reading");
    root.setAttribute("role", "application");
    scrollTo(0, 0);
    deck.configure(before);
    goTo(deck, deck.getCurrentSlide());
  };
}

/** reveal.js eases every property of a fragment, its size too, which would keep the new layout moving. */
function withoutTransitions(root, change) {
  root.classList.add("td-instant");
  change();
  root.getBoundingClientRect(); // makes the browser apply the new styles now
  root.classList.remove("td-instant");
}

export function reflowOnPhones(deck) {
  let leave;
  const choose = () =>
    withoutTransitions(deck.getRevealElement(), () => {
      leave?.();
      leave = phone.matches ? layOutColumn(deck) : undefined;
    });
  phone.addEventListener("change", choose);
  choose();
}
