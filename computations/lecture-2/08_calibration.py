"""Do the fitted probabilities mean what they say? Reliability diagrams and the Brier score."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import brier_score_loss

from credit.data import load_customers
from credit.models import fit, flagging_probability
from credit.reliability import reliability
from credit.roc import Roc
from figures.calibration import draw_reliability
from truedeck import record
from widget_data.distortion import record_distortion

customers = load_customers()
default = customers["default"].to_numpy()
probability = {key: flagging_probability(key, customers) for key in ["lda", "logit"]}

# Each bin's default rate against its mean prediction. A bin is off if its interval misses the diagonal.
bins = {key: reliability(default, p) for key, p in probability.items()}
off = {key: rows[~rows["predicted"].between(rows["low"], rows["high"])] for key, rows in bins.items()}
upper = bins["lda"].query("0.3 < predicted < 0.8")
record.value("lda", {"lowest_bin": bins["lda"]["n"].iloc[0], "highest_bin": bins["lda"]["n"].iloc[-1]})
record.claim("lda_understates_middle_risks", (upper["observed"] > upper["predicted"]).all())
record.claim("logit_is_better_calibrated", off["logit"].empty and not off["lda"].empty)

# The customers to whom each fit gives about even odds: the two middle bins together
near_half = {}
for key, p in probability.items():
    near = (p > 0.4) & (p <= 0.6)
    near_half[key] = {"n": near.sum(), "predicted": p[near].mean(), "observed": default[near].mean()}
    record.value(f"{key}.near_half", near_half[key])
gap = {key: abs(pooled["observed"] - pooled["predicted"]) for key, pooled in near_half.items()}
record.claim("logit_is_closer_near_half", gap["logit"] < gap["lda"])
draw_reliability(bins, off, near_half)

# The Brier score, against giving everybody the prevalence
brier = {key: brier_score_loss(default, p) for key, p in probability.items()}
brier["base_rate"] = brier_score_loss(default, np.full(len(default), default.mean()))
for key, score in brier.items():
    record.value(f"{key}.brier", score)
record.claim("logit_has_lower_brier", brier["logit"] < brier["lda"] < brier["base_rate"])

# A constant added to the log odds spoils the probabilities and keeps their order.
log_odds = fit("logit", customers).log_odds(customers)
aucs, briers = {}, {}
for shift in np.arange(-20, 21) / 5:
    distorted = expit(log_odds + shift)
    aucs[shift], briers[shift] = Roc.of(default, distorted).auc, brier_score_loss(default, distorted)
record.value("logit.shifted_by_two", {"shift": 2, "brier": briers[2], "auc": aucs[2]})
record.claim("auc_ignores_distortion", np.ptp(list(aucs.values())) < 1e-9)
record.claim("brier_is_lowest_undistorted", min(briers.values()) == briers[0])
record.claim("shifted_is_worse_than_base_rate", briers[2] > brier["base_rate"])
record_distortion(default, log_odds, aucs, briers)
