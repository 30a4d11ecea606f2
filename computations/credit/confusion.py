"""The two-class confusion matrix and its rates. A rate with nothing to divide by is None."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .cases import checked


@dataclass(frozen=True)
class Confusion:
    tp: int
    fn: int
    fp: int
    tn: int

    @classmethod
    def at(cls, threshold: float, positive: ArrayLike, score: ArrayLike) -> Self:
        """Predict positive where `score` is strictly above `threshold`. `positive` is the truth, True or False."""
        truth, scores = checked(positive, score)
        flagged = scores > threshold
        cells = truth & flagged, truth & ~flagged, ~truth & flagged, ~truth & ~flagged
        return cls(*(int(np.count_nonzero(cell)) for cell in cells))

    @property
    def flagged(self) -> int:
        return self.tp + self.fp

    @property
    def errors(self) -> int:
        return self.fn + self.fp

    @property
    def error_rate(self) -> float:
        return self.errors / (self.tp + self.fn + self.fp + self.tn)

    @property
    def sensitivity(self) -> float:
        return self.tp / (self.tp + self.fn)

    @property
    def fnr(self) -> float:
        return self.fn / (self.tp + self.fn)

    @property
    def specificity(self) -> float:
        return self.tn / (self.fp + self.tn)

    @property
    def fpr(self) -> float:
        return self.fp / (self.fp + self.tn)

    @property
    def precision(self) -> float | None:
        """Undefined when nobody is flagged."""
        return self.tp / self.flagged if self.flagged else None

    @property
    def roc_point(self) -> tuple[float, float]:
        return self.fpr, self.sensitivity

    def rates(self) -> dict[str, float]:
        """The counts and the rates that are always defined, for `record.value`."""
        names = "tp", "fn", "fp", "tn", "flagged", "errors", "error_rate", "sensitivity", "specificity", "fnr", "fpr"
        return {name: getattr(self, name) for name in names}
