"""ROC curves, as their points."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import auc, roc_curve

from .cases import checked
from .models import Floats

RESOLUTION = 1000  # steps along a curve: as fine as a projector's pixels


@dataclass(frozen=True)
class Roc:
    fpr: Floats
    tpr: Floats

    @classmethod
    def of(cls, positive: ArrayLike, score: ArrayLike) -> Self:
        fpr, tpr, _ = roc_curve(*checked(positive, score))
        return cls(fpr, tpr)

    @property
    def auc(self) -> float:
        return float(auc(self.fpr, self.tpr))

    def thinned(self, steps: int = RESOLUTION) -> "Roc":
        """For drawing: points that look the same, and whose number does not grow with the data."""
        walked, stops = self.fpr + self.tpr, np.linspace(0, 2, steps + 1)
        return Roc(np.interp(stops, walked, self.fpr), np.interp(stops, walked, self.tpr))
