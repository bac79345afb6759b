"""Curves from few fits equal curves from a fit for every point."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import model_selection

from dtcore import DecisionTreeClassifier, RandomForestClassifier, validation_curve
from dtcore.curves import alpha_scores, score_grid
from dtcore.growing import together
from dtcore.inputs.folds import read_folds
from tests.core.cases import bundled, make_case, seeds

RANGES = {
    "max_depth": [2, 0, None, 1],
    "ccp_alpha": [0.0, 0.011, 0.043],
    "min_samples_leaf": [1, 3, 0.2],
    "max_leaf_nodes": [2, 5],
    "missing": ["learn", "fractional"],
}
OTHERS = [{}, {}, {"max_features": 1}, {"ccp_alpha": 0.013}, {"min_samples_split": 0.3}]


def refitted(model, X, y, folds):
    """Training score, validation score and leaves, for each fold."""
    fits = [(model.but().fit(X.iloc[train], y[train]), train, rest) for train, rest in folds]
    return np.transpose(
        [
            [m.score(X.iloc[train], y[train]), m.score(X.iloc[rest], y[rest]), m.get_n_leaves()]
            for m, train, rest in fits
        ]
    )


@pytest.mark.parametrize("name", RANGES)
@settings(max_examples=settings.default.max_examples // 4)
@given(seeds, st.sampled_from(OTHERS))
def test_a_curve_equals_refitting(name, seed, others):
    model, X, y, _ = make_case(seed, rows=(15, 40))
    model.set_params(**others)
    folds = list(model_selection.KFold(2).split(X))
    found = validation_curve(model, X, y, param_name=name, param_range=RANGES[name], cv=folds)
    expected = [refitted(model.but(**{name: value}), X, y, folds)[:2] for value in RANGES[name]]
    assert np.stack(found, axis=1) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("params", [{"class_weight": "balanced"}, {"missing": "fractional"}])
def test_a_grid_in_small_batches_equals_refitting(params, monkeypatch):
    X, y = bundled("titanic")
    monkeypatch.setattr(together, "BATCH_ROWS", 3 * len(y))
    model, y, done = DecisionTreeClassifier(**params), y.to_numpy(), []
    folds = list(model_selection.ShuffleSplit(2, test_size=0.3, random_state=0).split(X))
    grid = score_grid(model, X, y, folds, [0, 3, 40], [4, 30], done.append)
    assert done == [0.75, 1]
    for row, depth in enumerate([0, 3, 40]):
        for column, size in enumerate([4, 30]):
            found = [each[row, column] for each in (grid.train, grid.validation, grid.n_leaves)]
            expected = refitted(model.but(max_depth=depth, min_samples_leaf=size), X, y, folds)
            assert np.array(found) == pytest.approx(expected)
    pruned = alpha_scores(model, X, y, folds, [0.004])
    expected = refitted(model.but(ccp_alpha=0.004), X, y, folds)
    assert np.vstack([pruned.train, pruned.validation, pruned.n_leaves]) == pytest.approx(expected)


@given(seeds, st.integers(2, 5), st.booleans())
def test_folds_are_scikit_learns(seed, count, stratify):
    random = np.random.default_rng(seed)
    y = random.permutation(np.repeat([*"bca"], random.integers(5, 12, 3)))
    splitter = (model_selection.StratifiedKFold if stratify else model_selection.KFold)(count)
    np.testing.assert_equal(read_folds(count, y, y, stratify), list(splitter.split(y, y)))


@pytest.mark.parametrize(
    ("model", "name"),
    [(DecisionTreeClassifier(), "max_depth"), (RandomForestClassifier(), "n_estimators")],
)
def test_scikit_learns_curve_of_our_models_is_the_same(model, name):
    X, y = bundled("penguins")
    asked = {"param_name": name, "param_range": [1, 3], "cv": 3}
    expected = model_selection.validation_curve(model, X, y, **asked)
    assert np.array(validation_curve(model, X, y, **asked)) == pytest.approx(np.array(expected))
