// Takes up the files of the site that have changed under an open page.

import { redraw, restoreValues } from "./widgets.js";

performance.setResourceTimingBufferSize(10_000);

const nameOf = (address) => decodeURIComponent(new URL(address, location.href).pathname.slice(1));
const isLoaded = (name) => performance.getEntriesByType("resource").some((entry) => nameOf(entry.name) === name);
const pictures = () => [...document.querySelectorAll("img[src]:not([src^='data:'])")];

/** A browser keeps a picture by its address for as long as the page is open. */
export function renewPictures(revised) {
  for (const picture of pictures()) {
    const address = new URL(picture.src);
    const digest = address.origin === location.origin && revised[nameOf(address)];
    if (digest && address.search !== `?${digest}`) picture.src = `${address.pathname}?${digest}`;
  }
}

/** False if the page must load again. */
export function takeUp(names) {
  const shown = new Set(pictures().map((picture) => nameOf(picture.src)));
  const others = names.filter((name) => !shown.has(name) && isLoaded(name));
  if (!others.every(redraw)) return false;
  if (others.length) truedeck.settled().then(restoreValues);
  return true;
}
