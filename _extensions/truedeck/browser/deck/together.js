// What the windows of a deck have in common: the place in it, and the values of its controls.

import { CELL, FIELDS } from "../controls.js";
import { word } from "../words.js";
import { step } from "./steps.js";

export const MOVES = ["slidechanged", "fragmentshown", "fragmenthidden"];
// With reveal.js's own second, a quick reload goes back a slide. Browsers refuse more than ten addresses a second.
const ADDRESS_MS = 150;

export function sharePlace(deck, windows) {
  deck.location.MAX_REPLACE_STATE_FREQUENCY = ADDRESS_MS;
  const share = windows.link("place", {
    read: () => ({ ...deck.getState(), overview: undefined }),
    write: (place) => deck.setState(place),
  });
  for (const type of [...MOVES, "paused", "resumed"]) deck.on(type, share);
}

/** Stay one step ahead of the speaker. */
export function showUpcoming(deck, windows) {
  let place = deck.getState();
  const show = () => {
    deck.setState({ ...place, paused: false });
    document.body.dataset.end = step(deck, 1) ? "" : word("end-of-deck");
  };
  const write = (theirs) => {
    place = theirs;
    show();
  };
  show();
  windows.link("place", { read: () => place, write });
  deck.on("td-short", show);
}

/** A cell's control, as a state that can be sent. A view with no fields of its own sends its value. */
function controlIn(cell) {
  const fields = () => [...cell.querySelectorAll(FIELDS)].filter((field) => field.type !== "file");
  const view = () => cell.querySelector(".observablehq > *");
  const property = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");
  const tell = (target) => target.dispatchEvent(new Event("input", { bubbles: true }));
  return {
    read: () => (fields().length ? fields().map((field) => field[property(field)]) : view()?.value),
    write(state) {
      if (!fields().length && view() && JSON.stringify(view().value) !== JSON.stringify(state)) {
        view().value = state;
        tell(view());
      }
      const changed = fields().filter((field, i) => field[property(field)] !== state[i]);
      fields().forEach((field, i) => {
        field[property(field)] = state[i];
      });
      changed.forEach(tell);
    },
  };
}

export function shareControls(windows) {
  for (const cell of document.querySelectorAll(CELL)) {
    cell.addEventListener("input", windows.link(cell.id, controlIn(cell)));
  }
}
