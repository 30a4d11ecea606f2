"""Early retrieval: when only small false positive rates matter, count the area over that range alone."""

from sklearn.metrics import roc_auc_score

from credit.areas import partial_auc
from credit.data import load_customers
from credit.models import training_probability
from credit.roc import Roc
from figures.partial_auc import draw_partial_auc
from truedeck import record

LIMIT = 0.1

customers = load_customers()
default = customers["default"].to_numpy()
probability = {key: training_probability(key, customers) for key in ["lda", "logit"]}
roc = {key: Roc.of(default, p) for key, p in probability.items()}

# The raw area, and McClish's rescaling of it, which gives one half for chance and 1 for a perfect score
raw = {key: partial_auc(curve, LIMIT) for key, curve in roc.items()}
standardized = {key: roc_auc_score(default, p, max_fpr=LIMIT) for key, p in probability.items()}
for key in probability:
    record.value(key, {"partial_auc": raw[key], "partial_auc_standardized": standardized[key]})
record.value("partial", {"limit": LIMIT, "chance": LIMIT**2 / 2, "false_alarms": LIMIT * (~default).sum()})
record.value("lda.partial_mean_recall", raw["lda"] / LIMIT)
draw_partial_auc(roc["lda"], LIMIT, area=raw["lda"])

# The whole AUC flatters both fits, with false positive rates that no lender would accept.
record.claim("partial_auc_is_less_flattering", all(standardized[key] < roc[key].auc - 0.05 for key in roc))
record.claim("most_area_is_beyond_the_limit", all(raw[key] < roc[key].auc / 2 for key in roc))
record.claim("limit_flags_more_than_all_defaulters", LIMIT * (~default).sum() > 2 * default.sum())
