// Links from a deck to the home page and to its notes: on its first and last slides, and in the menu.

import { element } from "../dom.js";
import { word } from "../words.js";
import { isSkipped } from "./optional.js";
import { allSlides } from "./slides.js";

export function linkRelatedPages(deck) {
  // A deck in one file has left its site behind.
  if (location.protocol === "file:") return;
  const related = JSON.parse(document.getElementById("td-related")?.textContent ?? "{}");
  const pages = ["home", "notes"].filter((page) => related[page]);
  if (!pages.length) return;
  const links = () => pages.map((page) => element("a", { href: related[page] }, word(page)));

  const corner = element("nav", { class: "td-related", "aria-label": word("course") }, ...links());
  deck.getRevealElement().prepend(corner);
  document.querySelector(".slide-menu-panel")?.prepend(element("p", { class: "td-related" }, ...links()));
  const place = () => {
    const shown = allSlides().filter((slide) => !isSkipped(slide));
    corner.classList.toggle("td-midway", ![shown.at(0), shown.at(-1)].includes(deck.getCurrentSlide()));
  };
  deck.on("slidechanged", place);
  deck.on("td-short", place);
  place();
}
