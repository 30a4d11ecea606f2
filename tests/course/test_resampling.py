"""Cross-validation and the bootstrap are seeded, keep each class's share, and never score a customer they fitted."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from credit.models import MODELS, Linear
from credit.resampling import held_out_aucs, mean_gain, resamples
from support.courses import Folder, example_course
from truedeck import CourseError


@pytest.fixture
def customers():
    random = np.random.default_rng(0)
    default = np.arange(200) < 20
    return pd.DataFrame({"default": default, "balance": default + random.normal(size=200)})


def test_each_fold_is_fitted_on_the_other_folds_alone(customers, monkeypatch):
    splits = []

    class Witness(Linear):
        def log_odds(self, scored):
            splits[-1]["scored"] = scored
            return super().log_odds(scored)

    def fit_witness(training):
        splits.append({"fitted": training})
        return Witness(0, {"balance": 1})

    monkeypatch.setitem(MODELS, "witness", fit_witness)
    held_out_aucs(["witness"], customers, folds=5, repeats=2)

    assert len(splits) == 10
    for split in splits:
        assert sorted([*split["fitted"].index, *split["scored"].index]) == list(customers.index)
        assert split["scored"]["default"].sum() == 4
    first, second = (pd.concat(split["scored"] for split in repeat).index for repeat in (splits[:5], splits[5:]))
    assert sorted(first) == sorted(second) == list(customers.index)
    assert list(first) != list(second)


def test_cross_validation_is_seeded_and_gives_every_model_the_same_folds(customers):
    first, again = (held_out_aucs(["lda_balance", "logit_balance"], customers, folds=4, repeats=2) for _ in range(2))
    assert first.equals(again)
    # Both rank by balance, so they tie on a fold only if it is the same fold.
    assert first["lda_balance"].equals(first["logit_balance"])
    assert first["lda_balance"].nunique() > 4


def test_too_few_defaulters_for_the_folds(customers):
    with pytest.raises(CourseError, match="has 3 customers, too few for 5 folds"):
        held_out_aucs(["lda_balance"], customers[17:], folds=5, repeats=1)


def test_the_interval_allows_for_shared_training_data():
    # Variance 5/3, standard error sqrt(5/3 * (1/4 + 1/3)), and Student's t with three degrees of freedom.
    margin = 3.182446 * 0.986013
    assert mean_gain(pd.Series([1, 2, 3, 4]), folds=4) == pytest.approx(
        {"mean": 2.5, "low": 2.5 - margin, "high": 2.5 + margin}, abs=1e-5
    )


def test_the_bootstrap_is_seeded_and_draws_with_replacement_within_each_class(customers):
    default = customers["default"].to_numpy()
    drawn = np.array(list(resamples(default, 20)))
    assert np.array_equal(drawn, list(resamples(default, 20)))
    assert drawn.shape == (20, 200)
    assert (default[drawn].sum(axis=1) == 20).all()
    assert len(np.unique(drawn, axis=0)) == 20
    assert all(len(set(rows)) < 200 for rows in drawn)


def test_a_cold_run_of_the_scripts_that_resample_repeats_every_byte(computed, tmp_path):
    cold = example_course(tmp_path)
    shutil.rmtree(cold.root / "artifacts", ignore_errors=True)
    for script in cold.root.glob("computations/lecture-*/*.py"):
        if "credit.resampling" not in script.read_text("utf-8"):
            script.unlink()
    cold.run("values")
    again, first = cold.files("artifacts"), Folder(computed.root).files("artifacts")
    assert {"figures/cv_gains.svg", "figures/roc_band.svg"} <= again.keys()
    del again[".gitignore"]  # It lists what all the scripts wrote.
    for files in (again, first):  # A receipt also says where the course stood.
        files |= {name: json.loads(files[name])["content"]["entries"] for name in files if name.startswith("records/")}
    assert [name for name in again if again[name] != first[name]] == []
