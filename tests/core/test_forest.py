"""A forest is its trees, each the tree of its own resample."""

import numpy as np
import pytest
from hypothesis import given, settings
from sklearn import ensemble

import dtcore
from dtcore import BaggingClassifier, BaggingRegressor, RandomForestClassifier
from dtcore.growing import together
from tests.core.cases import assert_same_tree, bundled, cases, strangers


@settings(max_examples=settings.default.max_examples // 2)
@given(cases(weighted=True))
def test_bagging_is_the_mean_of_trees_fitted_one_by_one(case):
    params = case.model.get_params() | {"ccp_alpha": 0.011}
    del params["max_features"]
    kind = BaggingRegressor if params["criterion"] == "squared_error" else BaggingClassifier
    forest, new = kind(3, **params).fit(case.X, case.y, case.weights), strangers(case.X)
    trees = []
    for number in range(3):
        counts = forest.bootstrap_counts(number)
        assert counts.sum() == np.count_nonzero(case.weights)
        trees.append(case.model.but(**params).fit(case.X, case.y, case.weights * counts))
        member = case.model.holding(forest.member(number))
        assert_same_tree(member, trees[-1])
        assert member.candidates(0)["gain"].equals(trees[-1].candidates(0)["gain"])
        assert forest.votes(new)[number] == pytest.approx(member.predict(new))
    values = forest.features_.encode(new)
    assert forest.outputs(values) == pytest.approx(
        np.mean([t.outputs(values) for t in trees], axis=0)
    )


def test_a_larger_forest_begins_with_the_smaller_however_it_is_batched(monkeypatch):
    X, y = bundled("penguins")
    large = RandomForestClassifier(9, max_depth=2, random_state=3).fit(X, y)
    monkeypatch.setattr(together, "BATCH_ROWS", 2 * len(y))
    small = large.but(n_estimators=5).fit(X, y)
    assert len(small.batches_) == 3
    assert (small.votes(X) == large.votes(X)[:5]).all()
    assert large.staged_scores(X, y)[4] == small.score(X, y)
    assert large.staged_oob_scores()[4] == small.oob_score_
    assert large.tree_scores(X, y) == pytest.approx((large.votes(X) == y.to_numpy()).mean(axis=1))
    assert len({large.member(k).tree.drawn[0].tobytes() for k in range(9)}) > 3


def test_out_of_bag_rows_are_judged_by_the_trees_that_missed_them():
    X, y = bundled("hitters")
    forest = BaggingRegressor(4, max_depth=3).fit(X, y)
    missed = np.array([forest.bootstrap_counts(k) == 0 for k in range(4)])
    judged = missed.any(axis=0)
    predicted = (forest.votes(X) * missed).sum(axis=0)[judged] / missed.sum(axis=0)[judged]
    assert forest.oob_score_ == pytest.approx(
        1 - ((y[judged] - predicted) ** 2).mean() / np.var(y[judged])
    )


@pytest.mark.parametrize(
    ("table", "kind"), [("wine", "RandomForestClassifier"), ("hitters", "RandomForestRegressor")]
)
def test_forests_do_as_well_as_scikit_learns(table, kind):
    ours, theirs = (
        getattr(library, kind)(100, oob_score=True, random_state=0).fit(*bundled(table))
        for library in (dtcore, ensemble)
    )
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.03)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_, abs=0.08)
