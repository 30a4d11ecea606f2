"""Lowering the threshold buys sensitivity with specificity. What is the price, and where are the errors fewest?"""

import numpy as np
import pandas as pd
from scipy.special import logit as log_odds_of
from sklearn.metrics import roc_curve

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import training_probability
from truedeck import record
from widget_data.rate_curves import record_rate_curves

customers = load_customers()
default = customers["default"].to_numpy()
fits = {"lda_balance": "LDA, balance only", "lda": "LDA", "logit": "Logistic"}
probability = {key: training_probability(key, customers) for key in fits}

# Three fits at two thresholds
t50 = {key: Confusion.at(0.5, default, p) for key, p in probability.items()}
t20 = {key: Confusion.at(0.2, default, p) for key, p in probability.items()}
for key in fits:
    record.value(f"{key}.t20", t20[key].rates())

rows = [{"fit": fits[key], "t": t, **at[key].rates()} for t, at in [(0.5, t50), (0.2, t20)] for key in fits]
columns = ["fit", "t", "tp", "fn", "fp", "tn", "error_rate", "sensitivity", "specificity"]
record.value("thresholds", pd.DataFrame(rows)[columns])

# LDA, from 0.5 down to 0.2
usual, lowered = t50["lda"], t20["lda"]
always_no = Confusion.at(1, default, probability["lda"])
record.value("cutoff.t20", log_odds_of(0.2))
more_tp, more_fp = lowered.tp - usual.tp, lowered.fp - usual.fp
break_even = more_fp / more_tp if more_tp else "undefined"  # the cost of a miss, in false alarms, that makes it pay
record.value("lda.lowered", {"more_tp": more_tp, "more_fp": more_fp, "break_even": break_even})
record.claim("lowering_doubles_sensitivity", lowered.sensitivity > 2 * usual.sensitivity)
record.claim("lowering_raises_error_rate", lowered.error_rate > usual.error_rate)
record.claim("lowered_errs_more_than_always_no", lowered.error_rate > always_no.error_rate)

# The fits against each other
record.claim("logit_flags_more", all(at["logit"].flagged > at["lda"].flagged for at in (t50, t20)))
income_changes = [at["lda"].error_rate - at["lda_balance"].error_rate for at in (t50, t20)]
income_finds = [at["lda"].sensitivity - at["lda_balance"].sensitivity for at in (t50, t20)]
record.claim(
    "income_changes_rates_little", max(map(abs, income_changes)) < 0.002 and max(map(abs, income_finds)) < 0.03
)

# The same two rules, if half of all customers defaulted
even_split = {"t50": (usual.fnr + usual.fpr) / 2, "t20": (lowered.fnr + lowered.fpr) / 2}
record.value("lda.even_split_error_rate", even_split)
record.claim("even_split_reverses_the_rules", even_split["t20"] < even_split["t50"] and lowered.errors > usual.errors)

# The lowest training error, among three-digit thresholds. The ROC curve has every matrix, so it can confirm it.
matrix_at = {t: Confusion.at(t, default, probability["lda"]) for t in np.arange(1000) / 1000}
best = min(matrix_at, key=lambda t: matrix_at[t].errors)
record.value("lda", {"lowest_error_threshold": best, "lowest_error_rate": matrix_at[best].error_rate})
fpr, tpr, _ = roc_curve(default, probability["lda"])
fewest_errors = round(min(fpr * (~default).sum() + (1 - tpr) * default.sum()))
record.claim("no_threshold_errs_less", matrix_at[best].errors == fewest_errors)
record.claim("lowest_error_is_not_at_half", matrix_at[best].errors < usual.errors)

# Most customers are non-defaulters, so the error rate stays close to their rate of mistakes.
gaps = [abs(matrix.error_rate - matrix.fpr) for t, matrix in matrix_at.items() if t <= 0.5]
record.claim("error_rate_tracks_fpr", max(gaps) < 0.05)
record_rate_curves(matrix_at)
