"""Do income and the student strata help on customers whom the fit has not seen?"""

import numpy as np

from credit.data import load_customers
from credit.resampling import held_out_aucs, mean_gain
from figures.cross_validation import draw_gains
from truedeck import record

FOLDS, REPEATS = 10, 5
METHODS = ["lda", "logit"]

customers = load_customers()
keys = [f"{method}{variant}" for method in METHODS for variant in ("_balance", "", "_strata")]
aucs = held_out_aucs(keys, customers, FOLDS, REPEATS)
record.value("cv", {"folds": FOLDS, "repeats": REPEATS, "fits": len(aucs), "fold_sd": aucs["lda"].std()})
for key in keys:
    record.value(f"{key}.cv_auc", aucs[key].mean())

# Every model meets the same folds, so differences are taken fold by fold.
gains = {
    "income": {method: aucs[method] - aucs[f"{method}_balance"] for method in METHODS},
    "strata": {method: aucs[f"{method}_strata"] - aucs[method] for method in METHODS},
}
summary = {step: {method: mean_gain(gain, FOLDS) for method, gain in pair.items()} for step, pair in gains.items()}
record.value("cv", summary)
draw_gains(gains, summary)

# Every interval includes zero, and is narrow enough to rule out all but a tiny gain.
income, strata = summary["income"].values(), summary["strata"].values()
record.claim("strata_do_not_help", all(gain["low"] < 0 < gain["high"] < 0.003 for gain in strata))
record.claim("income_gain_is_small_and_unsure", all(gain["low"] < 0 < gain["mean"] < 0.003 for gain in income))
widest_gain = max(gain.std() for pair in gains.values() for gain in pair.values())
record.claim("pairing_cancels_most_fold_noise", widest_gain < aucs.std().min() / 2)
record.claim("fold_noise_dwarfs_the_differences", aucs["lda"].std() > 5 * np.ptp(aucs.mean()))
