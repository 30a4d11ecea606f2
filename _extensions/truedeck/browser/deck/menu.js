// Quarto's menu of slides.

import { element } from "../dom.js";
import { plainText } from "../plain.js";
import { word } from "../words.js";
import { allSlides } from "./slides.js";

/** Before the menu is built. It would take every copy of a typeset formula, and read a title's text as HTML. */
export function nameSlides() {
  for (const slide of allSlides()) {
    const title = slide.querySelector(".menu-title") ?? slide.querySelector("h1, h2, h3, h4, h5");
    if (title) slide.dataset.menuTitle ??= element("span", {}, plainText(title)).innerHTML;
  }
}

export function tendMenu() {
  document.querySelector(".slide-menu-button a")?.setAttribute("aria-label", word("menu"));
  for (const panel of document.querySelectorAll(".slide-menu-panel")) panel.tabIndex = 0;
}
