// A deck's tabsets, for the keyboard and for paper.

import { element } from "../dom.js";

/** Tab enters a tabset once and the arrows choose. Quarto numbers the tabs ahead of all else on the slide instead. */
export function tendTabs() {
  for (const list of document.querySelectorAll(".panel-tabset-tabby")) {
    const tabs = [...list.querySelectorAll("a")];
    const rove = () => {
      for (const tab of tabs) tab.tabIndex = tab.getAttribute("aria-selected") === "true" ? 0 : -1;
    };
    for (const part of list.parentElement.querySelectorAll("[tabindex]")) part.tabIndex = Math.min(part.tabIndex, 0);
    rove();
    list.addEventListener("tabby", rove);
    list.addEventListener("keydown", ({ key, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) tabs.at((tabs.indexOf(target) + step) % tabs.length).click();
    });
  }
}

/** Show each tabset's panels one after another, each under its tab's title. Returns what folds them again. */
export function unfoldTabs() {
  const tabsets = document.querySelectorAll(".panel-tabset");
  const titles = [...document.querySelectorAll(".panel-tabset-tabby a")].map((tab) => {
    const title = element("p", { class: "td-tab-title" }, ...tab.cloneNode(true).childNodes);
    document.getElementById(decodeURIComponent(tab.hash).replace(/^#\/?/, "")).prepend(title);
    return title;
  });
  for (const tabset of tabsets) tabset.classList.add("td-unfolded");
  return () => {
    for (const title of titles) title.remove();
    for (const tabset of tabsets) tabset.classList.remove("td-unfolded");
  };
}
