"""Regression's steps and its guess, against scikit-learn and plain NumPy."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from dtlab.data.dataset import Dataset
from dtlab.lab.lab import Lab
from dtlab.topics.regression.beyond import beyond_board, beyond_of
from dtlab.topics.regression.staircase import MOST_SPLITS, staircase_board
from dtlab.topics.topic import UnsuitableError
from tests.markup import words
from tests.topics.test_prune import lab_of, numbers


def training(lab):
    rows = lab.split.train
    return lab.dataset.features.iloc[rows], lab.dataset.target.iloc[rows].to_numpy()


@pytest.mark.parametrize("seed", range(3))
def test_every_step_is_the_best_first_tree_of_that_size(seed):
    lab = lab_of("sine", max_depth=3, seed=seed)
    X, y = training(lab)
    for step, frame in enumerate(json.loads(staircase_board(lab))["frames"]):
        model = DecisionTreeRegressor(max_depth=3, max_leaf_nodes=max(2, step + 1)).fit(X, y)
        missed = y - (model.predict(X) if step else y.mean())
        assert frame["panels"]["residuals"]["traces"][0]["y"] == pytest.approx(missed, abs=1e-4)
        now = frame["panels"]["errors"]["traces"][-1]
        assert (now["x"][0], now["y"][0]) == (step + 1, pytest.approx((missed**2).mean()))


def test_the_variance_of_four_rows():
    frame = json.loads(staircase_board(numbers([1.0, 2, 3, 4], [-1.0, 0, 9, 10])))["frames"][1]
    values = frame["panels"]["arithmetic"]["values"]
    assert [(g["lessMean"], g["squares"], g["weight"]) for g in values["groups"]] == [
        ("− 4.50", "101.0", "4"),
        ("+ 0.50", "0.5", "2"),
        ("− 9.50", "0.5", "2"),
    ]
    assert values["gain"] == "25.0"
    for fact in ("x ≤ 2.5", "4 rows", "−0.50 and 9.50", "4.50"):
        assert fact in words(frame["sentence"])


def test_a_deep_tree_ends_whole_and_admits_to_overfitting():
    lab = lab_of("diabetes")
    frames = json.loads(staircase_board(lab))["frames"]
    assert len(frames) == MOST_SPLITS + 2
    assert frames[-1]["state"]["cuts"] == 0
    assert "did better on the validation rows" in words(frames[-1]["sentence"])
    chasing = json.loads(staircase_board(lab_of("sine")))["frames"][-1]
    assert "did better on the validation rows" in words(chasing["sentence"])


@pytest.mark.parametrize("name", ["sine", "hitters", "diabetes", "auto_mpg"])
def test_the_answer_beyond_the_data_is_scikit_learns(name):
    lab = lab_of(name, max_depth=2)
    beyond, (X, y) = beyond_of(lab), training(lab)
    x = X[[beyond.column.name]].to_numpy(float)
    assert beyond.far > x.max()
    far = np.array([beyond.far, 1e6, -1e6])
    expected = DecisionTreeRegressor(max_depth=2).fit(x, y).predict(far[:, None])
    assert beyond.predict(far) == pytest.approx(expected)
    assert beyond.trend(far) == pytest.approx(np.polyval(np.polyfit(x[:, 0], y, 1), far))
    steps = json.loads(beyond_board(lab, "0"))["rows"][0]["panels"][0]["spec"]["figure"]["data"][2]
    assert [steps["y"][-1], steps["y"][0]] == pytest.approx(expected[1:])


def test_nothing_is_given_away_before_the_guess():
    lab = numbers(np.arange(1.0, 21), 2 * np.arange(1.0, 21))
    asking = json.loads(beyond_board(lab))
    assert "end at x = 20. What will the tree predict for y at x = 26?" in words(asking["sentence"])
    assert max(asking["rows"][0]["panels"][0]["spec"]["figure"]["data"][1]["x"]) == 20
    assert "You said 50The tree says 40.0" in words(json.loads(beyond_board(lab, "50"))["sentence"])


def test_dates_have_a_beyond_and_categories_have_none():
    def lab(name, column):
        target = pd.Series(np.arange(12.0), name="y")
        return Lab(
            Dataset(
                name, f"regression-test {name}", pd.DataFrame({name: column}), target, "regression"
            )
        )

    days = lab("day", pd.date_range("2024-01-01", periods=12))
    said = words(json.loads(beyond_board(days))["sentence"])
    assert "end at day = 2024-01-12." in said
    assert said.endswith("at day = 2024-01-15?")
    with pytest.raises(UnsuitableError):
        beyond_board(lab("kind", list("abc") * 4))


def test_a_table_of_classes_is_offered_the_sine(open_page):
    assert "Use sine" in [each.label for each in open_page("/regression", dataset="iris").button]


def test_the_second_picture_can_be_shown_alone(open_page):
    (shown,) = [
        each
        for each in open_page("/regression", show="beyond").get("bidi_component")
        if each.proto.bytes
    ]
    assert b"What will the tree predict" in shown.proto.bytes
