"""Seven made-up customers: few enough to draw their ROC curve by hand, and to see that only their order matters."""

import numpy as np
import pandas as pd

from credit.roc import Roc
from figures.roc_by_hand import draw_two_scales, draw_walk
from truedeck import record

names = list("ABCDEFG")
probability = np.array([0.95, 0.80, 0.60, 0.42, 0.30, 0.12, 0.03])
default = np.array([True, True, False, False, True, False, False])

# The walk: each customer in turn is flagged, and adds one to TP or to FP.
walk = pd.DataFrame({"customer": names, "probability": probability, "defaulted": np.where(default, "Yes", "No")})
record.value("by_hand.walk", walk.assign(step=np.where(default, "up", "right")))
tp, fp = np.append(0, np.cumsum(default)), np.append(0, np.cumsum(~default))
draw_walk(names, default, tp, fp)

# The walk used the probabilities only to sort. The log odds sort the customers in the same way.
draw_two_scales(names, default, probability)

# The area under the walk is the share of pairs in which the defaulter has the higher probability.
in_order = probability[default, np.newaxis] > probability[~default]
record.value("by_hand", {"auc": Roc.of(default, probability).auc, "pairs": in_order.size, "in_order": in_order.sum()})
