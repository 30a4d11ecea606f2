"""What the shape of a ROC curve says about two classes, when the scores of each are normal."""

import numpy as np
from scipy.stats import norm

from credit.binormal import normal_auc, normal_roc
from figures.roc_shapes import draw_shapes, draw_two_tests
from truedeck import record
from widget_data.separation import record_separation

# The negatives are standard normal. The further the positives lie to their right, the higher the curve.
draw_shapes({"Perfect": 8, "Good": 1.5, "Chance": 0, "Below chance": -1.5})
record_separation()

# Three tests, each as the mean and the SD of its positives, compared at the same false positive rates
tests = {"a": (1.5, 1.0), "b": (0.7, 1.0), "c": (1.5 * np.sqrt(5), 3.0)}
rates = {"strict": 0.05, "loose": 0.5}
recall = {key: {name: norm.sf(norm.isf(fpr), *test) for name, fpr in rates.items()} for key, test in tests.items()}
record.value("compared_at", rates)
for key, test in tests.items():
    record.value(f"test_{key}", {"auc": normal_auc(*test), **recall[key]})

# A is above B everywhere. A and C have the same area, and yet their curves cross.
record.claim("test_a_dominates_b", (normal_roc(*tests["a"]).tpr >= normal_roc(*tests["b"]).tpr).all())
record.claim("tests_a_and_c_tie", np.isclose(normal_auc(*tests["a"]), normal_auc(*tests["c"])))
lead = {name: recall["c"][name] - recall["a"][name] for name in rates}
record.claim("tests_a_and_c_cross", lead["strict"] > 0 > lead["loose"])
draw_two_tests(tests, rates, recall)
