"""A new criterion needs no change to the search."""

from dataclasses import replace

import numpy as np
import pytest

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.criteria import CLASS_CRITERIA, NUMBER_CRITERIA, SQUARED_ERROR
from dtcore.inputs.statistics import Moments
from tests.core.cases import bundled


def test_a_plain_function_is_a_criterion(monkeypatch):
    monkeypatch.setitem(CLASS_CRITERIA, "errors", lambda counts, n: 1 - counts.max(axis=0) / n)
    model = DecisionTreeClassifier(criterion="errors").fit([[1], [2], [3], [4]], list("aaab"))
    assert model.candidates(0)["gain"].tolist() == [0, 0, 0.25]


class Gradients(Moments):
    """XGBoost's statistics at lambda = 1, when y is −g/h and the weights are h."""

    def measured(self, rows):
        h = np.ones(len(rows.y)) if rows.weights is None else rows.weights
        values = rows.nodes.sum(h * rows.y) / (rows.nodes.sum(h) + 1)
        return values, np.array([h, h * rows.y, h * rows.y**2])


def penalised_loss(sums, n):
    return (sums[2] - sums[1] ** 2 / (n + 1)) / n


def test_the_second_order_gain_gives_xgboosts_tree(monkeypatch):
    newton = replace(SQUARED_ERROR, impurity=penalised_loss, statistics=Gradients())
    monkeypatch.setitem(NUMBER_CRITERIA, "newton", newton)
    X, y = bundled("hitters")
    model = DecisionTreeRegressor(criterion="newton", max_depth=2, min_samples_leaf=5)
    nodes = model.fit(X, y - 6).nodes()
    assert nodes["test"][:3].tolist() == ["Years <= 4.5", "Years <= 3.5", "Hits <= 117.5"]
    gains, leaves = (nodes["gain"] * nodes["weight"])[:3], 0.3 * nodes["prediction"][3:]
    assert gains.tolist() == pytest.approx([91.1869, 8.62253, 23.3125], rel=1e-5)
    assert leaves.tolist() == pytest.approx([-0.327179, -0.120841, -0.000481, 0.219264], abs=1e-6)
    assert model.candidates(1)["gain"].min() < 0  # a split pays the penalty twice


def test_a_search_that_disagrees_with_the_record_is_not_shown():
    model = DecisionTreeClassifier().fit([[1], [2], [3], [4]], list("aaab"))
    model.fitted_.record.by_depth[0][0].gain[0] += 0.01
    with pytest.raises(RuntimeError):
        model.candidates(0)
