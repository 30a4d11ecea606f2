// The same scores in a population with more defaulters, or fewer. The data come from computations/widget_data/prevalence.py.

import { precisionRecallPlot, rocPlot } from "./parts/curves.js";
import { describeMatrix, matrixPlot } from "./parts/matrix.js";

export function reweighted({ steps, roc, point, observed, pens }, percent) {
  const step = steps[Math.round(percent) - 1];
  return truedeck.widget({
    readout: step.readout,
    height: 355,
    legend: [
      truedeck.swatch({ colour: pens.guide.colour }, `At the data’s own ${observed.share}`),
      truedeck.swatch(pens.guide, "Chance"),
    ],
    panels: [
      {
        title: "In 10,000 customers, at t = 0.2",
        label: describeMatrix(step.matrix),
        share: 0.85,
        draw: ({ em }) => matrixPlot({ counts: step.matrix, pens, em }),
      },
      {
        title: "ROC curve",
        label: `ROC curve, with an area of ${step.readout.AUC}.`,
        draw: ({ em }) => rocPlot({ curve: roc, point, pens, em }),
      },
      {
        title: "Precision-recall curve",
        label: `Precision-recall curve, with an average precision of ${step.readout["Average precision"]}.`,
        draw: ({ em }) => precisionRecallPlot({ ...step, curve: step.pr, before: observed.pr, pens, em }),
      },
    ],
  });
}
