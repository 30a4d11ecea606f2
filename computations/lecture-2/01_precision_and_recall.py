"""Precision beside recall: their cells of the matrix, and the F scores that blend them."""

import pandas as pd
from sklearn.metrics import fbeta_score

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import flagging_probability
from credit.sweep import Sweep, f_score
from figures.precision_and_recall import draw_f_scores, draw_matrix_rates
from truedeck import record

BETAS = {"f_half": 0.5, "f1": 1, "f2": 2}

customers = load_customers()
default = customers["default"].to_numpy()
probability = {key: flagging_probability(key, customers) for key in ["lda", "logit"]}

# False alarms lower both precision and specificity, but only precision notices.
usual, lowered = (Confusion.at(t, default, probability["lda"]) for t in (0.5, 0.2))
record.claim("most_flags_right_at_t50", usual.tp > usual.fp)
record.claim("most_flags_wrong_at_t20", lowered.fp > lowered.tp)
record.claim("specificity_hides_false_alarms", 0 < usual.specificity - lowered.specificity < 0.05)
draw_matrix_rates(usual)

# Precision and the F scores of lecture 1's four rules
rules = {}
for key, p in probability.items():
    for name, t in {"t50": 0.5, "t20": 0.2}.items():
        f_scores = {score: fbeta_score(default, p > t, beta=beta) for score, beta in BETAS.items()}
        rules[f"{key}.{name}"] = {"precision": Confusion.at(t, default, p).precision, **f_scores}
        record.value(f"{key}.{name}", rules[f"{key}.{name}"])
table = pd.DataFrame(rules)
lowering = pd.DataFrame({key: table[f"{key}.t20"] - table[f"{key}.t50"] for key in probability})
record.claim("f_half_prefers_t50", (lowering.loc["f_half"] < 0).all())
record.claim("f1_and_f2_prefer_t20", (lowering.loc[["f1", "f2"]] > 0).all(axis=None))

# The threshold that each F score prefers
sweep = Sweep.of(default, probability["lda"])
best = {score: sweep.best(f_score(sweep, beta)) for score, beta in BETAS.items()}
record.value("lda.best_threshold", best)
record.claim("larger_beta_prefers_lower_threshold", best["f_half"] > best["f1"] > best["f2"])
draw_f_scores(default, probability["lda"], BETAS, best)
