"""Where LDA and logistic regression give the same probability, and which flags more customers on each side of it."""

import math
from itertools import groupby

import numpy as np
import pandas as pd

from credit.data import load_customers
from credit.models import BOTH, fit_lda, fit_logit
from figures.crossover import draw_crossover
from truedeck import record

customers = load_customers()
lda, logit = fit_lda(customers, BOTH), fit_logit(customers, BOTH)
quartiles = customers["income"].quantile([0.25, 0.5, 0.75]).to_numpy()

# Both log odds are linear, so at each income they are equal at exactly one balance.
steeper_by = {name: logit.slopes[name] - lda.slopes[name] for name in BOTH}
balances = (lda.intercept - logit.intercept - steeper_by["income"] * quartiles) / steeper_by["balance"]
crossover = pd.DataFrame({"income": quartiles, "balance": balances}, index=["q1", "q2", "q3"])
crossover["posterior"] = lda.probability(crossover)
record.value("crossover", crossover.to_dict("index"))
record.claim("logit_is_steeper", steeper_by["balance"] > 0)
record.claim("crossover_is_steady", np.ptp(crossover["posterior"]) < 0.02)
record.claim("crossover_is_below_t20", (crossover["posterior"] < 0.2).all())
draw_crossover(customers, lda, logit, crossover)

# Which fit flags more customers? The counts change only at a fitted probability, so try every one.
by_lda, by_logit = np.sort(lda.probability(customers)), np.sort(logit.probability(customers))
thresholds = np.union1d(np.union1d(by_lda, by_logit), [1.0])
lda_leads = np.sign(by_logit.searchsorted(thresholds, "right") - by_lda.searchsorted(thresholds, "right"))

# For each fit, the longest unbroken run of thresholds at which it leads
runs = [list(run) for _, run in groupby(range(len(thresholds) - 1), key=lda_leads.__getitem__)]
ends = {}
for key, sign in {"lda": 1, "logit": -1}.items():
    spans = [(thresholds[run[0]], thresholds[run[-1] + 1]) for run in runs if lda_leads[run[0]] == sign]
    low, high = max(spans, key=lambda span: span[1] - span[0], default=(0, 0))
    # Rounded inwards, so that the statement holds at the quoted ends too.
    record.value(f"{key}.flags_more", {"from": math.ceil(1000 * low) / 1000, "to": math.floor(1000 * high) / 1000})
    record.claim(f"{key}_leads_over_a_range", high - low > 0.05)
    ends[key] = high
record.claim("lda_leads_at_low_thresholds", 0 < ends["lda"] < min(0.2, ends["logit"]))
