"""Students default more often than others overall, and less often at a like balance."""

import numpy as np
import pandas as pd

from credit.data import load_customers
from credit.models import BOTH, fit_lda, fit_logit
from credit.roc import Roc
from figures.students import draw_bands, draw_by_status
from truedeck import record

customers = load_customers()

# Students and the rest
students, non_students = customers[customers["student"]], customers[~customers["student"]]
for key, group in {"students": students, "non_students": non_students}.items():
    summary = {
        "n": len(group),
        "defaulters": group["default"].sum(),
        "default_rate": group["default"].mean(),
        "balance_mean": group["balance"].mean(),
        "income_median": group["income"].median(),
        "income_min": group["income"].min(),
        "income_max": group["income"].max(),
    }
    record.value(key, summary)

record.claim("students_default_more", students["default"].mean() > non_students["default"].mean())
record.claim("students_earn_less", students["income"].median() < non_students["income"].median())
record.claim("students_owe_more", students["balance"].mean() > non_students["balance"].mean())
record.claim("no_student_earns_typical_income", students["income"].max() < non_students["income"].median())
draw_by_status(customers)

# Default rates within bands of balance. A band with nobody in it has no rate.
low, middle, high = 1000, 1500, 2000
edges = [-np.inf, low, middle, high, np.inf]
bands = [f"Up to {low:,}", f"{low:,}–{middle:,}", f"{middle:,}–{high:,}", f"Over {high:,}"]
band = pd.cut(customers["balance"], edges, labels=bands)
overall = customers.groupby("student")["default"].mean()
within = customers.groupby([band, "student"], observed=False)["default"].mean().unstack()
record.claim("students_default_less_in_every_band", (within[True] < within[False]).all())
draw_bands(overall, within)

# A fit that is not told who is a student can guess it from income.
record.claim("income_reveals_status", Roc.of(~customers["student"], customers["income"]).auc > 0.9)
record.claim(
    "income_slopes_are_positive", all(fit(customers, BOTH).slopes["income"] > 0 for fit in (fit_lda, fit_logit))
)
