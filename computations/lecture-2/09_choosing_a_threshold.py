"""Choosing a threshold: from the costs of the two mistakes, or from a cap on false alarms."""

import numpy as np

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import flagging_probability
from credit.roc import Roc
from credit.sweep import Sweep, cost
from figures.choosing_a_threshold import draw_cap, draw_expected_costs
from truedeck import record
from widget_data.costs import record_costs

CAP = 0.05

customers = load_customers()
default = customers["default"].to_numpy()
probability = flagging_probability("logit", customers)
sweep = Sweep.of(default, probability)


def cost_at(threshold: float, miss: int) -> int:
    """The total on these customers, when a false alarm costs one unit and a miss costs `miss` of them."""
    return int(cost(Confusion.at(threshold, default, probability), miss))


# For each cost of a miss: the formula's threshold, the one that is cheapest with hindsight, and the usual one
thresholds = {
    miss: {"formula": 1 / (1 + miss), "lowest": sweep.best(-cost(sweep, miss)), "usual": 0.5} for miss in range(1, 51)
}
excess = [cost_at(t["formula"], miss) / cost_at(t["lowest"], miss) - 1 for miss, t in thresholds.items()]
record.value("formula.largest_excess", max(excess))
record.claim("formula_is_near_lowest_cost", max(excess) < 0.1)
draw_expected_costs()
record_costs(default, probability, thresholds)

# Two worked examples
for miss in (4, 9):
    for name, t in thresholds[miss].items():
        matrix = Confusion.at(t, default, probability)
        record.value(f"miss{miss}.{name}", {"threshold": t, "cost": cost(matrix, miss), **matrix.rates()})
        record.value(f"miss{miss}.{name}.precision", matrix.precision)
record.claim(
    "formula_beats_usual_threshold", all(cost_at(1 / (1 + miss), miss) < cost_at(0.5, miss) for miss in (4, 9))
)
dollars = {"false_alarm": 500, "miss": 4 * 500, "saved": 500 * (cost_at(0.5, 4) - cost_at(0.2, 4))}
record.value("miss4.dollars", dollars)

# Among the thresholds that respect the cap, the one that finds most defaulters
threshold = sweep.best(np.where(sweep.fp <= CAP * (~default).sum(), sweep.tp, -1))
capped = Confusion.at(threshold, default, probability)
record.value("logit.capped", {"cap": CAP, "threshold": threshold, "precision": capped.precision, **capped.rates()})
draw_cap(Roc.of(default, probability), CAP, threshold, capped)
