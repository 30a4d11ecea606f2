"""ROC curves: of one fit, of two that nearly coincide, and of two that cross."""

import numpy as np
from scipy.stats import spearmanr

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import fit, training_probability
from credit.roc import Roc
from figures.roc_curves import draw_pair, draw_predictors, draw_traced
from truedeck import record
from widget_data.roc_slider import record_roc_slider

customers = load_customers()
default = customers["default"].to_numpy()
probability = {key: training_probability(key, customers) for key in ["lda", "logit", "lda_balance", "lda_income"]}
roc = {key: Roc.of(default, p) for key, p in probability.items()}

# Each threshold is one point on the curve.
draw_traced(default, probability["lda"])
record_roc_slider(default, fit("lda", customers).log_odds(customers))

# Each non-defaulter is one step along the axis. Heights at the middle of every step compare two curves exactly.
steps = (np.arange((~default).sum()) + 0.5) / (~default).sum()
height = {key: np.interp(steps, curve.fpr, curve.tpr) for key, curve in roc.items()}

# LDA and logistic regression share a curve, and a threshold puts them at different points of it.
marked = {
    key: np.array([Confusion.at(t, default, probability[key]).roc_point for t in (0.5, 0.2)])
    for key in ["lda", "logit"]
}
record.claim("lda_and_logit_share_a_curve", abs(height["lda"] - height["logit"]).max() < 0.02)
record.claim("lda_and_logit_rank_alike", spearmanr(probability["lda"], probability["logit"]).statistic > 0.999)
record.claim("logit_is_further_along", (marked["logit"] > marked["lda"]).all())
draw_pair(roc, marked)

# With and without income
lead = (height["lda"] - height["lda_balance"]).round(12)
record.value("lda.roc_higher_share", (lead > 0).mean())
record.value("lda_balance.roc_higher_share", (lead < 0).mean())
record.claim("curves_cross", (lead > 0).any() and (lead < 0).any())
draw_predictors(roc, steps, lead)

# At t = 0.2 the fit with the smaller area wins on both counts.
both, alone = (Confusion.at(0.2, default, probability[key]) for key in ["lda", "lda_balance"])
record.claim("balance_alone_wins_at_t20", alone.tp > both.tp and alone.fp < both.fp)
