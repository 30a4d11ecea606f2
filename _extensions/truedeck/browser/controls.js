// Tends OJS controls: each has a name, what it changes is announced, and its box ends on an allowed number.

import { element } from "./dom.js";

export const CELL = "[id^='ojs-cell-']";
export const FIELDS = "input, select, textarea";

// One region for the page's lifetime: screen readers ignore one that arrives together with its text.
const announcer = element("div", { class: "td-announcer", role: "status" });
let touched = false;

export function announce(text) {
  if (touched) announcer.textContent = text;
}

function nameFields() {
  for (const form of document.querySelectorAll(`${CELL} form:not([data-prevent-swipe])`)) {
    form.dataset.preventSwipe = ""; // or dragging a slider on a touch screen turns the slide
    const name = form.querySelector(":scope > label")?.textContent.trim();
    if (!name) continue;
    form.setAttribute("role", "group");
    form.setAttribute("aria-label", name);
    for (const field of form.querySelectorAll(FIELDS)) {
      if (!field.labels.length) field.setAttribute("aria-label", name);
    }
  }
}

/** The browser knows the steps, and counts them in decimals. */
function moveToNearestAllowed(box) {
  if (box.validity.rangeUnderflow) box.value = box.min;
  if (box.validity.rangeOverflow) box.value = box.max;
  if (!box.validity.stepMismatch) return;
  const typed = box.valueAsNumber;
  box.stepDown();
  const below = box.valueAsNumber;
  box.stepUp();
  if (typed < Number(((below + box.valueAsNumber) / 2).toPrecision(12))) box.valueAsNumber = below;
}

/** Observable ignores a number that is not allowed, but leaves it in the box, and moves the slider all the same. */
function mendNumber({ target: box }) {
  if (!box.matches?.(`${CELL} input[type=number]`) || box.validity.valid) return;
  if (box.value === "" && !Number.isFinite(box.form?.value)) return;
  if (box.value === "") box.valueAsNumber = box.form.value;
  moveToNearestAllowed(box);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

export function tendControls() {
  const cells = document.querySelectorAll(CELL);
  if (!cells.length) return;
  document.body.append(announcer);
  document.addEventListener("input", () => {
    touched = true;
  });
  for (const type of ["change", "focusout"]) document.addEventListener(type, mendNumber, { capture: true });
  const arrivals = new MutationObserver(nameFields);
  for (const cell of cells) arrivals.observe(cell, { childList: true, subtree: true });
  nameFields();
}
