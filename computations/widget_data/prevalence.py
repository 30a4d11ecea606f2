"""The same scores and the same rule, in populations with more defaulters or fewer."""

import numpy as np

from credit.cases import Flags
from credit.confusion import Confusion
from credit.models import Floats
from credit.precision import PrecisionRecall, precision_at
from figures.style import number, percent
from truedeck import record
from widget_data.parts import PENS, counts_of, roc_points


def record_prevalence(
    default: Flags, score: Floats, rule: Confusion, curves: dict[float, PrecisionRecall], aucs: dict[float, float]
) -> None:
    steps = []
    for prevalence, curve in curves.items():
        precision = precision_at(prevalence, rule.sensitivity, rule.fpr)
        readout = {
            "AUC": number(aucs[prevalence], 3),
            "Average precision": number(curve.average_precision, 3),
            "Recall at t = 0.2": percent(rule.sensitivity),
            "Precision at t = 0.2": percent(precision),
        }
        positives = round(10_000 * prevalence)
        tp, fp = round(positives * rule.sensitivity), round((10_000 - positives) * rule.fpr)
        matrix = Confusion(tp, positives - tp, fp, 10_000 - positives - fp)
        steps.append(
            {
                "prevalence": prevalence,
                "percent": percent(prevalence, 2 if prevalence == default.mean() else 0),
                "matrix": counts_of(matrix),
                "pr": curve.outline(120).round(3),
                "point": np.round([rule.sensitivity, precision], 4),
                "readout": readout,
            }
        )
    widget = {
        "steps": steps,
        "roc": roc_points(default, score),
        "point": np.round(rule.roc_point, 4),
        "own": list(curves).index(default.mean()),
        "pens": PENS,
    }
    record.data("prevalence", widget)
