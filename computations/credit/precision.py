"""Precision-recall curves, at the data's own prevalence or at another."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import average_precision_score, precision_recall_curve

from .cases import checked
from .models import Floats


@dataclass(frozen=True)
class PrecisionRecall:
    """Points from the highest threshold to the lowest. A point's precision holds back to the recall before it."""

    recall: Floats
    precision: Floats
    average_precision: float

    @classmethod
    def of(cls, positive: ArrayLike, score: ArrayLike, weights: Floats | None = None) -> Self:
        cases = checked(positive, score)
        precision, recall, _ = precision_recall_curve(*cases, sample_weight=weights)
        # scikit-learn's last point gives precision 1 to flagging nobody, where it is undefined.
        return cls(recall[-2::-1], precision[-2::-1], float(average_precision_score(*cases, sample_weight=weights)))

    def outline(self, cells: int = 400) -> Floats:
        """For drawing as steps: rows of recall and precision, whose number does not grow with the data."""
        cell = np.floor(self.recall * cells)
        ends = (np.diff(cell, prepend=-1) > 0) | (np.diff(cell, append=np.inf) > 0)
        return np.vstack([[0, self.precision[0]], np.column_stack([self.recall, self.precision])[ends]])


def weights_for(prevalence: float, positive: ArrayLike) -> Floats:
    """Weights under which the positives are this share of all cases, and neither class changes within itself."""
    share = np.mean(np.asarray(positive))
    return np.asarray(np.where(positive, prevalence / share, (1 - prevalence) / (1 - share)))


def precision_at(prevalence: float, recall: float, fpr: float) -> float:
    """Bayes' rule."""
    return prevalence * recall / (prevalence * recall + (1 - prevalence) * fpr)
