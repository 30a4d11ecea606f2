"""The area under the ROC curve: its value for each fit, and the trapezoids that add up to it."""

import numpy as np

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import fit_lda, fit_logit, training_probability
from credit.roc import Roc
from figures.roc_areas import draw_area, draw_strip
from truedeck import record

customers = load_customers()
default = customers["default"].to_numpy()
fits = ["lda_balance", "logit_balance", "lda", "logit", "lda_income"]
probability = {key: training_probability(key, customers) for key in fits}
roc = {key: Roc.of(default, p) for key, p in probability.items()}
auc = {key: curve.auc for key, curve in roc.items()}

for key in fits:
    record.value(f"{key}.auc", auc[key])
record.value("lda.auc_over_logit", auc["lda"] - auc["logit"])
record.value("lda.auc_over_balance", auc["lda"] - auc["lda_balance"])
record.data("roc_area", {"auc": auc["lda"]})  # The notes compute it again, and compare.
draw_area(roc["lda"])

# On balance alone both methods sort the customers by balance, so their areas are equal.
record.claim("balance_fits_tie", auc["lda_balance"] == auc["logit_balance"])
balance_slopes = [fit(customers, ["balance"]).slopes["balance"] for fit in (fit_lda, fit_logit)]
record.claim("scores_rise_with_balance", min(balance_slopes) > 0)

# With income the orders can differ, but they hardly do.
record.claim("lda_and_logit_aucs_agree", abs(auc["lda"] - auc["logit"]) < 0.0005)
record.claim("income_adds_a_little_auc", 0 < auc["lda"] - auc["lda_balance"] < 0.005)
record.claim("income_alone_is_near_chance", abs(auc["lda_income"] - 0.5) < 0.05)
record.claim("lda_ranks_well", auc["lda"] > 0.9)
record.claim("both_rank_well", min(auc["lda"], auc["logit"]) > 0.9)

# LDA's score falls as income rises, so income itself ranks the customers the other way round.
income = customers["income"]
record.value("income_as_score.auc", Roc.of(default, income).auc)
record.claim("defaulters_earn_less", income[default].mean() < income[~default].mean())

# The trapezoid sum needs every point. Here are four only: the two corners, and LDA at t = 0.5 and 0.2.
fpr, tpr = np.transpose([Confusion.at(t, default, probability["lda"]).roc_point for t in (1, 0.5, 0.2, 0)])
coarse = Roc(fpr, tpr)
record.value("lda.four_point_auc", coarse.auc)
record.claim("four_points_understate_auc", coarse.auc < auc["lda"] - 0.05)
draw_strip()

# Halving every probability flags nobody at t = 0.5, and keeps the order.
halved = probability["lda"] / 2
rule = Confusion.at(0.5, default, halved)
record.value("lda.halved", {"sensitivity": rule.sensitivity, "specificity": rule.specificity})
record.value("lda.halved.auc", Roc.of(default, halved).auc)
