"""LDA and logistic regression on balance and income: their coefficients and their boundaries."""

import math

import numpy as np

from credit.data import load_customers
from credit.models import BOTH, fit_lda, fit_logit
from figures.boundaries import draw_boundaries
from truedeck import record

customers = load_customers()
lda, logit = fit_lda(customers, BOTH), fit_logit(customers, BOTH)
median_income = customers["income"].median()

for key, model in {"lda": lda, "logit": logit}.items():
    record.value(key, {"intercept": model.intercept, "slope": model.slopes})
    record.value(f"{key}.t50.boundary", model.boundary(median_income))

# A lower threshold is a lower cutoff on the log odds, which slides the boundary along the balance axis.
record.value("lda.t20.boundary", lda.boundary(median_income) + math.log(0.2 / 0.8) / lda.slopes["balance"])

# The boundaries at t = 0.5, from the lowest income to the highest. "Little" is an eighth of the balance axis.
ends = np.array([customers["income"].min(), customers["income"].max()])
little = np.ptp(customers["balance"]) / 8
gap = lda.boundary(ends) - logit.boundary(ends)
left_of_both = (lda.log_odds(customers) <= 0) & (logit.log_odds(customers) <= 0)
record.claim("boundaries_near_vertical", max(np.ptp(lda.boundary(ends)), np.ptp(logit.boundary(ends))) < little)
record.claim("boundaries_close", (abs(gap) < little).all())
record.claim("logit_boundary_is_left", (gap > 0).all())
record.claim("most_defaulters_left_of_both", left_of_both[customers["default"]].mean() > 0.5)

draw_boundaries(customers, lda, logit)
