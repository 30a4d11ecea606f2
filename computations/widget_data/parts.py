"""What several widgets draw, in the form that widgets/parts/ expects. None of it grows with the data."""

from dataclasses import asdict
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from scipy.special import logit as log_odds_of

from credit.cases import Flags
from credit.confusion import Confusion
from credit.models import Floats
from credit.roc import Roc
from figures import style

THRESHOLDS = np.arange(1, 100) / 100  # of the sliders
ROC_STEPS = 250  # within a pixel of the true curve in a widget's panel; more would slow every redraw
PENS = {
    "defaulter": style.DEFAULTER.widget,
    "other": style.NON_DEFAULTER.widget,
    "curve": style.LDA.widget,
    "guide": style.GUIDE.widget,
    "area": {"colour": style.SKY},
}


def roc_points(positive: Flags, score: Floats) -> Floats:
    curve = Roc.of(positive, score).thinned(ROC_STEPS)
    return np.column_stack([curve.fpr, curve.tpr]).round(4)


def counts_of(matrix: Confusion) -> dict[str, str | None]:
    return {cell: style.number(count) for cell, count in asdict(matrix).items()}


def class_histograms(default: Flags, score: Floats) -> dict[str, Any]:
    """Each class's shares, in round bins with an edge at zero that span every score and every cutoff."""
    cutoffs = log_odds_of(THRESHOLDS)
    bins = MaxNLocator(60, steps=[1, 2, 2.5, 5, 10])
    edges = np.asarray(bins.tick_values(min(score.min(), cutoffs.min()), max(score.max(), cutoffs.max())))
    classes = {"defaulters": score[default], "others": score[~default]}
    shares = {name: (np.histogram(scores, edges)[0] / len(scores)).round(5) for name, scores in classes.items()}
    return {"edges": edges, **shares}
