"""ROC curves, partial dependence and out-of-bag errors, against scikit-learn and plain loops."""

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble, inspection, metrics

import dtcore
from dtcore.explain import variants
from dtcore.metrics import roc_curve


def table(seed, size=60):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"a": rng.normal(size=size), "b": rng.normal(size=size)})
    X["kind"] = rng.choice(["p", "q", "r"], size)
    y = X["a"] * X["b"] + (X["kind"] == "q") + rng.normal(0, 0.2, size)
    return X.assign(a=X["a"].mask(rng.random(size) < 0.1)), y


@pytest.mark.parametrize("seed", range(10))
def test_the_roc_curve_is_scikit_learn_s_with_ties(seed):
    rng = np.random.default_rng(seed)
    y, scores = rng.choice(list("abc"), 40), rng.integers(0, 2 + seed**2, 40) / 7
    ours = roc_curve(y, scores, "b")
    theirs = metrics.roc_curve(y == "b", scores, drop_intermediate=False)
    np.testing.assert_allclose(ours, theirs)
    assert ours.area == pytest.approx(metrics.roc_auc_score(y == "b", scores))


@pytest.mark.parametrize("label", ["a", "z"])
def test_an_roc_curve_needs_both_kinds_of_row(label):
    with pytest.raises(ValueError, match="both"):
        roc_curve(["a", "a"], [0.2, 0.4], label)


def test_partial_dependence_is_scikit_learn_s():
    X, y = table(0)
    X = X[["a", "b"]].fillna(0).round(2) * 100  # whole, so that float32 changes no threshold
    settings = {"n_estimators": 20, "max_depth": 1}
    ours = dtcore.partial_dependence(dtcore.GradientBoostingRegressor(**settings).fit(X, y), X, "b")
    theirs = inspection.partial_dependence(
        ensemble.GradientBoostingRegressor(**settings).fit(X, y),
        X,
        ["b"],
        custom_values={"b": ours.grid},
        kind="both",
    )
    assert np.ptp(ours.average) > 0
    np.testing.assert_allclose(ours.average[:, 0], theirs["average"][0])
    np.testing.assert_allclose(ours.individual[:, :, 0].T, theirs["individual"][0])


@pytest.mark.parametrize("feature", ["a", "kind"])
@pytest.mark.parametrize("at_once", [1, 150, 10**6])
def test_it_is_the_mean_answer_with_the_column_overwritten(feature, at_once, monkeypatch):
    monkeypatch.setattr(variants, "MOST_ROWS", at_once)
    X, y = table(1)
    model = dtcore.RandomForestClassifier(5, missing="fractional").fit(X, np.digitize(y, [0, 1]))
    found = dtcore.partial_dependence(model, X, feature, grid_resolution=5)
    assert len(found.grid) == (3 if feature == "kind" else 5)
    assert set(found.grid) <= set(X[feature].dropna())
    expected = [model.predict_proba(X.assign(**{feature: v})).mean(axis=0) for v in found.grid]
    np.testing.assert_allclose(found.average, expected)


@pytest.mark.parametrize("feature", ["c", 3, -1, 0.5])
def test_an_unknown_column_is_refused(feature):
    X, y = table(0)
    with pytest.raises(ValueError, match="feature"):
        dtcore.partial_dependence(dtcore.DecisionTreeRegressor().fit(X, y), X, feature)


def test_shuffles_that_are_scored_together_give_what_they_give_one_by_one():
    X, y = table(2)
    model, random = dtcore.BaggingRegressor(3).fit(X, y), np.random.default_rng(4)

    def error(rows):
        return metrics.mean_squared_error(y, model.predict(rows))

    expected = [
        [error(X.assign(**{name: random.permutation(X[name].to_numpy())})) - error(X) for _ in "12"]
        for name in X
    ]
    found = dtcore.permutation_importance(
        model,
        X,
        y,
        n_repeats=2,
        random_state=4,
        measure=lambda *both: -metrics.mean_squared_error(*both),
    )
    np.testing.assert_allclose(found.importances, expected)


def test_the_out_of_bag_error_uses_only_trees_that_missed_the_row():
    X, y = table(3)
    model = dtcore.BaggingRegressor(4).fit(X, y)
    drawn = np.array([model.bootstrap_counts(number) for number in range(4)])
    said = pd.DataFrame(model.votes(X)).mask(drawn > 0)
    expected = [((said[:count].mean() - y) ** 2).mean() for count in range(1, 5)]
    np.testing.assert_allclose(model.staged_oob_errors(), expected)
