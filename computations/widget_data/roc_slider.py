"""At each threshold, the cutoff on the scores and the point that it gives on the ROC curve."""

import numpy as np
from scipy.special import expit
from scipy.special import logit as log_odds_of

from credit.cases import Flags
from credit.confusion import Confusion
from credit.models import Floats
from figures.style import number, percent
from truedeck import record
from widget_data.parts import PENS, THRESHOLDS, class_histograms, roc_points


def record_roc_slider(default: Flags, score: Floats) -> None:
    probability = expit(score)
    steps = []
    for t, cutoff in zip(THRESHOLDS, log_odds_of(THRESHOLDS), strict=True):
        matrix = Confusion.at(t, default, probability)
        readout = {
            "t": number(t, 2),
            "c": number(cutoff, 2),
            "sensitivity": percent(matrix.sensitivity),
            "specificity": percent(matrix.specificity),
            "fpr": percent(matrix.fpr),
        }
        steps.append({"value": t, "cutoff": round(cutoff, 4), "point": np.round(matrix.roc_point, 4), **readout})
    histograms, curve = class_histograms(default, score), roc_points(default, score)
    record.data("roc_slider", {"steps": steps, "histograms": histograms, "curve": curve, "pens": PENS})
