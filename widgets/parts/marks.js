// Small marks that several widgets share. A pen is a colour and a dash, chosen in computations/figures/style.py.

export const PAPER = "var(--td-paper)";

export const stroke = ({ colour, dash }, strokeWidth = 3) => ({
  stroke: colour,
  strokeDasharray: dash,
  strokeWidth,
  strokeLinecap: "butt",
  strokeLinejoin: "round",
});

// Two axes from 0 to 1, with room for a point at either end.
export function unitSquare(across, up, em) {
  const axis = { domain: [0, 1], ticks: [0, 0.5, 1], tickFormat: "~g", inset: em / 2 };
  return { marginLeft: 3.1 * em, marginRight: 0, x: { ...axis, label: across }, y: { ...axis, label: up } };
}

export const diagonal = (pens) => Plot.line(d3.zip([0, 1], [0, 1]), stroke(pens.guide, 2));

// Where the control stands now. A point that is undefined is left out.
export const currentPoint = (point, pens, em) =>
  Plot.dot(point ? [point] : [], { r: em / 2, fill: pens.defaulter.colour, stroke: PAPER, strokeWidth: 2 });

// Where each step lies on a panel, so that it can be dragged there. `place` gives [x, y], [x] or, if undefined, null.
export const stopsOf = (steps, place) =>
  steps.filter(place).map((step) => ({ value: step.value, x: place(step)[0], y: place(step)[1] }));
