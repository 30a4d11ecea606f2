"""The ROC curve of two normal classes, and its area."""

import numpy as np
from scipy.stats import norm

from .roc import Roc


def normal_roc(separation: float, spread: float = 1) -> Roc:
    """Negatives are standard normal. Positives have this mean and this standard deviation."""
    cutoffs = np.linspace(12, -12, 121)
    return Roc(norm.sf(cutoffs), norm.sf(cutoffs, separation, spread))


def normal_auc(separation: float, spread: float = 1) -> float:
    """The chance that a positive less a negative, which is normal too, is above zero."""
    return float(norm.cdf(separation / np.hypot(1, spread)))
