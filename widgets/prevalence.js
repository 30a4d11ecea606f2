// The same scores in a population with more defaulters, or fewer. The data come from computations/widget_data/prevalence.py.

import { precisionRecallPlot, rocPlot } from "./parts/curves.js";
import { describeMatrix, matrixPlot } from "./parts/matrix.js";

// Its value is the number of a step, because the data's own prevalence is one of them and need not be round.
export function prevalenceSlider({ steps, own }) {
  const form = Inputs.range([0, steps.length - 1], { value: own, step: 1, label: "Prevalence" });
  const [box, slider] = ["number", "range"].map((type) => form.querySelector(`[type=${type}]`));
  const shown = htl.html`<span style="flex: none; width: 3em; align-self: center" aria-hidden="true">`;
  const show = () => {
    shown.textContent = slider.ariaValueText = steps[form.value].percent;
  };
  box.replaceWith(shown);
  slider.id = box.id;
  form.addEventListener("input", show);
  show();
  return form;
}

export function reweighted({ steps, own, roc, point, pens }, chosen) {
  const [step, observed] = [steps[chosen], steps[own]];
  return truedeck.widget({
    readout: step.readout,
    height: 310,
    legend: [
      truedeck.swatch({ colour: pens.guide.colour }, `At the data’s own ${observed.percent}`),
      truedeck.swatch(pens.guide, "Chance"),
    ],
    panels: [
      {
        title: "10,000 customers, at t = 0.2",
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
