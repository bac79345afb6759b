"""scikit-learn's own trees, replayed."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, ensemble
from sklearn import tree as sk

import dtlab
from dtcore import DecisionTreeClassifier, from_sklearn
from tests.markup import words

X_IRIS, Y_IRIS = datasets.load_iris(return_X_y=True, as_frame=True)
SETTINGS = [
    {},
    {"max_depth": 3, "min_samples_leaf": 3},
    {"max_features": 1},
    {"ccp_alpha": 0.02},
    {"max_leaf_nodes": 5},
    {"min_impurity_decrease": 0.01, "min_samples_split": 0.1},
    {"min_weight_fraction_leaf": 0.1},
    {"max_features": 2, "min_samples_leaf": 0.07},
]


def assert_same(theirs, model, X):
    ours, inner = model.tree_, theirs.tree_
    waiting = [(0, 0)]
    while waiting:
        node, its = waiting.pop()
        assert ours.weight[node] == pytest.approx(inner.weighted_n_node_samples[its])
        assert ours.is_split[node] == (inner.children_left[its] >= 0)
        if not ours.is_split[node]:
            continue
        found = model.candidates(node)
        (chosen,) = found[found.chosen].itertuples()
        assert chosen.feature == ours.columns[inner.feature[its]].name
        children = [inner.children_left[its], inner.children_right[its]]
        after = np.average(
            inner.impurity[children], weights=inner.weighted_n_node_samples[children]
        )
        assert [chosen.gain, ours.gain[node]] == pytest.approx(
            [inner.impurity[its] - after] * 2, abs=1e-7
        )
        assert found.gain[found.rejected == ""].max() == pytest.approx(chosen.gain)
        waiting += zip(ours.children(node), children, strict=True)
    if hasattr(theirs, "classes_"):
        assert model.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    else:
        assert model.predict(X) == pytest.approx(theirs.predict(X))


@pytest.mark.parametrize("seed", range(48))
def test_it_is_the_same_tree_also_for_rows_on_a_threshold(seed):
    draw, params = np.random.default_rng(seed), SETTINGS[seed % 8]
    X, new = draw.integers(-9, 9, (50, 3)) / 10, draw.integers(-20, 20, (300, 3)) / 20
    new[draw.random(new.shape) < 0.1] = np.nan
    if draw.random() < 0.5:
        X[draw.random(X.shape) < 0.2] = np.nan
    weights = [None, draw.integers(0, 4, 50), draw.random(50)][seed % 3]
    if seed < 24:
        y = draw.choice(list("abc"), 50)
        more = {
            "criterion": draw.choice(["gini", "log_loss"]),
            "class_weight": [None, "balanced"][seed % 5 == 0],
        }
        theirs = sk.DecisionTreeClassifier(random_state=seed, **params, **more)
    else:
        y, theirs = (
            draw.normal(size=50).round(1),
            sk.DecisionTreeRegressor(random_state=seed, **params),
        )
    theirs.fit(X, y, weights)
    assert_same(theirs, from_sklearn(theirs, X, y, weights), np.vstack([X, new]))


def said(theirs, X, y):
    board = re.search('id="board">(.*?)</script>', dtlab.show(theirs, X, y).html, re.DOTALL)[1]
    return words(json.loads(board)["growth"]["records"][0]["nodes"]["sentence"][0])


def test_a_tie_goes_as_scikit_learn_broke_it():
    winners = set()
    for seed in range(8):
        theirs = sk.DecisionTreeClassifier(max_depth=1, random_state=seed).fit(X_IRIS, Y_IRIS)
        winners.add(winner := X_IRIS.columns[theirs.tree_.feature[0]])
        found = from_sklearn(theirs, X_IRIS.iloc[:, ::-1], Y_IRIS).candidates()
        assert (list(found.feature[found.chosen]), found.tied.sum()) == ([winner], 2)
        assert said(theirs, X_IRIS, Y_IRIS).startswith(winner)
    assert len(winners) == 2


@pytest.mark.parametrize("by_weight", [False, True])
def test_one_tree_of_a_forest(by_weight):
    X, names = X_IRIS.to_numpy(), np.array(["s", "ve", "vi"])[Y_IRIS]
    forest = ensemble.RandomForestClassifier(4, max_features=1, min_samples_leaf=2, random_state=0)
    forest.fit(X, names)
    for theirs, rows in zip(forest.estimators_, forest.estimators_samples_, strict=True):
        given = (
            (X, names, np.bincount(rows, minlength=150)) if by_weight else (X[rows], names[rows])
        )
        assert_same(theirs, from_sklearn(theirs, *given), X)
        with pytest.raises(ValueError, match="estimators_samples_"):
            from_sklearn(theirs, X, names)


def test_a_better_question_that_was_not_drawn_is_told():
    theirs = sk.DecisionTreeClassifier(max_depth=1, max_features=1)
    seed = next(
        s
        for s in range(9)
        if theirs.set_params(random_state=s).fit(X_IRIS, Y_IRIS).tree_.feature[0] < 2
    )
    assert theirs.random_state == seed
    assert "not tried" in set(from_sklearn(theirs, X_IRIS, Y_IRIS).candidates().rejected)
    assert "max_features" in said(theirs, X_IRIS, Y_IRIS)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (X_IRIS[:100], Y_IRIS[:100]),
        (X_IRIS, Y_IRIS[::-1]),
        (X_IRIS, Y_IRIS + 1),
        (X_IRIS * 1.001, Y_IRIS),
        (X_IRIS.to_numpy()[:, ::-1], Y_IRIS),
        (X_IRIS.iloc[:, :3], Y_IRIS),
        (X_IRIS.map(lambda value: f"{value} cm"), Y_IRIS),
    ],
)
@pytest.mark.parametrize("kind", [sk.DecisionTreeClassifier, sk.DecisionTreeRegressor])
def test_other_rows_are_refused(kind, X, y):
    with pytest.raises(ValueError, match="not what this tree was fitted on"):
        from_sklearn(kind(max_depth=2).fit(X_IRIS, Y_IRIS), X, y)


def test_what_cannot_be_replayed_is_refused():
    for theirs in (sk.ExtraTreeClassifier(), sk.DecisionTreeRegressor(criterion="absolute_error")):
        with pytest.raises(ValueError, match="not fitted"):
            from_sklearn(theirs, X_IRIS, Y_IRIS)
        with pytest.raises(ValueError, match="cannot be replayed"):
            from_sklearn(theirs.fit(X_IRIS, Y_IRIS), X_IRIS, Y_IRIS)
    with pytest.raises(TypeError, match="estimators_samples_"):
        dtlab.show(ensemble.RandomForestClassifier(2).fit(X_IRIS, Y_IRIS), X_IRIS, Y_IRIS)


def test_a_vote_that_only_rounding_decides():
    X, y, weights = [[0]] * 3, ["a", "b", "b"], [0.3, 0.1, 0.2]
    theirs = sk.DecisionTreeClassifier().fit(X, y, weights)
    assert from_sklearn(theirs, X, y, weights).predict([[0]]) == theirs.predict([[0]]) == "b"


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_splits_that_only_rounding_made():
    X, y = np.arange(60.0)[:, None], np.repeat([1234.1, 5678.7, 910.3], 20)
    theirs = sk.DecisionTreeRegressor(random_state=0).fit(X, y)
    assert from_sklearn(theirs, X, y).get_n_leaves() == theirs.get_n_leaves() > 3
    assert dtlab.show(theirs, X, y).html


def test_a_limit_that_was_set_after_the_fit_cuts_nothing():
    theirs = sk.DecisionTreeClassifier().fit(X_IRIS, Y_IRIS).set_params(max_depth=1)
    assert (from_sklearn(theirs, X_IRIS, Y_IRIS).predict(X_IRIS) == Y_IRIS).all()


def test_a_single_leaf_and_columns_of_booleans():
    X = pd.get_dummies(pd.DataFrame({"colour": list("rrgb")}))
    for y in ([1, 1, 1, 1], [True, True, False, False]):
        theirs = sk.DecisionTreeClassifier().fit(X, y)
        assert list(from_sklearn(theirs, X, y).predict(X)) == y
        assert dtlab.show(theirs, X, y).html


def test_only_a_fitted_model_draws_itself():
    model = DecisionTreeClassifier()
    assert model._repr_html_() is None
    assert "image/svg+xml" in model.fit(X_IRIS, Y_IRIS)._repr_html_()
