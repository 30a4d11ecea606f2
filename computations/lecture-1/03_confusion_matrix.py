"""From a score to a decision: the confusion matrix at the usual threshold, and what its error rate hides."""

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import fit, training_probability
from figures.confusion_matrix import draw_scores
from truedeck import record

customers = load_customers()
default = customers["default"].to_numpy()
probability = {key: training_probability(key, customers) for key in ["lda_balance", "lda", "logit"]}

# Some defaulters score lower than some of the others, so every cutoff makes mistakes.
score = fit("lda", customers).log_odds(customers)
record.claim("scores_overlap", score[default].min() < score[~default].max())

# Flag whoever is more likely to default than not.
t50 = {key: Confusion.at(0.5, default, p) for key, p in probability.items()}
for key, matrix in t50.items():
    record.value(f"{key}.t50", matrix.rates())
record.claim("errors_are_mostly_misses", all(t50[key].fn > 3 * t50[key].fp for key in ["lda", "logit"]))

# LDA is right about nearly everybody, and wrong about most defaulters.
usual = t50["lda"]
record.value("lda.t50.accuracy", 1 - usual.error_rate)
record.claim("lda_misses_most_defaulters", usual.fnr > 0.5)
record.claim("lda_clears_nearly_all_others", usual.specificity > 0.99)
draw_scores(default, score, usual)

# No probability is above 1, so that threshold predicts No for everyone.
always_no = Confusion.at(1, default, probability["lda"])
record.claim("lda_barely_beats_always_no", 0 < always_no.error_rate - usual.error_rate < 0.01)
