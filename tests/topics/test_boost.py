"""Boosting's page says what scikit-learn and the formulas say."""

import base64
import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from dtlab.data.prepare import prepare
from dtlab.topics.boost.board import rounds_of
from dtlab.topics.boost.opened import scene_of_round
from dtlab.topics.boost.page import TOPIC, recipe_of
from dtlab.topics.linked import LinkedPicture
from dtlab.topics.sliders import slider_grid
from dtlab.topics.topic import UnsuitableError
from dtlab.views.numbers import as_shown
from tests.markup import words


def link(**query):
    return LinkedPicture(TOPIC, {name: str(value) for name, value in query.items()})


def frames(linked):
    return json.loads(linked.board())["frames"]


def unpacked(packed):
    return np.frombuffer(base64.b64decode(packed["bytes"]), packed["packed"])


def test_adaboost_on_ten_rows_is_the_worked_example():
    linked = link()
    names = "question", "weighted_error", "alpha", "wrong_weight_after", "vote_wrong_rows"
    assert [[linked.picture.facts(step)[name] for name in names] for step in (1, 2, 3)] == [
        ["x ≤ 2.5", "0.300", "0.847", "0.167", "3"],
        ["x ≤ 8.5", "0.214", "1.299", "0.167", "3"],
        ["x ≤ 5.5", "0.182", "1.504", "0.125", "0"],
    ]
    shown = re.findall(r"0\.\d{3}", words(frames(linked)[2]["panels"]["weights"]["body"]))
    exact = np.repeat([[1 / 14, 1 / 14, 1 / 6, 1 / 14], [1 / 22, 1 / 6, 7 / 66, 1 / 22]], 3, axis=1)
    assert list(map(float, shown)) == pytest.approx(exact[:, :10].ravel(), abs=5e-4)


def test_the_wave_and_its_errors_are_scikit_learns():
    linked = link(method="gradient", max_depth=1, learning_rate=0.5)
    table, split = linked.lab.dataset, linked.lab.split
    X, y = table.features.iloc[split.train], table.target.iloc[split.train]
    theirs = GradientBoostingRegressor(max_depth=1, learning_rate=0.5).fit(X, y)
    stages, drawn = list(theirs.staged_predict(X)), frames(linked)
    for step in (2, 30):
        error = as_shown(linked.picture.facts(step)["training_error"])
        assert error == pytest.approx(theirs.train_score_[step - 1], rel=5e-3)
        points, total = (drawn[step]["panels"][name] for name in ("residuals", "sum"))
        assert unpacked(points["heights"]) == pytest.approx(y - stages[step - 2], abs=0.005)
        heights = unpacked(total["picture"]["curve"])
        assert np.unique(heights) == pytest.approx(np.unique(stages[step - 1]))


def test_validation_turns_up_where_a_forests_does_not():
    facts = link(method="gradient", max_depth=3).picture.facts
    early, late = ({k: as_shown(v) for k, v in facts(n).items() if "error" in k} for n in (20, 100))
    assert late["validation_error"] > 1.5 * late["best_error"]
    assert late["training_error"] < early["training_error"]
    rise = late["validation_error"] - early["validation_error"]
    assert abs(late["forest_error"] - early["forest_error"]) < rise / 5


@pytest.mark.parametrize("method", ["gradient", "xgboost"])
@pytest.mark.parametrize("table", ["hitters", "loans", "iris"])
@pytest.mark.parametrize("subsample", [1, 0.8])
def test_the_worked_leaf_comes_to_the_models_value(method, table, subsample):
    linked = link(method=method, dataset=table, reg_lambda=0.5, subsample=subsample)
    for step in (1, 4):
        leaf = frames(linked)[step]["panels"]["working"]["body"][2]["children"][1]["children"]
        share, _, _, _, worked, _ = leaf[0]
        top, bottom = (words(part).replace("×", "*") for part in worked["children"][::2])
        value = as_shown(top) / eval(bottom) * (2 / 3 if share else 1)
        assert value == pytest.approx(as_shown(words(leaf[1])), rel=0.02, abs=0.002)


def test_a_subsampled_round_shows_only_the_rows_that_it_drew():
    query = {"method": "gradient", "size": 12, "subsample": 0.5}
    drawn = [unpacked(frames(link(**query))[n]["panels"]["residuals"]["counts"]) for n in (1, 2)]
    assert [each.sum() for each in drawn] == [6, 6]
    assert drawn[0].tolist() != drawn[1].tolist()
    linked = link(**query, round=2)
    x = linked.lab.dataset.features["x"].to_numpy()[drawn[1] > 0]
    panels = [panel for row in json.loads(linked.board())["rows"] for panel in row["panels"]]
    (table,) = [panel["spec"] for panel in panels if panel["spec"]["kind"] == "blackboard"]
    assert list(map(float, table["cells"][0])) == x.tolist()
    cuts = np.sort(x)[:-1, None]
    assert unpacked(table["branchOf"])[:30].tolist() == (x > cuts).ravel().tolist()


def test_early_stopping_is_marked_ten_rounds_after_the_last_new_low():
    linked = link(method="gradient")
    X, y, split = linked.lab.dataset.features, linked.lab.dataset.target, linked.lab.split
    model = GradientBoostingRegressor(learning_rate=0.3, max_depth=2)
    stages = model.fit(X.iloc[split.train], y.iloc[split.train]).staged_predict
    lowest, kept = np.inf, 0
    for stop, said in enumerate(stages(X.iloc[split.validation]), 1):
        if (error := np.mean((y.iloc[split.validation] - said) ** 2)) < lowest:
            lowest, kept = error, stop
        if stop - kept == 10:
            break
    facts = linked.picture.facts(1)
    assert (facts["stop_round"], facts["kept_round"]) == (str(stop), str(kept))
    shapes = [frame["panels"]["errors"].get("shapes", []) for frame in frames(linked)]
    marks = [[each["x0"] for each in its if each["type"] == "line"] for its in shapes]
    assert marks == [[]] * stop + [[stop]] * (101 - stop)
    assert "stop_round" not in link(method="gradient", learning_rate=0.01).picture.facts(1)


