"""Boosting, against figures from scikit-learn 1.9.1 and XGBoost 3.2.0, and scikit-learn itself."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from sklearn import ensemble, model_selection

import dtcore
from dtcore import (
    AdaBoostClassifier,
    DecisionTreeClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    NewtonBoostingClassifier,
    NewtonBoostingRegressor,
    NotFittedError,
    RandomForestClassifier,
)
from dtcore.fitted import Fitted
from dtcore.search.presort import SortedColumns
from tests.core.cases import bundled, make_case, seeds, strangers

TEN = np.arange(10)[:, None], list("+++---+++-")
FOUR = [[10], [20], [25], [35]], [-10, 7, 8, -7]


def test_adaboost_on_ten_rows():
    x, y = TEN[0], [1 if sign == "+" else -1 for sign in TEN[1]]
    model = AdaBoostClassifier(n_estimators=3).fit(x, y)
    assert [tree.nodes()["threshold"][0] for tree in model.estimators_] == [2.5, 8.5, 5.5]
    assert model.estimator_errors_ == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert model.estimator_weights_ == pytest.approx([0.847297860, 1.299282984, 1.504077397])
    after = ["1/14 1/14 1/6 1/14", "1/22 1/6 7/66 1/22", "1/8 11/108 7/108 1/8"]
    for weights, line in zip(list(model.staged_weights())[1:], after, strict=True):
        assert weights[::3] == pytest.approx([float(Fraction(each)) for each in line.split()])
    assert [int((said != y).sum()) for said in model.staged_predict(x)] == [3, 3, 0]
    scores = [0.351993, -0.576385, 1.071622, -0.351993]
    assert model.decision_function(x)[::3] == pytest.approx(scores, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "errors", "alphas", "last_error", "right"),
    [
        ("iris", [0.333333, 0.18, 0.114122, 0.237005, 0.160428],
         [1.386294, 2.209495, 2.742456, 1.862318, 2.348196], 0.333333333, [100, 145, 147]),
        ("wine", [0.303371, 0.225209, 0.226338, 0.181062, 0.213536],
         [1.524445, 1.928711, 1.922255, 2.202318, 1.996889], 0.333333333, [124, 175, 178]),
        ("breast_cancer", [0.077329, 0.118593, 0.155658, 0.241810, 0.205148],
         [2.479209, 2.005821, 1.690893, 1.142784, 1.354425], 0.386744933, [525, 558, 569]),
    ],
)  # fmt: skip
def test_adaboost_figures(name, errors, alphas, last_error, right):
    X, y = bundled(name)
    model = AdaBoostClassifier().fit(X, y)
    assert model.estimator_errors_[:5] == pytest.approx(errors, abs=1e-6)
    assert model.estimator_weights_[:5] == pytest.approx(alphas, abs=1e-6)
    assert model.estimator_errors_[49] == pytest.approx(last_error, abs=1e-9)
    assert model.staged_scores(X, y)[[0, 9, 49]] * len(y) == pytest.approx(right)


def test_adaboost_ends_at_a_perfect_tree_and_refuses_a_useless_one():
    model = AdaBoostClassifier(n_estimators=3).fit([[0], [1]], ["a", "b"])
    assert (list(model.estimator_errors_), list(model.estimator_weights_)) == ([0, 1, 1], [1, 0, 0])
    assert model.n_estimators_ == 1
    xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    with pytest.raises(ValueError, match="no better than a guess"):
        AdaBoostClassifier().fit(*xor)
    assert AdaBoostClassifier(DecisionTreeClassifier(max_depth=2)).fit(*xor).score(*xor) == 1
    assert AdaBoostClassifier().fit([[0], [0], [0]], [0, 0, 1]).n_estimators_ == 1


@pytest.mark.parametrize(
    ("name", "depth", "leaf", "start", "losses"),
    [
        ("hitters", 1, 1, [5.92722151], [0.7211241045, 0.4429514068, 0.205405103]),
        ("hitters", 2, 1, [5.92722151], [0.6972353208, 0.3331920918, 0.1562814346]),
        ("hitters", 3, 1, [5.92722151], [0.6857072757, 0.2871219404, 0.1015224156]),
        ("hitters", 3, 10, [5.92722151], [0.6900522846, 0.329012402, 0.1987097007]),
        ("diabetes", 1, 1, [152.13348416], [5601.411295, 3981.721405, 2529.004572]),
        ("diabetes", 2, 1, [152.13348416], [5441.616285, 3378.915225, 1814.141672]),
        ("diabetes", 3, 1, [152.13348416], [5365.788687, 3011.821961, 1191.674402]),
        ("diabetes", 3, 10, [152.13348416], [5368.824478, 3061.590922, 1294.390456]),
        ("breast_cancer", 1, 1, [-0.52114951], [0.5942654373, 0.302185188, 0.06856550585]),
        ("iris", 1, 1, [0, 0, 0], [0.9663923122, 0.3984682865, 0.0426994615]),
        ("iris", 2, 1, [0, 0, 0], [0.9249387233, 0.2781900279, 0.007234307507]),
        ("iris", 3, 1, [0, 0, 0], [0.9157432401, 0.2468580747, 0.0002077286946]),
        ("wine", 1, 1, [0.00706467, 0.1922071, -0.19927177],
         [0.9488838021, 0.3875822694, 0.01041143468]),
    ],
)  # fmt: skip
def test_gradient_boosting_figures(name, depth, leaf, start, losses):
    numbers = name in {"hitters", "diabetes"}
    kind = GradientBoostingRegressor if numbers else GradientBoostingClassifier
    model = kind(max_depth=depth, min_samples_leaf=leaf).fit(*bundled(name))
    assert model.start_ == pytest.approx(start, abs=1e-8)
    twice = 2 if name == "breast_cancer" else 1
    assert model.train_score_[[0, 9, 99]] / twice == pytest.approx(losses, rel=1e-8)


@pytest.mark.parametrize(
    ("kind", "n_classes"),
    [
        ("AdaBoostClassifier", 2),
        ("AdaBoostClassifier", 3),
        ("GradientBoostingClassifier", 2),
        ("GradientBoostingClassifier", 3),
        ("GradientBoostingRegressor", 0),
    ],
)
@settings(max_examples=5)
@given(seeds)
def test_the_same_as_scikit_learn(kind, n_classes, seed):
    random = np.random.default_rng(seed)
    X, weights = random.integers(40, size=(120, 3)) / 4, random.uniform(0.5, 2, 120)
    y = X[:, 0] + random.normal(0, 3, 120)
    y = y.argsort().argsort() * n_classes // 120 if n_classes else y
    asked = {"n_estimators": 6, "learning_rate": 0.7}
    asked |= {} if "Ada" in kind else {"max_depth": 2, "min_samples_leaf": 12}
    ours, theirs = (getattr(home, kind)(**asked).fit(X, y, weights) for home in (dtcore, ensemble))
    staged = ["predict", "predict_proba", "decision_function"] if n_classes else ["predict"]
    for method in staged:
        assert getattr(ours, method)(X) == pytest.approx(getattr(theirs, method)(X))
        mine, other = (list(getattr(each, f"staged_{method}")(X)) for each in (ours, theirs))
        assert np.array(mine) == pytest.approx(np.array(other).reshape(np.shape(mine)))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    assert ours.estimators_.shape == np.shape(np.array(theirs.estimators_, object))
    for mine, other in zip(ours.estimators_.flat, np.ravel(theirs.estimators_), strict=True):
        assert mine.predict(X) == pytest.approx(other.predict(X))


def dump(model, number, node=0):
    """A tree as XGBoost prints it: [column, threshold, gain, left, right], or a leaf × eta."""
    tree = model.member(number).tree
    if not tree.is_split[node]:
        return [0.3 * tree.value[node, 0]]
    asked = [tree.columns[tree.splits.column[node]].name, tree.splits.threshold[node]]
    below = [item for child in tree.children(node) for item in dump(model, number, child)]
    return [*asked, tree.gain[node] * tree.weight[node], *below]


def like(*items):
    return [each if isinstance(each, str) else pytest.approx(each, 2e-5, 1e-6) for each in items]


@pytest.mark.parametrize(
    ("reg_lambda", "gamma", "number", "expected"),
    [
        (0, 0, 0, like("x0", 15, 120.333, -3.15, "x0", 30, 140.167, 2.1, -2.25)),
        (0, 0, 1, like("x0", 15, 58.9633, -2.205, "x0", 30, 68.6817, 1.47, -1.575)),
        (1, 0, 0, like("x0", 15, 62.4875, -1.575, "x0", 30, 82.8958, 1.4, -1.125)),
        (1, 0, 1, like("x0", 15, 42.286, -1.33875, "x0", 30, 56.3135, 1.12, -0.95625)),
        (0, 130, 0, like("x0", 15, 120.333, -3.15, "x0", 30, 140.167, 2.1, -2.25)),
        (0, 140, 0, like("x0", 15, 120.333, -3.15, "x0", 30, 140.167, 2.1, -2.25)),
        (0, 841 / 6, 0, like("x0", 15, 120.333, -3.15, "x0", 30, 140.167, 2.1, -2.25)),
        (0, 141, 0, like(-0.3)),
        (1, 82, 0, like("x0", 15, 62.4875, -1.575, "x0", 30, 82.8958, 1.4, -1.125)),
        (1, 83, 0, like(-0.24)),
    ],
)
def test_xgboost_on_four_rows(reg_lambda, gamma, number, expected):
    model = NewtonBoostingRegressor(2, max_depth=2, base_score=0.5, reg_lambda=reg_lambda)
    assert dump(model.but(gamma=gamma).fit(*FOUR), number) == expected


def test_xgboost_on_hitters():
    model = NewtonBoostingRegressor(3, max_depth=2, base_score=6, min_child_weight=5)
    plain, pruned = (model.but(gamma=gamma).fit(*bundled("hitters")) for gamma in (0, 10))
    veterans = "Hits", 117.5, 23.3125, -0.000480702, 0.219264
    assert [dump(plain, number) for number in range(3)] == [
        like("Years", 4.5, 91.1869, "Years", 3.5, 8.62253, -0.327179, -0.120841, *veterans),
        like("Years", 4.5, 45.3225, "Hits", 112.5, 6.51091, -0.249315, -0.0801471,
             "Hits", 103.5, 11.9986, -0.0109649, 0.146978),
        like("Years", 3.5, 24.1196, "Hits", 40.5, 2.38829, 0.0217631, -0.19026,
             "Hits", 122.5, 7.35388, -0.0101743, 0.105343),
    ]  # fmt: skip
    assert [dump(pruned, number) for number in range(3)] == [
        like("Years", 4.5, 91.1869, -0.265018, *veterans),
        like("Years", 3.5, 50.1585, -0.248936, "Hits", 103.5, 14.3908, -0.0278879, 0.132397),
        like("Years", 4.5, 25.8277, -0.140329, 0.0569148),
    ]
    tried = pruned.tree(0).candidates(1)
    assert pruned.tree(0).nodes()["stop_reason"][1] == "pruned: gamma"
    assert tried["score"][tried["rejected"] == ""].max() == pytest.approx(8.62253, rel=1e-5)
    assert tried["score"].min() < 0  # a split pays the penalty twice
    light = tried["branch_rows"].map(min) < 5
    assert light.any()
    assert (tried["rejected"] == np.where(light, "min_child_weight", "")).all()


def test_xgboost_on_breast_cancer():
    model = NewtonBoostingClassifier(3, max_depth=2, base_score=0.5, gamma=1, min_child_weight=5)
    model.fit(*bundled("breast_cancer"))
    points = "worst concave points"
    assert [dump(model, number) for number in range(3)] == [
        like("worst radius", 16.795, 364.585, points, 0.1358, 55.7879, -0.575074, 0.12,
             "mean concavity", 0.07214, 14.8786, 0.0461539, 0.57907),
        like("worst perimeter", 114.45, 202.723, points, 0.1456, 33.5405, -0.418682, 0.199056,
             points, 0.1368, 1.52052, 0.2105, 0.458994),
        like("worst perimeter", 105.95, 131.201, points, 0.13505, 8.98792, -0.38592, -0.00415848,
             "worst texture", 20.645, 18.5592, -0.19576, 0.364173),
    ]  # fmt: skip


def test_xgboost_with_three_classes():
    X, y = bundled("iris")
    model = NewtonBoostingClassifier(5, max_depth=2).fit(X, y)
    losses = [0.7470462, 0.5432304, 0.4097611, 0.3153702, 0.249173]
    assert model.train_score_ == pytest.approx(losses, rel=1e-5)


def test_a_second_order_split_must_gain():
    model = NewtonBoostingRegressor(1).fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert model.tree(0).nodes()["stop_reason"].tolist() == ["no gain"]


def test_with_no_penalty_both_boosters_agree():
    X, y = bundled("hitters")
    newton = NewtonBoostingRegressor(10, max_depth=2, reg_lambda=0).fit(X, y)
    plain = GradientBoostingRegressor(10, max_depth=2, learning_rate=0.3).fit(X, y)
    assert newton.predict(X) == pytest.approx(plain.predict(X))


def test_log_odds_of_zero_predict_the_second_class():
    assert GradientBoostingClassifier(1).fit([[0], [0]], ["a", "b"]).predict([[0]]) == ["b"]


@settings(max_examples=40)
@given(seeds)
def test_any_table_and_every_trees_candidates(seed):
    """Text, missing values and weights. Each tree is the one that its own problem grows."""
    tree, X, y, weights = make_case(seed, rows=(6, 30))
    shared = {"missing": tree.missing, "categorical": tree.categorical, "max_depth": 2}
    if tree.criterion == "squared_error":
        kinds = GradientBoostingRegressor, NewtonBoostingRegressor
    else:
        kinds = GradientBoostingClassifier, NewtonBoostingClassifier
    models = [kind(3, subsample=[1.0, 0.7][seed % 2], **shared) for kind in kinds]
    for model in models:
        model.fit(X, y, weights)
        assert np.isfinite(model.outputs(model.features_.encode(strangers(X)))).all()
        for member in model.members():
            again = Fitted.of(member.problem)
            np.testing.assert_array_equal(again.tree.stop, member.tree.stop)
            found, asking = member.candidates(member.tree.nodes), member.tree.is_split
            assert found.gain[found.chosen] == pytest.approx(member.tree.gain[asking])
            assert found.column[found.chosen].tolist() == member.tree.splits.column[asking].tolist()


def test_text_and_missing_values_beat_one_stump():
    X, y = bundled("titanic")
    stump = DecisionTreeClassifier(max_depth=1).fit(X, y).score(X, y)
    for kind in (AdaBoostClassifier, GradientBoostingClassifier, NewtonBoostingClassifier):
        model = pickle.loads(pickle.dumps(kind(n_estimators=20, max_depth=2).fit(X, y)))
        assert model.score(X, y) > stump + 0.01


@pytest.mark.parametrize(
    "kind", [RandomForestClassifier, AdaBoostClassifier, GradientBoostingClassifier]
)
def test_a_stage_is_the_smaller_ensemble(kind):
    X, y = bundled("iris")
    with pytest.raises(NotFittedError):
        kind().staged_predict(X)
    large, small = (kind(n_estimators=n, max_features=2).fit(X, y) for n in (5, 3))
    assert list(large.staged_predict_proba(X))[2] == pytest.approx(small.predict_proba(X))
    assert large.staged_scores(X, y)[2] == small.score(X, y)
    assert large.tree(2).fitted_.record.n_kept > 0
    assert large.tree(2).candidates(0).equals(small.estimators_.flat[2].candidates(0))


def test_curves_and_searches_take_a_booster():
    X, y = bundled("wine")
    asked = {"param_name": "n_estimators", "param_range": [1, 8], "cv": 3}
    theirs = model_selection.validation_curve(ensemble.AdaBoostClassifier(), X, y, **asked)
    ours = dtcore.validation_curve(AdaBoostClassifier(), X, y, **asked)
    assert ours[0] == pytest.approx(theirs[0], abs=0.01)
    search = model_selection.GridSearchCV(NewtonBoostingClassifier(2), {"gamma": [1e6, 0]}, cv=2)
    assert search.fit(X, y).best_params_ == {"gamma": 0}
    model = AdaBoostClassifier(n_estimators=3).fit(X, y)
    assert list(model.staged_score(X, y))[-1] == model.score(X, y)


def test_each_round_draws_its_own_subsample():
    X, y = bundled("hitters")
    model = GradientBoostingRegressor(2, subsample=0.5).fit(X, y)
    first, second = (member.problem.weights[0] > 0 for member in model.members())
    assert first.sum() == second.sum() == len(y) // 2
    assert (first != second).any()
    errors = (y - model.predict(X)) ** 2
    assert model.train_score_[1] == pytest.approx(errors[second].mean())


def test_early_stopping():
    X, y = bundled("diabetes")
    model = GradientBoostingRegressor(500, learning_rate=0.5, n_iter_no_change=3).fit(X, y)
    held_out = model.member(0).problem.weights[0] == 0
    losses = [((y - said)[held_out] ** 2).mean() for said in model.staged_predict(X)]
    stalled = [n + 1 for n in range(3, len(losses)) if losses[n] + 1e-4 >= max(losses[n - 3 : n])]
    assert held_out.sum() == 44
    assert model.validation_score_ == pytest.approx(losses)
    assert stalled == [model.n_estimators_]
    assert model.start_ == pytest.approx(y[~held_out].mean())


def test_the_table_is_sorted_once(monkeypatch):
    sorts, sort = [], SortedColumns.of
    monkeypatch.setattr(SortedColumns, "of", lambda *given: sorts.append(1) or sort(*given))
    GradientBoostingRegressor(5, subsample=0.8).fit(*bundled("diabetes"))
    assert len(sorts) == 1


@pytest.mark.parametrize(
    ("model", "named"),
    [
        (GradientBoostingRegressor(learning_rate=0), "learning_rate"),
        (GradientBoostingRegressor(learning_rate=1e9), "learning_rate"),
        (GradientBoostingRegressor(subsample=1.5), "subsample"),
        (GradientBoostingRegressor(loss="huber"), "loss"),
        (GradientBoostingRegressor(n_iter_no_change=0), "n_iter_no_change"),
        (GradientBoostingRegressor(n_iter_no_change=2, validation_fraction=1), "validation_frac"),
        (NewtonBoostingRegressor(reg_lambda=-1), "reg_lambda"),
        (NewtonBoostingRegressor(gamma=None), "gamma"),
        (NewtonBoostingClassifier(base_score=2), "base_score"),
        (AdaBoostClassifier(n_estimators=0), "n_estimators"),
        (AdaBoostClassifier(50), "estimator"),
        (AdaBoostClassifier(DecisionTreeClassifier(), max_depth=2), "max_depth"),
    ],
    ids=repr,
)
def test_a_bad_parameter_is_named(model, named):
    with pytest.raises(ValueError, match=named):
        model.fit(*FOUR)
