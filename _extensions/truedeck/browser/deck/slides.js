// The slides of a deck as one list, and its address.

/** In order. Unlike `getSlides`, it has the uncounted slides too, and needs no running deck. */
export function allSlides() {
  return [...document.querySelectorAll(".slides section:not(:has(> section))")];
}

export function goTo(deck, slide, fragment) {
  const { h, v = 0 } = deck.getIndices(slide);
  deck.slide(h, v, fragment);
}

/** This page's address with other settings. `true` gives a bare name, and `false` removes it. */
export function addressWith(settings) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(settings)) {
    if (value === false) address.searchParams.delete(name);
    else address.searchParams.set(name, value === true ? "" : value);
  }
  address.search = address.search.replace(/=(?=&|$)/g, "");
  return address.href;
}
