// Quarto's menu of slides.

import { element } from "../dom.js";
import { plainText } from "../plain.js";
import { word } from "../words.js";
import { allSlides } from "./slides.js";

const named = new WeakSet();

/** Before the menu is built. It would take every copy of a typeset formula, and read a title's text as HTML. */
export function nameSlides() {
  for (const slide of allSlides()) {
    const title = slide.querySelector(".menu-title") ?? slide.querySelector("h1, h2, h3, h4, h5");
    if (!title || (slide.dataset.menuTitle !== undefined && !named.has(slide))) continue;
    slide.dataset.menuTitle = element("span", {}, plainText(title)).innerHTML;
    named.add(slide);
  }
}

/** After `preview` has changed the deck. The menu lists the slides only once. */
export function listSlidesAgain(deck) {
  const pattern = document.querySelector(".slide-menu-items [data-slide-h]");
  if (!pattern) return;
  nameSlides();
  const items = allSlides().map((slide, index) => {
    const { h, v = 0 } = deck.getIndices(slide);
    const item = Object.assign(pattern.cloneNode(true), { onclick: pattern.onclick });
    item.className = `slide-menu-item${v ? "-vertical" : ""}${slide === deck.getCurrentSlide() ? " active selected" : ""}`;
    Object.assign(item.dataset, { item: index, slideH: h, slideV: v });
    item.querySelector(".slide-menu-item-number")?.replaceChildren(`${index + 1}. `);
    item.querySelector(".slide-menu-item-title").innerHTML = slide.dataset.menuTitle ?? `${index + 1}`;
    return item;
  });
  pattern.parentElement.replaceChildren(...items);
}

export function tendMenu() {
  document.querySelector(".slide-menu-button a")?.setAttribute("aria-label", word("menu"));
  for (const panel of document.querySelectorAll(".slide-menu-panel")) panel.tabIndex = 0;
}
