"""How sure are these figures? DeLong's interval and test, and the bootstrap. The fitted scores are held fixed."""

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score
from statsmodels.discrete.discrete_model import Logit
from statsmodels.stats.proportion import proportion_confint

from credit import delong
from credit.areas import partial_auc
from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import BOTH, flagging_probability, training_probability
from credit.resampling import resamples
from credit.roc import Roc
from figures.uncertainty import draw_band
from truedeck import record

RESAMPLES = 400

customers = load_customers()
default = customers["default"].to_numpy()
probability = {key: flagging_probability(key, customers) for key in ["lda", "logit"]}

# DeLong: an interval for each AUC, and a paired test of what income adds to balance
auc = {key: delong.auc(default, p) for key, p in probability.items()}
gain = {
    key: delong.auc_gain(default, p, training_probability(f"{key}_balance", customers))
    for key, p in probability.items()
}
for key in probability:
    low, high = auc[key].interval
    record.value(key, {"auc_low": low, "auc_high": high, "auc_se": auc[key].standard_error})
    record.value(key, {"income_gain": gain[key].value, "income_gain_p": gain[key].p})
record.value("lda.income_gain_se", gain["lda"].standard_error)
record.claim("pairing_cancels_most_error", all(gain[key].standard_error < auc[key].standard_error / 2 for key in gain))
record.claim("income_gain_is_tiny", all(0 < estimate.value < 0.003 for estimate in gain.values()))
record.claim("income_gain_is_not_significant", all(estimate.p > 0.05 for estimate in gain.values()))

# The variance has a term for each class. Four times as many customers of one class divide its term by four.
of_defaulters, of_others = (part.var(ddof=1) / len(part) for part in delong.placements(default, probability["lda"]))
record.value("lda.variance_from_defaulters", of_defaulters / (of_defaulters + of_others))
record.claim("defaulters_drive_the_variance", of_defaulters > 3 * of_others)
quadrupled = {"defaulters": of_defaulters / 4 + of_others, "others": of_defaulters + of_others / 4}
record.value("lda.auc_se_with_more", {name: np.sqrt(variance) for name, variance in quadrupled.items()})

# The coefficient's own test
regression = Logit(default.astype(float), customers[BOTH].assign(intercept=1)).fit(disp=False)
record.value("logit.income", {"z": regression.tvalues["income"], "p": regression.pvalues["income"]})
record.claim("income_coefficient_is_significant", regression.pvalues["income"] < 0.001)

# The bootstrap: LDA's curve and its summaries, on each resample of the customers
grid = np.linspace(0, 1, 201) ** 2  # closer together where the curve is steep
heights, summaries = [], []
for rows in resamples(default, RESAMPLES):
    cases = default[rows], probability["lda"][rows]
    curve = Roc.of(*cases)
    heights.append(np.interp(grid, curve.fpr, curve.tpr))
    summaries.append((curve.auc, partial_auc(curve, 0.1), average_precision_score(*cases)))
limits = pd.DataFrame(summaries, columns=["auc", "partial_auc", "average_precision"]).quantile([0.025, 0.975])
limits.index = ["low", "high"]
record.value("bootstrap", {"resamples": RESAMPLES, **limits.to_dict()})
record.claim("bootstrap_agrees_with_delong", np.allclose(limits["auc"], auc["lda"].interval, atol=0.003))
record.claim("average_precision_is_less_sure", np.ptp(limits["average_precision"]) > 3 * np.ptp(limits["auc"]))

# The band is the middle 95% of the resampled heights, at each false positive rate by itself.
lower, upper = np.quantile(heights, [0.025, 0.975], axis=0)
band = {"low": np.interp(0.05, grid, lower), "high": np.interp(0.05, grid, upper)}
record.value("bootstrap.recall_at_cap", band)
draw_band(Roc.of(default, probability["lda"]), grid, lower, upper, RESAMPLES)

# Recall and precision are proportions, so Wilson's interval serves.
usual = Confusion.at(0.5, default, probability["lda"])
for name, total in {"sensitivity": usual.tp + usual.fn, "precision": usual.flagged}.items():
    low, high = proportion_confint(usual.tp, total, method="wilson")
    record.value("lda.t50", {f"{name}_low": low, f"{name}_high": high})
