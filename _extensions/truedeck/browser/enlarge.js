// A figure that a phone has shrunk opens at a size to be read, on a tap.

import { element } from "./dom.js";
import { word } from "./words.js";

const NARROW = 700; // px, as in the style sheets
const LARGEST = 900;
const SHRUNK_BELOW = 0.75;

function enlarge(image) {
  const width = Math.min(image.naturalWidth, LARGEST);
  const close = element("button", { type: "button" }, word("close"));
  const copy = element("img", { src: image.currentSrc, alt: image.alt, width });
  const dialog = element("dialog", { class: "td-enlarged", "aria-label": image.alt }, close, element("div", {}, copy));
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

export function offerEnlarging() {
  const buttons = new Map();
  const sizes = new ResizeObserver((entries) => {
    for (const { target: image } of entries) {
      const isRead = innerWidth <= NARROW && image.closest("main, .td-reading");
      const isShrunk = image.width > innerWidth / 2 && image.width < SHRUNK_BELOW * image.naturalWidth;
      if (isRead && isShrunk) image.after(buttons.get(image));
      else buttons.get(image).remove();
    }
  });
  for (const image of document.querySelectorAll(":is(main, .slides) img:not(a *, aside.notes *)")) {
    const button = element("button", { type: "button", class: "td-enlarge" }, word("enlarge"));
    for (const each of [image, button]) each.addEventListener("click", () => button.isConnected && enlarge(image));
    buttons.set(image, button);
    sizes.observe(image);
  }
}
