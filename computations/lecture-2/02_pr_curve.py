"""The precision-recall curve, and average precision, which sums it as steps."""

import numpy as np
from sklearn.metrics import auc, precision_recall_curve

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import fit, flagging_probability
from credit.precision import PrecisionRecall
from figures.pr_curve import draw_pr_curve, draw_steps
from truedeck import record
from widget_data.linked_views import record_linked_views

customers = load_customers()
default = customers["default"].to_numpy()
probability = {key: flagging_probability(key, customers) for key in ["lda", "logit"]}

# Chance is the prevalence.
curves = {key: PrecisionRecall.of(default, p) for key, p in probability.items()}
for key, curve in curves.items():
    record.value(f"{key}.average_precision", curve.average_precision)
record.claim("average_precision_far_above_chance", curves["lda"].average_precision > 10 * default.mean())
matrix_at = {t: Confusion.at(t, default, probability["lda"]) for t in np.arange(1, 100) / 100}
draw_pr_curve(curves["lda"], prevalence=default.mean(), marked={t: matrix_at[t] for t in (0.5, 0.2)})

# Precision need not rise with the threshold, and it is undefined once nobody is flagged.
changes = np.diff([matrix.precision for matrix in matrix_at.values() if matrix.precision is not None])
record.claim("precision_usually_rises_with_t", 0 < (changes < 0).sum() < len(changes) / 2 < (changes > 0).sum())
record.value("lda.highest_probability", probability["lda"].max())
record.claim("lda_flags_nobody_at_the_top", matrix_at[0.99].flagged == 0)
record_linked_views(default, fit("lda", customers).log_odds(customers))

# Straight lines between the points can err either way. Each case is the truth and the scores.
cases = {"tied": ([True, False, False, False], [1, 1, 1, 1]), "late": ([False, True, True], [3, 2, 1])}
steps, trapezoids = {}, {}
for key, (positive, score) in cases.items():
    precision, recall, _ = precision_recall_curve(positive, score)
    steps[key], trapezoids[key] = PrecisionRecall.of(positive, score), auc(recall, precision)
    record.value(key, {"average_precision": steps[key].average_precision, "trapezoids": trapezoids[key]})
excess = {key: trapezoids[key] - steps[key].average_precision for key in cases}
record.claim("lines_err_either_way", excess["tied"] > 0 > excess["late"])
draw_steps(steps, trapezoids)
