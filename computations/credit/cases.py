"""What every measure of a score needs from its input."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Flags = NDArray[np.bool_]


def checked(positive: ArrayLike, score: ArrayLike) -> tuple[Flags, NDArray[np.float64]]:
    """The truth and the scores as arrays. The positive class is never guessed: `positive` is True or False."""
    truth, scores = np.asarray(positive), np.asarray(score, dtype=float)
    if truth.dtype != bool:
        raise ValueError("Name the positive class: pass True or False for each case, as in `labels == 'Yes'`.")
    if truth.all() or not truth.any():
        raise ValueError("There is one class only. Judging a score needs both positives and negatives.")
    if np.isnan(scores).any():
        raise ValueError("A score is NaN, which is neither above nor below a threshold.")
    return truth, scores
