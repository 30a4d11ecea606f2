// The frame round a widget: its readout, its legend, and panels drawn to the width that there is.

import { announce } from "./controls.js";
import { element } from "./dom.js";
import { draggable } from "./drag.js";

const SLIDE_EM = 20;
const STACK_BELOW_EMS = 36;

function plot(options, { width, height, em }) {
  const axis = (scale, tickSpacing) => ({ labelAnchor: "center", labelArrow: "none", tickSpacing, ...scale });
  const chart = Plot.plot({
    width,
    height,
    marginTop: 0.8 * em,
    marginRight: em,
    marginBottom: 2.9 * em,
    marginLeft: 4.2 * em,
    ...options,
    x: axis(options.x, 4.5 * em),
    y: axis(options.y, 2.8 * em),
    style: { fontSize: `${em}px`, fontFamily: "inherit", background: "none", overflow: "visible", ...options.style },
  });
  // The panel's label speaks for it: Plot's own labels only name its marks.
  chart.setAttribute("aria-hidden", "true");
  // A style sheet that comes and goes restyles the whole page at every redraw. widget.css has its rules.
  if (chart.matches("svg")) chart.querySelector(":scope > style").remove();
  return chart;
}

/** A panel is drawn after its cell has finished, so OJS would not show its error. */
function attempt({ draw, stops }, size, control) {
  try {
    const drawing = draw(size);
    if (drawing instanceof Node) return drawing;
    const chart = plot(drawing, size);
    if (!stops) return chart;
    if (!control) throw new Error("A panel has `stops`. Pass `viewof` its slider as the widget's `control`.");
    if (!chart.matches("svg")) throw new Error("A panel with `stops` can have no title, caption or legend of Plot's.");
    return draggable(chart, stops, control);
  } catch (error) {
    return element("p", { class: "observablehq--error" }, `${error}`);
  }
}

class Widget extends HTMLElement {
  resizes = new ResizeObserver(() => this.draw());

  connectedCallback() {
    if (!this.panels) return; // a copy, as in the preview of a cross-reference
    this.draw();
    this.resizes.observe(this);
    announce(this.spoken);
  }

  disconnectedCallback() {
    this.resizes.disconnect();
  }

  draw() {
    const room = this.clientWidth;
    if (!room || room === this.drawnAt) return;
    this.drawnAt = room;
    const em = Number.parseFloat(getComputedStyle(this).fontSize);
    const stacked = room < STACK_BELOW_EMS * em && !this.closest(".reveal.ready:not(.td-reading)");
    const shares = this.panels.reduce((sum, panel) => sum + (panel.share ?? 1), 0);
    const roomForPanels = room - em * (this.panels.length - 1);
    const fullHeight = em < SLIDE_EM ? 0.75 * this.height : this.height;
    const drawn = this.panels.map(({ label, title, share = 1, ...panel }) => {
      const width = Math.floor(stacked ? room : (roomForPanels * share) / shares);
      const height = (stacked ? Math.min(fullHeight, 0.85 * width) : fullHeight) - (title ? 1.4 * em : 0);
      const drawing = attempt(panel, { width, height: Math.round(height), em }, this.control);
      const role = drawing.ariaHidden ? "img" : "group";
      return element(
        "div",
        { class: "td-panel", role, "aria-label": label, style: `width: ${width}px` },
        title && element("div", { class: "td-panel-title" }, title),
        drawing,
      );
    });
    this.classList.toggle("td-stacked", stacked);
    this.querySelector(".td-panels").replaceChildren(...drawn);
  }
}

customElements.define("td-widget", Widget);

export function widget({ readout = {}, legend = [], height = 380, panels = [], control }) {
  const readings = Object.entries(readout).map(([name, text]) => [name, `${text ?? "undefined"}`]);
  const reading = ([name, text]) =>
    element("div", {}, element("dt", {}, name), element("dd", { "data-name": name }, text));
  const frame = element(
    "td-widget",
    {},
    readings.length
      ? element("dl", { class: "td-readout", style: `--td-count: ${readings.length}` }, ...readings.map(reading))
      : null,
    element("div", { class: "td-panels" }),
    legend.length ? element("div", { class: "td-legend" }, ...legend) : null,
  );
  return Object.assign(frame, { panels, height, control, spoken: readings.map((pair) => pair.join(": ")).join(". ") });
}

export function swatch({ colour, dash, fill = false }, text) {
  const shape = fill
    ? htl.svg`<rect x="7" y="1" width="22" height="14" fill=${colour}>`
    : htl.svg`<line x2="36" y1="8" y2="8" stroke=${colour} stroke-width="3" stroke-dasharray=${dash}>`;
  return htl.html`<span class="td-swatch"><svg viewBox="0 0 36 16" aria-hidden="true">${shape}</svg>${text}</span>`;
}
