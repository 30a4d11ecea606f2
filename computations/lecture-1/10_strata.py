"""Do separate fits for students and non-students do better than one fit for everyone?"""

import numpy as np

from credit.confusion import Confusion
from credit.data import load_customers
from credit.models import BOTH, fit_lda, fit_logit, fit_strata, training_probability
from credit.roc import Roc
from figures.strata import draw_strata
from truedeck import record

customers = load_customers()
default = customers["default"].to_numpy()
students, non_students = customers[customers["student"]], customers[~customers["student"]]
lda, logit = fit_strata(fit_lda, customers), fit_strata(fit_logit, customers)

# The boundaries, each quoted at its own stratum's median income
boundary = {}
for key, model in {"lda_strata": lda, "logit_strata": logit}.items():
    boundary[key] = {
        "non_students": model.non_students.boundary(non_students["income"].median()),
        "students": model.students.boundary(students["income"].median()),
    }
    record.value(f"{key}.boundary", boundary[key])
draw_strata(customers, lda, logit, marked=boundary["lda_strata"])

# At any income that a student has, a student needs the larger balance to be flagged.
incomes = students["income"].to_numpy()
later = [model.students.boundary(incomes) > model.non_students.boundary(incomes) for model in (lda, logit)]
record.claim("students_are_flagged_later", np.all(later))

# Stratified against single, on the training data
probability = {key: training_probability(key, customers) for key in ["lda", "logit"]}
probability |= {"lda_strata": lda.probability(customers), "logit_strata": logit.probability(customers)}
matrix = {key: Confusion.at(0.5, default, p) for key, p in probability.items()}
auc = {key: Roc.of(default, p).auc for key, p in probability.items()}
for key in ["lda_strata", "logit_strata"]:
    record.value(key, {"auc": auc[key], "t50.error_rate": matrix[key].error_rate})

errors_saved = {key: matrix[key].errors - matrix[f"{key}_strata"].errors for key in ["lda", "logit"]}
auc_gained = [auc[f"{key}_strata"] - auc[key] for key in ["lda", "logit"]]
record.value("lda_strata.fewer_errors", errors_saved["lda"])
record.value("logit_strata.more_errors", -errors_saved["logit"])
record.claim("strata_move_errors_both_ways", errors_saved["lda"] > 0 > errors_saved["logit"])
record.claim("strata_raise_training_auc", min(auc_gained) > 0)
largest_change = max(map(abs, errors_saved.values())) / len(customers)
record.claim("strata_change_little", largest_change < 0.001 and max(map(abs, auc_gained)) < 0.001)

# LDA estimates two mean vectors, a covariance matrix and a prior; logistic regression, an intercept and the slopes.
p = len(BOTH)
single = {"lda": 2 * p + p * (p + 1) // 2 + 1, "logit": 1 + p}
strata = customers["student"].nunique()
record.claim("strata_double_the_parameters", strata == 2)
for key, parameters in single.items():
    record.value(f"{key}.parameters", parameters)
    record.value(f"{key}_strata.parameters", strata * parameters)
