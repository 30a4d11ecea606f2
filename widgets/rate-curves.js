// LDA's rates against the threshold. The data come from computations/widget_data/rate_curves.py.

import { stroke } from "./parts/marks.js";

export function curveChooser(data, atFirst) {
  return Inputs.checkbox(Object.keys(data.curves), {
    label: "Show",
    value: atFirst,
    format: (name) => truedeck.swatch(data.curves[name], name),
  });
}

export function rateCurves(data, chosen) {
  const changes = chosen.map((name) => [name, data.curves[name].change]);
  return truedeck.widget({
    readout: { "Lowering t": data.marked.join(" → "), ...Object.fromEntries(changes) },
    height: 335,
    panels: [
      {
        label: `Rates against the threshold. Shown: ${chosen.join(", ") || "none"}.`,
        draw: () => ({
          x: { label: "Threshold t", domain: d3.extent(data.thresholds), ticks: 5 },
          y: { label: "Rate", domain: [0, 1], ticks: 5, tickFormat: "%", grid: true },
          marks: [
            Plot.ruleX(data.marked, stroke(data.guide, 2)),
            chosen.map((name) =>
              Plot.line(d3.zip(data.thresholds, data.curves[name].rates), stroke(data.curves[name], 4)),
            ),
          ],
        }),
      },
    ],
  });
}
