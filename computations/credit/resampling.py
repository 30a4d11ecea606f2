"""The bootstrap and cross-validation. Both are seeded, and both keep the share of each class."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import t as student_t
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold

from truedeck import CourseError

from .cases import Flags
from .models import fit

SEED = 2


def resamples(positive: Flags, count: int) -> Iterator[NDArray[np.intp]]:
    """Row numbers, drawn with replacement within each class."""
    random = np.random.default_rng(SEED)
    classes = np.flatnonzero(positive), np.flatnonzero(~positive)
    for _ in range(count):
        yield np.concatenate([random.choice(rows, len(rows)) for rows in classes])


def held_out_aucs(keys: list[str], customers: pd.DataFrame, folds: int, repeats: int) -> pd.DataFrame:
    """One row a fold and one column a model: its AUC on that fold, when fitted to the other folds alone."""
    default = customers["default"].to_numpy()
    if (smaller := min(default.sum(), (~default).sum())) < folds:
        raise CourseError(f"The smaller class has {smaller} customers, too few for {folds} folds. Use fewer folds.")
    splits = RepeatedStratifiedKFold(n_splits=folds, n_repeats=repeats, random_state=SEED).split(customers, default)
    rows = []
    for training_rows, held_out_rows in splits:
        training, held_out = customers.iloc[training_rows], customers.iloc[held_out_rows]
        rows.append({key: roc_auc_score(held_out["default"], fit(key, training).log_odds(held_out)) for key in keys})
    return pd.DataFrame(rows)


def mean_gain(gains: pd.Series, folds: int) -> dict[str, float]:
    """The mean of per-fold differences, with a 95% interval.

    Folds share training data, so they are not independent. Nadeau and Bengio (2003) widen the interval for that.
    """
    standard_error = np.sqrt((1 / len(gains) + 1 / (folds - 1)) * gains.var())
    margin = student_t.ppf(0.975, len(gains) - 1) * standard_error
    return {"mean": gains.mean(), "low": gains.mean() - margin, "high": gains.mean() + margin}
