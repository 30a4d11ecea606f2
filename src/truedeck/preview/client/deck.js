// Keeps the place in a deck while it changes, or goes to the slide that was edited.

import { twins } from "./patch.js";

const slidesOf = (page) => [...page.querySelectorAll(".slides section:is(.slide, #title-slide):not(:has(> .slide))")];

/** Without what Quarto numbers through the whole deck, or adds unseen. */
function gist(slide) {
  const copy = slide.cloneNode(true);
  for (const listing of copy.querySelectorAll("div.sourceCode")) listing.replaceWith(listing.textContent);
  for (const unseen of copy.querySelectorAll("style")) unseen.remove();
  return copy.outerHTML.replace(/ (id|data-td-stale)="[^"]*"|\s+/g, "");
}

/** The slide's number in the fresh page, and its fragment. Another slide is shown with all its fragments. */
export function placeIn(model, fresh, isEdit) {
  const [olds, news] = [slidesOf(model), slidesOf(fresh)];
  const here = olds.findIndex((slide) => twins.get(slide)?.contains(Reveal.getCurrentSlide()));
  const fragment = Reveal.getIndices().f ?? -1;
  const differs = (old, slide) => !old || !slide || !(old.isEqualNode(slide) || gist(old) === gist(slide));
  const first = [...news, null].findIndex((slide, index) => (slide || olds[index]) && differs(olds[index], slide));
  if (first < 0) return { slide: here, fragment };
  const byId = news.findIndex((slide) => slide.id && slide.id === olds[here]?.id);
  const fromEnd = news.length - olds.length + here;
  const same = byId >= 0 ? byId : here > first && !differs(olds[here], news[fromEnd]) ? fromEnd : here;
  const last = news.length - 1;
  if (!isEdit || same === first || differs(olds[here], news[same])) return { slide: Math.min(same, last), fragment };
  return { slide: Math.min(first, last), fragment: Number.MAX_SAFE_INTEGER };
}

/** So that a deck which loads again opens there, and does not pass through its title slide. */
export function addressOf(fresh, { slide }) {
  const id = slidesOf(fresh)[slide]?.id;
  return id ? `#/${id}` : location.hash;
}

export function goTo(model, { slide, fragment }) {
  const section = twins.get(slidesOf(model)[slide]);
  if (!section) return;
  const { h, v = 0 } = Reveal.getIndices(section);
  const steps = [...section.querySelectorAll(".fragment")].map((each) => Number(each.dataset.fragmentIndex));
  Reveal.slide(h, v, Math.min(fragment, Math.max(-1, ...steps)));
}

/** reveal.js has numbered the fragments, and would put a new one after all of those. */
export function renumber(model, changed) {
  for (const slide of slidesOf(model)) {
    const section = twins.get(slide);
    if (!changed.some((element) => section?.contains(element))) continue;
    for (const fragment of section.querySelectorAll(".fragment")) fragment.removeAttribute("data-fragment-index");
    for (const fragment of slide.querySelectorAll("[data-fragment-index]")) {
      twins.get(fragment).dataset.fragmentIndex = fragment.dataset.fragmentIndex;
    }
  }
  Reveal.sync();
}