def test_an_opened_tree_works_out_xgboosts_gain():
    linked = link(method="xgboost", size=12, round=1, reg_lambda=3)
    x, y = linked.lab.dataset.features["x"], linked.lab.dataset.target
    residuals, cuts = y - y.mean(), np.sort(x)[:-1]
    sides = [(residuals[x <= cut], residuals[x > cut]) for cut in cuts]
    gains = [sum(side.sum() ** 2 / (len(side) + 3) for side in pair) for pair in sides]
    (record,) = json.loads(linked.board())["growth"]["records"]
    unit = 10.0 ** -record["nodes"]["decimals"][0]
    assert unpacked(record["gain"])[:11] * unit == pytest.approx(gains, abs=unit)
    left, _ = sides[np.argmax(gains)]
    facts = linked.picture.facts(1)
    assert as_shown(facts["gain"]) == pytest.approx(max(gains), abs=unit)
    assert as_shown(facts["left_value"]) == pytest.approx(left.sum() / (len(left) + 3), abs=unit)
    first_branch = len(record["nodes"]["id"]) + len(unpacked(record["pairs"]["column"]))
    lone = residuals[x.idxmin()]
    shown = [unpacked(record["groups"][n])[first_branch] for n in ("total", "value", "impurity")]
    units = unit, 10.0 ** -record["groups"]["valueDecimals"], unit
    assert np.multiply(shown, units) == pytest.approx([lone, lone / 4, lone**2 / 4], abs=1e-3)
    pruned = linked.but({"gamma": str(max(gains) + 0.01)})
    assert pruned.picture.facts(1)["leaves"] == "1"


@pytest.mark.parametrize("method", ["adaboost", "gradient", "xgboost"])
@pytest.mark.parametrize(
    "query",
    [
        {"dataset": "weather", "categorical": "multiway", "max_depth": "none"},
        {"dataset": "loans", "max_depth": 0, "class_weight": "balanced", "learning_rate": 1},
        {"dataset": "applicants", "size": 40, "missing": "fractional", "max_features": 2},
    ],
    ids=str,
)
def test_odd_settings_draw_or_say_why_not(method, query):
    for opened in ({}, {"round": 99}):
        picture = link(method=method, **query, **opened).picture
        if method == "adaboost" and query.get("max_depth") == 0:
            with pytest.raises(UnsuitableError):
                picture.board()
            continue
        rows = json.loads(picture.board())["rows"]
        assert {panel["name"] for row in rows for panel in row["panels"]} <= {*picture.panels}
        for step in (0, 1, 999):
            assert picture.facts(step).keys() <= TOPIC.facts.keys()


def test_a_table_of_numbers_gets_gradient_boosting_unless_adaboost_is_named():
    assert "residual" in link(dataset="sine", size=20).picture.facts(1)
    with pytest.raises(UnsuitableError):
        link(dataset="sine", method="adaboost").board()


@pytest.mark.parametrize("name", ["learning_rate", "max_depth", "subsample", "reg_lambda", "gamma"])
def test_each_slider_starts_at_the_links_value(name):
    value = "5" if name == "max_depth" else "0.1234567"
    grid = slider_grid(link(method="xgboost", vary=name, **{name: value}))
    assert grid.positions[grid.specs[0]["start"]][name] == value


@pytest.mark.parametrize("method", ["adaboost", "gradient", "xgboost"])
def test_an_opened_round_is_that_round_of_the_whole_model(method):
    linked = link(method=method, dataset="iris", max_depth=1, subsample=0.5)
    recipe = recipe_of(linked.lab, linked.read)
    whole = rounds_of(linked.lab, recipe)
    for number in (1, 7):
        tree = whole.found.trees_of(number)[getattr(whole, "column", 0)].tree
        opened = scene_of_round(linked.lab, recipe, number, None).tree
        assert opened.splits.threshold[0] == tree.splits.threshold[0]
        assert opened.n_rows.tolist() == tree.n_rows.tolist()


@pytest.mark.parametrize(("dataset", "method"), [("diabetes", "gradient"), ("iris", "adaboost")])
def test_a_method_that_the_table_implies_opens_as_it_does_when_named(dataset, method):
    asked = {"dataset": dataset, "vary": "max_depth,learning_rate"}
    implied, named = link(**asked), link(**asked, method=method)
    assert recipe_of(implied.lab, implied.read) == recipe_of(named.lab, named.read)
    assert implied.lab.settings == named.lab.settings
    assert slider_grid(implied) == slider_grid(named)


def test_a_category_bar_gives_the_value_that_its_rows_would_have_as_a_leaf():
    table = pd.DataFrame({"soil": [*"aaabbc"], "height": [1.5, 2.5, 3.5, 8.5, 9.5, 20.5]})
    query = {"dataset": "own", "method": "xgboost", "reg_lambda": "3", "round": "1"}
    linked = LinkedPicture(TOPIC, query, prepare(table, "height", "regression").dataset)
    (bars,) = json.loads(linked.board())["growth"]["records"][0]["bars"].values()
    residuals = (table["height"] - table["height"].mean()).groupby(table["soil"])
    assert unpacked(bars["held"])[:3] == pytest.approx([*residuals.sum() / (residuals.size() + 3)])
