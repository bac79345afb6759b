"""Compare ensembles shows what the models, fitted by hand on the same rows, give."""

import json

import numpy as np
import pytest
from sklearn import ensemble, tree

import dtcore
from dtlab.lab.lab import resolve
from dtlab.topics import sample
from dtlab.topics.ensembles import bias_variance, comparison, inspection, models, page
from dtlab.topics.ensembles.models import EnsembleSizes, contender
from dtlab.topics.errors import digits
from tests.markup import elements, words

SIZES = EnsembleSizes(trees=8, rounds=12, learning_rate=0.2, boost_depth=1)


def lab_of(**query):
    return resolve({name: str(value) for name, value in query.items()}, page.DEFAULTS).lab


def part(lab, rows):
    return lab.dataset.features.iloc[rows], lab.dataset.target.iloc[rows]


def scores(lab, sizes=SIZES):
    body = json.loads(comparison.comparison_board(lab, sizes, "forest"))["rows"][0]["panels"][0]
    lines = elements(elements(body["spec"]["body"], "tbody"), "tr")
    return [[words(cell) for cell in elements(line, "td")] for line in lines]


def test_the_table_gives_each_model_s_mean_squared_error():
    lab = lab_of(held_as="test", holdout=0.3, max_depth=2, max_features=3, seed=1)
    assert (len(lab.split.validation), len(lab.split.test)) == (133, 0)
    by_hand = [
        tree.DecisionTreeRegressor(max_depth=2),
        dtcore.BaggingRegressor(8, random_state=1),
        dtcore.RandomForestRegressor(8, max_features=3, random_state=1),
        ensemble.GradientBoostingRegressor(n_estimators=12, learning_rate=0.2, max_depth=1),
    ]
    for model, (_, _, training, _, test) in zip(by_hand, scores(lab), strict=True):
        model.fit(*part(lab, lab.split.train))
        for shown, rows in ((training, lab.split.train), (test, lab.split.validation)):
            X, y = part(lab, rows)
            assert shown == digits(((model.predict(X) - y) ** 2).mean())


def test_one_test_set_keeps_the_training_rows_and_unseals_the_rest():
    usual, joined = (lab_of(seed=3, held_as=each).split for each in ("both", "test"))
    assert joined.train.tolist() == usual.train.tolist()
    assert joined.validation.tolist() == sorted([*usual.validation, *usual.test])
    assert lab_of(seed=3, held_as="test") != lab_of(seed=3, held_as="test", holdout=0.5)
    assert not len(lab_of(held_as="test", holdout=0).split.validation)


@pytest.mark.parametrize("name", models.NAMES)
def test_a_curve_ends_at_the_error_in_the_table_and_the_matrix_agrees(name):
    lab = lab_of(dataset="penguins", min_samples_leaf=20)
    found = contender(lab, SIZES, name)
    X, y = part(lab, lab.split.validation)
    wrong = (found.model.predict(X) != y).sum()
    assert found.curve[-1] == found.error(found.sample.judged) == pytest.approx(wrong / len(y))
    panel = json.loads(comparison.comparison_board(lab, SIZES, name))["rows"][1]["panels"][1]
    counts = np.reshape([int(words(td)) for td in elements(panel["spec"]["body"], "td")], (3, 3))
    assert (counts.sum(), counts.trace()) == (len(y), len(y) - wrong)


def test_a_setting_refits_only_the_model_that_it_belongs_to():
    lab = lab_of(dataset="iris")

    def refitted(other, sizes):
        return {
            n for n in models.NAMES if contender(other, sizes, n) is not contender(lab, SIZES, n)
        }

    assert refitted(lab.but(max_depth=2, ccp_alpha=0.1), SIZES) == {"tree"}
    assert refitted(lab.but(max_features=1), SIZES) == {"forest"}
    assert refitted(lab, SIZES._replace(trees=3)) == {"bagging", "forest"}
    assert refitted(lab, SIZES._replace(learning_rate=1)) == {"boosting"}


def test_a_size_past_the_limit_is_cut_and_the_table_says_so(monkeypatch):
    monkeypatch.setattr(sample, "MOST_TREE_ROWS", 90 * 55)
    monkeypatch.setattr(models, "MOST_BOOSTED_TREES", 30)
    _, bagging, _, boosting = scores(lab_of(dataset="iris"), EnsembleSizes(499, 4999, 0.1, 2))
    assert bagging[1].startswith("55 ")
    assert boosting[1].startswith("10 ")  # three classes take three trees a round
    assert "most" in bagging[1]
    assert "most" in boosting[1]


@pytest.mark.parametrize(("feature", "points"), [("sex", 2), ("age", None)])
def test_the_drawn_dependence_is_the_mean_probability_over_the_training_rows(feature, points):
    lab = lab_of(dataset="titanic")
    model = contender(lab, SIZES, "boosting").model
    panel = json.loads(inspection.inspection_board(lab, SIZES, "boosting", feature))["rows"][0]
    figure = panel["panels"][1]["spec"]["figure"]
    line, X = figure["data"][-1], part(lab, lab.split.train)[0]
    tried = figure["layout"]["xaxis"]["ticktext"] if points else line["x"]
    expected = [model.predict_proba(X.assign(**{feature: v}))[:, 1].mean() for v in tried]
    assert line["y"] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", [0, 1])
def test_depth_trades_bias_for_variance_and_each_ensemble_mends_its_own(seed):
    parts = {}
    for name in bias_variance.FAMILIES:
        curves = bias_variance.fits(name, seed)
        bias, variance = parts[name] = bias_variance.decomposed(curves)
        error = ((curves - np.sin(bias_variance.GRID)) ** 2).mean(axis=(1, 2))
        assert bias + variance == pytest.approx(error)
        assert error.max() + bias_variance.NOISE**2 < bias_variance.TALLEST_BAR
    assert parts["tree"][0][-1] < parts["tree"][0][0] / 5
    assert parts["tree"][1][-1] > 2 * parts["tree"][1][0]
    assert parts["bagging"][1][-1] < 0.65 * parts["bagging"][1][0]
    assert np.ptp(parts["bagging"][0]) < 0.01
    assert parts["boosting"][0][-1] < parts["boosting"][0][0] / 10
    assert parts["boosting"][1][-1] > parts["boosting"][1][0]
