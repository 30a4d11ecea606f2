// A step goes to the neighbouring slide that is not skipped. reveal.js would re-enter a section where it was left.

import { word } from "../words.js";
import { notify } from "./notice.js";
import { isSkipped } from "./optional.js";
import { allSlides, goTo } from "./slides.js";

const ARROWS = { left: -1, up: -1, right: 1, down: 1 };
const [HOME, END] = [36, 35];

/** The slides that lie in a direction from this one, nearest first. */
function slidesBeyond(deck, direction) {
  const slides = direction > 0 ? allSlides() : allSlides().reverse();
  const here = slides.indexOf(deck.getCurrentSlide());
  return [...slides.slice(here + 1), ...(deck.getConfig().loop ? slides.slice(0, here) : [])];
}

/** False if there is nowhere to go. */
export function step(deck, direction, { skipFragments } = {}) {
  if (!skipFragments && (direction > 0 ? deck.nextFragment() : deck.prevFragment())) return true;
  const beyond = slidesBeyond(deck, direction);
  const target = beyond.find((slide) => !isSkipped(slide));
  if (target) goTo(deck, target, direction > 0 ? -1 : Number.MAX_SAFE_INTEGER);
  else if (beyond.length) notify(word("only-optional-left"));
  return Boolean(target);
}

export function stepInOrder(deck) {
  const replace = (name, move) => {
    const original = deck[name];
    const isOneSlide = () => !deck.isOverview() && !deck.isScrollView();
    deck[name] = Reveal[name] = (options) => (isOneSlide() ? move(options, original) : original(options));
  };
  replace("next", (options) => step(deck, 1, options));
  replace("prev", (options) => step(deck, -1, options));
  // With `navigation-mode: vertical` or `grid`, the arrows follow the sections.
  for (const [name, direction] of Object.entries(ARROWS)) {
    replace(name, (options, original) => {
      const from = deck.getCurrentSlide();
      original(options);
      const reached = deck.getCurrentSlide();
      if (reached !== from && isSkipped(reached) && !step(deck, direction, { skipFragments: true })) goTo(deck, from);
    });
  }
  deck.getConfig().autoSlideMethod ??= () => deck.next();

  const shown = () => allSlides().filter((slide) => !isSkipped(slide));
  deck.addKeyBinding(HOME, () => goTo(deck, shown().at(0)));
  deck.addKeyBinding(END, () => goTo(deck, shown().at(-1)));
}
