import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtlab.data.catalogue import load
from dtlab.data.holdout import resplits
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.topics.overfit import traced
from dtlab.topics.overfit.board import overfit_board
from dtlab.topics.overfit.sweep import sweep_of
from dtlab.topics.overfit.verdict import FitDiagnosis, judge, sentence


def lab_of(name, **settings):
    return Lab(load(name), settings=settings)


@pytest.mark.parametrize(
    ("name", "depth", "verdict"),
    [
        ("moons", 0, FitDiagnosis.TOO_SIMPLE),
        ("moons", 3, FitDiagnosis.ABOUT_RIGHT),
        ("moons", None, FitDiagnosis.MEMORISING),
        ("titanic", None, FitDiagnosis.MEMORISING),
        ("diabetes", None, FitDiagnosis.MEMORISING),
        ("iris", 1, FitDiagnosis.TOO_SIMPLE),
        ("iris", None, FitDiagnosis.ABOUT_RIGHT),
    ],
)
def test_verdicts(name, depth, verdict):
    sweep = sweep_of(lab_of(name, max_depth=depth))
    assert judge(sweep, sweep.here) is verdict


def test_iris_is_said_to_barely_overfit():
    assert "barely overfits" in sentence(sweep_of(lab_of("iris", max_depth=None)), False)[-1]


@pytest.mark.parametrize("settings", [{"max_depth": 25, "min_samples_leaf": 11}, {"max_depth": 4}])
def test_the_marked_point_is_what_separate_fits_score(settings):
    lab = lab_of("titanic", **settings)
    sweep, X, y = sweep_of(lab), lab.dataset.features, lab.dataset.target
    for repeat, (train, validation) in enumerate(resplits(lab.dataset, lab.split, sweep.repeats)):
        model = lab.estimator().fit(X.iloc[train], y.iloc[train])
        expected = model.score(X.iloc[validation], y.iloc[validation])
        assert sweep.validation[sweep.here][repeat] == pytest.approx(expected)
    assert scene_of(lab).score(lab.split.validation) == pytest.approx(
        sweep.validation[sweep.here][0]
    )


def test_fixed_and_broken_rows_match_two_scikit_learn_trees():
    lab = lab_of("moons", max_depth=2)
    X, y, split = lab.dataset.features.to_numpy(), lab.dataset.target.to_numpy(), lab.split
    before, after = (
        DecisionTreeClassifier(max_depth=depth).fit(X[split.train], y[split.train]).predict(X) == y
        for depth in (1, 2)
    )
    change = traced.last_depth(scene_of(lab), split.validation)
    assert len(change.fixed)
    assert (
        change.fixed.tolist()
        == np.intersect1d((after & ~before).nonzero(), split.validation).tolist()
    )
    assert (
        change.broke.tolist()
        == np.intersect1d((before & ~after).nonzero(), split.validation).tolist()
    )


def test_a_table_is_not_said_to_resist_overfitting_when_another_limit_does_it():
    said = overfit_board(lab_of("moons", max_leaf_nodes=5)).decode()
    assert "Under your other limits" in said
    assert "barely overfits" not in said
