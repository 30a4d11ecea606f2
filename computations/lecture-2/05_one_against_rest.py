"""ROC curves for three classes: each cultivar of wine against the other two, and their average."""

from sklearn.metrics import roc_auc_score

from credit.roc import Roc
from credit.wine import cultivar_posteriors, load_wines
from figures.one_against_rest import draw_wine_rocs
from truedeck import record

wines = load_wines()
posteriors = cultivar_posteriors(wines)

# Each cultivar in turn is the positive class, scored by its own posterior.
curves = {name: Roc.of(wines["cultivar"] == name, posteriors[name]) for name in posteriors}
aucs = {name: curve.auc for name, curve in curves.items()}
record.claim("cultivar_c_ranks_worst", min(aucs.values()) == aucs["C"])

# The macro average is their plain mean, so a small class counts as much as a large one.
macro = roc_auc_score(wines["cultivar"], posteriors, multi_class="ovr", average="macro")
record.value("wine.auc", {**aucs, "macro": macro})
draw_wine_rocs(curves, macro)
