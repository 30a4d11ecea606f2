"""A rare class: what changes with its prevalence, and what does not."""

import numpy as np
from sklearn.metrics import roc_auc_score

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import fit, flagging_probability
from credit.precision import PrecisionRecall, precision_at, weights_for
from figures.imbalance import draw_class_counts
from truedeck import record
from widget_data.prevalence import record_prevalence

customers = load_customers()
default = customers["default"].to_numpy()
score, probability = fit("lda", customers).log_odds(customers), flagging_probability("lda", customers)

# The others start so far ahead in numbers that even the typical defaulter is more likely to pay than not.
record.value("non_defaulters.per_defaulter", (~default).sum() / default.sum())
typical_defaulter, typical_other = np.median(probability[default]), np.median(probability[~default])
record.value("lda", {"median_defaulter_probability": typical_defaulter, "median_other_probability": typical_other})
record.claim("typical_defaulter_is_risky_but_below_half", 5 * default.mean() < typical_defaulter < 0.5)
draw_class_counts(default, score)

# Reweight the classes, to imitate other populations beside our own. The scores stay as they are.
aucs, curves = {}, {}
for prevalence in np.union1d(np.arange(1, 51) / 100, [default.mean()]):
    weight = weights_for(prevalence, default)
    aucs[prevalence] = roc_auc_score(default, score, sample_weight=weight)
    curves[prevalence] = PrecisionRecall.of(default, score, weight)
average_precisions = [curve.average_precision for curve in curves.values()]
record.claim("auc_ignores_prevalence", np.ptp(list(aucs.values())) < 1e-9)
record.claim("average_precision_follows_prevalence", (np.diff(average_precisions) > 0).all())

# One rule keeps its recall and its false positive rate, and Bayes' rule gives its precision.
rule = Confusion.at(0.2, default, probability)
for key, prevalence in {"lda.one_percent": 0.01, "lda.even_split": 0.5}.items():
    summary = {
        "prevalence": prevalence,
        "auc": aucs[prevalence],
        "average_precision": curves[prevalence].average_precision,
        "t20.precision": precision_at(prevalence, rule.sensitivity, rule.fpr),
    }
    record.value(key, summary)
record_prevalence(default, score, rule, curves, aucs)
