"""Answers to lecture 2's exercises, where no other script has them."""

import numpy as np
from scipy.stats import norm
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

from credit import delong
from credit.areas import GRADES, partial_auc
from credit.data import load_customers
from credit.roc import Roc
from truedeck import record

# Flagging everybody
default = load_customers()["default"].to_numpy()
precision, recall, f1, _ = precision_recall_fscore_support(default, np.ones_like(default), average="binary")
record.value("flag_all", {"precision": precision, "recall": recall, "f1": f1, "mean": (precision + recall) / 2})

# Four cases, two of them tied
positive, score = [False, False, True, True], [0.2, 0.5, 0.5, 0.8]
estimate = delong.auc(positive, score)
record.value("four", {"auc": estimate.value, "variance": estimate.variance})
record.value("four.placement_variance", delong.placements(positive, score)[0].var(ddof=1))
record.value("four.partial_auc", partial_auc(Roc.of(positive, score), 0.25))
record.value("four.partial_auc_standardized", roc_auc_score(positive, score, max_fpr=0.25))

# Two normal classes that are just "excellent"
separation = np.sqrt(2) * norm.ppf(GRADES["excellent"])
record.value("excellent", {"separation": separation, "error_rate": norm.cdf(-separation / 2)})

# Weighting the classes equally
record.value("even_split.shift", np.log((~default).sum() / default.sum()))
