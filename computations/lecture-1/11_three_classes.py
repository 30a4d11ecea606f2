"""A confusion matrix with three classes: LDA on the wines of three cultivars."""

import pandas as pd
from sklearn.metrics import confusion_matrix

from credit.confusion import Confusion
from credit.models import textbook_lda
from credit.wine import CULTIVARS, PREDICTORS, load_wines
from figures.three_classes import draw_regions
from truedeck import record

wines = load_wines()
truth = wines["cultivar"]
lda = textbook_lda(wines[PREDICTORS], truth)
predicted = lda.predict(wines[PREDICTORS])

# The truth is in rows, and the diagonal holds the right answers.
counts = pd.DataFrame(confusion_matrix(truth, predicted, labels=CULTIVARS), columns=CULTIVARS)
record.value("wine.matrix", counts.assign(total=counts.sum(axis=1)).set_axis(CULTIVARS).reset_index())
wrong = predicted != truth
record.value("wine", {"n": len(wines), "errors": wrong.sum(), "error_rate": wrong.mean()})
draw_regions(wines, lda, errors=wrong.sum())

# One against the rest: each cultivar in turn is the positive class.
against_rest = {name: Confusion.at(0, truth == name, predicted == name) for name in CULTIVARS}
columns = ["tp", "fn", "fp", "tn", "sensitivity", "specificity"]
table = pd.DataFrame([matrix.rates() for matrix in against_rest.values()], index=CULTIVARS)[columns]
record.value("wine.against_rest", table.reset_index())
record.claim("cultivar_c_is_missed_most", table["sensitivity"].idxmin() == "C")

# With three classes, the largest posterior need not be a majority.
record.value("wine.no_majority", (lda.predict_proba(wines[PREDICTORS]).max(axis=1) <= 0.5).sum())
