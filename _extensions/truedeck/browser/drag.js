// Lets a widget's control be moved on a panel, by mouse or touch. The control keeps the value, so that the
// keyboard, screen readers and the speaker view need nothing more.

import { element } from "./dom.js";

const SIDEWAYS_PX = 8;
const NEARER_PX = 0.01;

/** Each stop in the chart's own pixels. One with no `y` stands for its whole column. */
function placed(stops, chart) {
  const [across, up] = [chart.scale("x"), chart.scale("y")];
  return stops.map(({ value, x, y }) => ({ value, x: across.apply(x), y: y === undefined ? y : up.apply(y) }));
}

const isCurrent = (stop, control) => Math.abs(stop.value - control.value) < 1e-9;

function moveToNearest(control, places, x, y) {
  // Several stops may share a place. If the current one is among them, it stays.
  const distance = (place) => Math.hypot(place.x - x, (place.y ?? y) - y) - (isCurrent(place, control) ? NEARER_PX : 0);
  const nearest = d3.least(places, distance);
  if (!nearest || isCurrent(nearest, control)) return;
  control.value = nearest.value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

function follow(press, chart, grip, move) {
  // Every move replaces the widget, so the pointer is held by the cell, which stays.
  const cell = chart.closest("td-widget").parentElement;
  const box = chart.getBoundingClientRect();
  const zoom = box.width / chart.width.baseVal.value;
  const held = press.target === grip && grip.getBoundingClientRect();
  const [left, top] = held
    ? [box.x + press.clientX - held.x - held.width / 2, box.y + press.clientY - held.y - held.height / 2]
    : [box.x, box.y];
  const moveTo = (event) => move((event.clientX - left) / zoom, (event.clientY - top) / zoom);

  // A finger that is not on the grip may be scrolling the page. It counts once it goes sideways, or lifts.
  let dragging = held || press.pointerType !== "touch";
  const over = new AbortController();
  const on = (type, act) => {
    const listen = (event) => {
      if (event.pointerId !== press.pointerId) return;
      event.stopPropagation(); // or reveal.js takes it for a swipe
      act(event);
    };
    cell.addEventListener(type, listen, { signal: over.signal });
  };
  on("pointermove", (event) => {
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY].map(Math.abs);
    dragging ||= dx > Math.max(dy, SIDEWAYS_PX);
    if (dragging) moveTo(event);
  });
  on("pointerup", (event) => {
    moveTo(event);
    over.abort();
  });
  on("pointercancel", () => over.abort());
  cell.setPointerCapture(press.pointerId);
  if (dragging) moveTo(press);
}

/** The chart, with a grip where the control stands. `stops` says where each of its values lies, as `{value, x, y}`. */
export function draggable(chart, stops, control) {
  const places = placed(stops, chart);
  const current = places.find((place) => isCurrent(place, control));
  const grip = current && element("div", { class: current.y === undefined ? "td-grip td-grip-across" : "td-grip" });
  if (grip) grip.style.translate = `${current.x}px ${current.y ?? 0}px`;
  const frame = element("div", { class: "td-draggable", "aria-hidden": "true" }, chart, grip);
  frame.addEventListener("pointerdown", (press) => {
    if (!press.isPrimary || press.button || press.altKey || press.ctrlKey) return;
    press.preventDefault();
    press.stopPropagation();
    follow(press, chart, grip, (x, y) => moveToNearest(control, places, x, y));
  });
  return frame;
}
