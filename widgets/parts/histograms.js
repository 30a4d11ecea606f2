// The scores of each class, darker where they are flagged. Defaulters stand on the axis and the others hang from it.

import { PAPER, stroke } from "./marks.js";

export function histogramsPlot({ edges, defaulters, others, cutoff, pens, em }) {
  const histogram = (shares, { colour }, side, name) => {
    const bars = shares
      .map((share, i) => ({ from: edges[i], to: edges[i + 1], height: side * share }))
      .filter((bar) => bar.height);
    const flagged = bars.filter((bar) => bar.to > cutoff).map((bar) => ({ ...bar, from: Math.max(bar.from, cutoff) }));
    const bar = { x1: "from", x2: "to", y1: 0, y2: "height", fill: colour, shapeRendering: "crispEdges" };
    const frameAnchor = side > 0 ? "top-left" : "bottom-left";
    return [
      Plot.rect(bars, { ...bar, fillOpacity: 0.25 }),
      Plot.rect(flagged, bar),
      Plot.text([name], { frameAnchor, dy: (side * em) / 2, fill: colour, stroke: PAPER, fontWeight: 600 }),
    ];
  };
  return {
    marginLeft: em / 2,
    x: { label: "LDA log odds", domain: d3.extent(edges), ticks: 4 },
    y: { axis: null, domain: [-1.9 * d3.max(others), 1.35 * d3.max(defaulters)] },
    marks: [
      Plot.ruleX([cutoff], stroke(pens.guide, 2.5)),
      histogram(defaulters, pens.defaulter, 1, "Defaulters"),
      histogram(others, pens.other, -1, "Non-defaulters"),
      Plot.ruleY([0], { stroke: pens.guide.colour }),
    ],
  };
}
