// One threshold in four views. The data come from computations/widget_data/linked_views.py.

import { precisionRecallPlot, rocPlot } from "./parts/curves.js";
import { histogramsPlot } from "./parts/histograms.js";
import { describeMatrix, matrixPlot } from "./parts/matrix.js";

export function linkedViews({ steps, histograms, roc, pr, prevalence, pens }, threshold) {
  const step = steps[Math.round(threshold * 100) - 1];
  return truedeck.widget({
    readout: step.readout,
    height: 330,
    panels: [
      {
        title: "Scores",
        share: 0.9,
        label: "Histograms of the scores of defaulters and non-defaulters, darker where they are flagged.",
        draw: ({ em }) => histogramsPlot({ ...histograms, cutoff: step.cutoff, pens, em }),
      },
      {
        title: "Confusion matrix",
        label: describeMatrix(step.matrix),
        share: 0.8,
        draw: ({ em }) => matrixPlot({ counts: step.matrix, pens, em }),
      },
      {
        title: "ROC curve",
        label: `ROC curve, with a point at recall ${step.readout.Recall}.`,
        draw: ({ em }) => rocPlot({ curve: roc, point: step.roc, pens, em }),
      },
      {
        title: "PR curve",
        label: `Precision-recall curve. Precision is ${step.readout.Precision ?? "undefined"}.`,
        draw: ({ em }) => precisionRecallPlot({ curve: pr, point: step.pr, prevalence, pens, em }),
      },
    ],
  });
}
