"""Who defaults? A rare class, with larger balances than the rest and much the same incomes."""

import numpy as np

from credit.data import load_customers
from figures.customers import draw_customers
from truedeck import record

customers = load_customers()
record.value("customers.n", len(customers))

# Defaulters and the rest
defaulters, non_defaulters = customers[customers["default"]], customers[~customers["default"]]
for key, group in {"defaulters": defaulters, "non_defaulters": non_defaulters}.items():
    summary = {
        "n": len(group),
        "share": len(group) / len(customers),
        "balance_mean": group["balance"].mean(),
        "balance_sd": group["balance"].std(),
        "zero_balances": (group["balance"] == 0).sum(),
    }
    record.value(key, summary)

typical_debt = defaulters["balance"].mean()
paid_a_large_debt = (non_defaulters["balance"] > typical_debt).sum()
record.value("non_defaulters.above_defaulter_mean", paid_a_large_debt)

record.claim("defaults_are_rare", len(defaulters) < len(customers) / 10)
record.claim("defaulters_owe_more", typical_debt > non_defaulters["balance"].mean() + non_defaulters["balance"].std())
record.claim("no_defaulter_owes_nothing", (defaulters["balance"] > 0).all())
record.claim("balances_overlap", paid_a_large_debt > len(defaulters) / 4)
narrower_range = min(np.ptp(defaulters["income"]), np.ptp(non_defaulters["income"]))
record.claim("both_classes_span_income", narrower_range > 2 / 3 * np.ptp(customers["income"]))

draw_customers(customers)
