// Probabilities pushed up or down without changing their order. The data come from computations/widget_data/distortion.py.

import { rocPlot } from "./parts/curves.js";
import { diagonal, PAPER, stroke, unitSquare } from "./parts/marks.js";

export function distorted({ steps, groups, roc, pens }, shift) {
  const step = steps[Math.round((shift - steps[0].shift) * 5)];
  const points = groups.map((group, i) => ({ ...group, predicted: step.predicted[i] }));
  const colour = pens.defaulter.colour;
  return truedeck.widget({
    readout: step.readout,
    height: 335,
    panels: [
      {
        title: "The distortion",
        label: `A rising curve from fitted to reported probability. The mean is now ${step.readout["Mean prediction"]}.`,
        draw: ({ em }) => ({
          ...unitSquare("Logistic probability", "Reported probability", em),
          marks: [diagonal(pens), Plot.line(step.map, stroke(pens.curve))],
        }),
      },
      {
        title: "Reliability diagram",
        label: `Reliability diagram. The Brier score is ${step.readout["Brier score"]}.`,
        draw: ({ em }) => ({
          ...unitSquare("Reported probability", "Share who default", em),
          marks: [
            diagonal(pens),
            Plot.ruleX(points, { x: "predicted", y1: "low", y2: "high", stroke: colour, strokeWidth: 2 }),
            Plot.dot(points, { x: "predicted", y: "observed", r: em / 3, fill: colour, stroke: PAPER }),
          ],
        }),
      },
      {
        title: "ROC curve",
        label: `ROC curve, with an area of ${step.readout.AUC}.`,
        draw: ({ em }) => rocPlot({ curve: roc, pens, em }),
      },
    ],
  });
}
