// Makes the scroll view of reveal.js, on the R key, safe to enter and to leave.

import { role } from "./windows.js";

/** Returns what puts the slides back into their sections. */
function rememberStructure(root) {
  const parents = [root, ...root.querySelectorAll("section:has(> section)")];
  const families = parents.map((parent) => [parent, [...parent.childNodes]]);
  const classes = [...root.querySelectorAll("section")].map((section) => [section, section.className]);
  return () => {
    for (const [parent, children] of families) parent.replaceChildren(...children);
    for (const [section, names] of classes) section.className = names;
  };
}

export function mendScrollView(deck) {
  const view = deck.scroll;
  const root = deck.getSlidesElement();
  const [activate, setTriggerRanges] = [view.activate.bind(view), view.setTriggerRanges.bind(view)];

  // The slides' shares of the scroll bar can add up to just under 1, which leaves the last slide out of reach.
  view.setTriggerRanges = () => {
    setTriggerRanges();
    view.slideTriggers.at(-1).range[1] = 1;
  };

  // The view has a stop for each slide and fragment. reveal.js's own aim falls ever shorter of them down the deck.
  view.scrollToSlide = (slide, fragment = -1) => {
    const { totalScrollTriggerCount: stops, viewportElement: viewport } = view;
    const stop = view.getScrollTriggerBySlide(slide).range[0] * stops + fragment + 1;
    viewport.scrollTop = (stop / (stops - 1)) * (viewport.scrollHeight - viewport.offsetHeight);
    view.syncScrollPosition();
  };

  view.activate = () => {
    if (view.isActive() || role !== "audience") return;
    const [slide, { f }] = [deck.getCurrentSlide(), deck.getIndices()];
    // On leaving, reveal.js sets the HTML that it saved, in which no widget, tab or link would work.
    Object.defineProperty(root, "innerHTML", { configurable: true, get: () => "", set: rememberStructure(root) });
    activate();
    if (slide) view.scrollToSlide(slide, f); // and not to where the view was left the last time
  };

  // Not sooner, or a deck that starts in this view would overwrite the address before reading it.
  deck.on("ready", () => deck.on("slidechanged", () => view.isActive() && deck.location.writeURL()));
}
