"""Nine made-up cases, few enough to check by hand: the AUC as strips and as pairs, and their average precision."""

import numpy as np
from sklearn.metrics import roc_curve

from credit.areas import strips
from credit.precision import PrecisionRecall
from credit.roc import Roc
from figures.nine_cases import draw_pairs, draw_strips
from truedeck import record

positives, negatives = np.array([0.9, 0.7, 0.5, 0.3]), np.array([0.8, 0.5, 0.4, 0.2, 0.1])
score = np.concatenate([positives, negatives])
positive = np.arange(len(score)) < len(positives)
for name, members in {"positives": positives, "negatives": negatives}.items():
    record.value(f"nine.{name}", ", ".join(map(str, members)))

# The area, strip by strip
curve = Roc(*roc_curve(positive, score, drop_intermediate=False)[:2])
areas = strips(curve)
record.value("nine", {"auc": areas.sum(), "reversed_auc": Roc.of(positive, -score).auc})
record.value("nine.strip", dict(enumerate(areas[areas > 0], start=1)))
draw_strips(curve, areas)

# The same area, pair by pair: 1 where the positive scores higher, and a half for a tie
points = (np.sign(positives[:, None] - negatives) + 1) / 2
record.value("nine", {"pairs": points.size, "wins": (points == 1).sum(), "points": points.sum()})
record.claim("pairs_equal_strips", np.isclose(points.mean(), areas.sum()))
draw_pairs(curve, positives, negatives, points)

# Their average precision: the mean of the precisions at which recall rises
nine = PrecisionRecall.of(positive, score)
record.value("nine.precision", dict(enumerate(nine.precision[np.diff(nine.recall, prepend=0) > 0], start=1)))
record.value("nine.average_precision", nine.average_precision)
