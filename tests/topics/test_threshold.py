"""Predict's threshold, against scikit-learn's measures of the same probabilities."""

import json

import pytest
from sklearn import metrics

from dtlab.lab.lab import resolve
from dtlab.topics.predict.threshold import facts, scored, threshold_board
from dtlab.topics.topic import UnsuitableError

TABLES = [
    ({"dataset": "titanic", "max_depth": "5"}, "survived"),
    ({"dataset": "titanic", "missing": "fractional", "class_weight": "balanced"}, "died"),
    ({"dataset": "penguins", "max_depth": "2"}, "Chinstrap"),
]


def figure(lab, positive, threshold):
    roc = json.loads(threshold_board(lab, False, positive, threshold))["rows"][0]["panels"][1]
    return roc["spec"]["figure"]["data"]


@pytest.mark.parametrize(("query", "positive"), TABLES)
def test_the_counts_the_ring_and_the_area(query, positive):
    lab = resolve(query, {}).lab
    X, y, split = lab.dataset.features, lab.dataset.target, lab.split
    model = lab.estimator().fit(X.iloc[split.train], y.iloc[split.train])
    chances = model.predict_proba(X.iloc[split.validation])[:, list(model.classes_).index(positive)]
    truth = y.iloc[split.validation] == positive
    for threshold in (0, 0.2, 0.5, 0.85, 1):
        (rest, alarms), (missed, hits) = metrics.confusion_matrix(truth, chances >= threshold)
        said = facts(scored(lab, False, positive), threshold)
        counts = [int(said[name]) for name in ("found_rows", "missed_rows", "false_alarms")]
        assert counts == [hits, missed, alarms]
        ring = figure(lab, positive, threshold)[-1]
        rates = [alarms / (alarms + rest), hits / (hits + missed)]
        assert ring["x"] + ring["y"] == pytest.approx(rates)
    assert float(said["auc"]) == pytest.approx(metrics.roc_auc_score(truth, chances), abs=6e-4)


@pytest.mark.parametrize(("query", "positive"), TABLES)
def test_a_click_on_a_point_rings_that_point(query, positive):
    lab = resolve(query, {}).lab
    curve = figure(lab, positive, 0.5)[1]
    points = zip(curve["x"], curve["y"], curve["customdata"], strict=True)
    for x, y, threshold in list(points)[1:12]:
        ring = figure(lab, positive, threshold)[-1]
        assert ring["x"] + ring["y"] == pytest.approx([x, y], abs=1e-4)


def test_the_rarest_class_is_sought_unless_another_is_named():
    assert scored(resolve({"dataset": "penguins"}, {}).lab, False, "zebra").name == "Chinstrap"


def test_a_number_has_no_threshold():
    with pytest.raises(UnsuitableError):
        threshold_board(resolve({"dataset": "hitters"}, {}).lab, False, "", 0.5)
