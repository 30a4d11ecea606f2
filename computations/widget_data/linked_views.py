"""One threshold in four views: the scores, the confusion matrix, the ROC curve and the precision-recall curve."""

import numpy as np
from scipy.special import expit
from scipy.special import logit as log_odds_of

from credit.cases import Flags
from credit.confusion import Confusion
from credit.models import Floats
from credit.precision import PrecisionRecall
from credit.sweep import f_score
from figures.style import number, percent
from truedeck import record
from widget_data.parts import PENS, THRESHOLDS, class_histograms, counts_of, roc_points


def record_linked_views(default: Flags, score: Floats) -> None:
    probability = expit(score)
    steps = []
    for t in THRESHOLDS:
        matrix = Confusion.at(t, default, probability)
        readout = {
            "Flagged": number(matrix.flagged),
            "Precision": percent(matrix.precision),
            "Recall": percent(matrix.sensitivity),
            "F1": number(f_score(matrix, 1), 3) if matrix.flagged else None,
        }
        steps.append(
            {
                "value": t,
                "cutoff": round(log_odds_of(t), 4),
                "matrix": counts_of(matrix),
                "roc": np.round(matrix.roc_point, 4),
                "pr": None if matrix.precision is None else np.round([matrix.sensitivity, matrix.precision], 4),
                "readout": readout,
            }
        )
    widget = {
        "steps": steps,
        "histograms": class_histograms(default, score),
        "roc": roc_points(default, score),
        "pr": PrecisionRecall.of(default, score).outline(120).round(4),
        "prevalence": default.mean(),
        "pens": PENS,
    }
    record.data("linked_views", widget)
