// Slides marked `.optional`, and the short version of a deck, which skips them.

import { word } from "../words.js";
import { notify } from "./notice.js";
import { addressWith, allSlides } from "./slides.js";

const KEY = "X";
const modes = document.documentElement.classList;

/** A divider takes its slides with it, and goes when all of them do. */
function isOptional(slide) {
  const [divider, ...slides] = slide.parentElement.matches("section") ? slide.parentElement.children : [];
  const marked = (section) => section.classList.contains("optional");
  if (marked(slide) || (divider && marked(divider))) return true;
  return slide === divider && slides.length > 0 && slides.every(marked);
}

export function isSkipped(slide) {
  return slide.matches(".td-short .td-optional");
}

export function dropOptional() {
  for (const slide of allSlides().filter(isOptional)) {
    const stack = slide.parentElement;
    slide.remove();
    if (!stack.childElementCount) stack.remove();
  }
}

/** Before reveal.js starts, since its scroll view takes the sections apart. */
export function flagOptional() {
  for (const slide of allSlides()) slide.classList.toggle("td-optional", isOptional(slide));
}

/** The deck hears `td-short` when the mode changes. It is kept in the address, so that it outlives a reload. */
export function offerShortVersion(deck, atFirst, windows) {
  const read = () => modes.contains("td-short");
  const keepInAddress = () => history.replaceState(history.state, "", addressWith({ short: read() }));
  const write = (short) => {
    modes.toggle("td-short", short);
    keepInAddress();
    deck.dispatchEvent({ type: "td-short" });
  };
  modes.toggle("td-short", atFirst);
  addEventListener("popstate", keepInAddress);
  const share = windows.link("short", { read, write });
  deck.addKeyBinding({ keyCode: KEY.charCodeAt(0), key: KEY, description: word("skip-or-show-optional") }, () => {
    write(!read());
    share();
    notify(word(read() ? "skipping-optional" : "showing-optional"));
  });
}
