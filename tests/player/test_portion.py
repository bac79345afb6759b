"""A large tree's board is small, and what it does carry is exact."""

import base64
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtlab.lab.scene import Scene
from dtlab.player.candidate_record import candidate_record
from dtlab.player.growth import growth_board
from dtlab.player.portion import FIRST, LATER, OFFLINE, Place
from dtlab.publish.offline import offline_html


def unpacked(array):
    return np.frombuffer(base64.b64decode(array["bytes"]), "<" + array["packed"])


def grown(rows, columns, classes=2, categories=0, empty=0.0, **settings):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(rows, columns))).add_prefix("measurement_")
    y = X.iloc[:, :3].sum(axis=1) + rng.normal(size=rows)
    X = X.mask(rng.random(X.shape) < empty)
    if categories:
        X["town"] = [f"town {code}" for code in rng.integers(categories, size=rows)]
    if not classes:
        return Scene.of(DecisionTreeRegressor(**settings).fit(X, y).fitted_)
    y = pd.qcut(y, classes, labels=False)
    return Scene.of(DecisionTreeClassifier(**settings).fit(X, y).fitted_)


SHAPES = {
    "long": {"rows": 20_000, "columns": 20, "max_depth": 3},
    "deep": {"rows": 9000, "columns": 3, "classes": 0},
    "wide": {"rows": 300, "columns": 500},
    "many classes": {"rows": 1500, "columns": 5, "classes": 100},
    "wide, of many classes": {"rows": 300, "columns": 500, "classes": 100, "max_depth": 2},
    "many categories": {"rows": 4000, "columns": 2, "categories": 1000, "categorical": "multiway"},
    "many subsets": {"rows": 2000, "columns": 1, "classes": 5, "categories": 10},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_first_board_is_under_500_kb(shape):
    assert len(growth_board(grown(**SHAPES[shape]), allowance=FIRST)) < 500_000


@pytest.mark.parametrize("settings", [{}, {"min_samples_leaf": 40}, {"criterion": "gain_ratio"}])
def test_a_sample_says_of_each_candidate_what_the_whole_record_says(settings):
    scene = grown(600, 3, categories=80, empty=0.1, max_depth=2, **settings)
    nodes = scene.tree.nodes
    whole, sample = candidate_record(scene, nodes), candidate_record(scene, nodes, 200, (0, 777))
    counts = np.diff(sample["nodes"]["first"])
    source = whole["nodes"]["first"][:-1].repeat(counts) + unpacked(sample["number"])
    assert 777 in source
    assert counts.max() < 300 < np.diff(whole["nodes"]["first"]).max()
    for fact in ("gain", "threshold", "standing", "ties", "missingBranch"):
        np.testing.assert_array_equal(unpacked(sample[fact]), unpacked(whole[fact])[source])
    for back in ("leaderBack", "columnLeaderBack"):
        ours, theirs = unpacked(sample[back]).astype(int), unpacked(whole[back])[source]
        led = ours >= 0
        assert (led == (theirs >= 0)).all()
        assert (source[led.nonzero()[0] - ours[led]] == (source - theirs)[led]).all()
    assert (source[unpacked(sample["pairs"]["shown"])] == unpacked(whole["pairs"]["shown"])).all()
    assert sample["nodes"]["sentence"] == whole["nodes"]["sentence"]


@pytest.mark.parametrize("settings", [{}, {"max_leaf_nodes": 60}])
def test_any_place_that_is_asked_for_comes(settings):
    scene, small = grown(800, 4, **settings), replace(LATER, record=30_000, one_node=8000)
    first = json.loads(growth_board(scene, allowance=FIRST))["growth"]
    order, counts = unpacked(first["order"]), unpacked(first["candidates"]).astype(int)
    for turn in (0, 1, 2, 40, len(order) - 1):
        place = Place(turn, max(0, counts[turn] - 7))
        later = json.loads(growth_board(scene, allowance=small, around=place))["growth"]
        assert later["window"][0] <= turn < later["window"][1]
        assert later["candidates"] == first["candidates"]  # so a step keeps its number
        (record,) = later["records"]
        at = record["nodes"]["id"].index(order[turn])
        numbers = unpacked(record["number"])[slice(*record["nodes"]["first"][at : at + 2])]
        assert not counts[turn] or place.candidate in numbers


def test_the_offline_player_of_30_000_rows_is_under_5_mb_and_says_what_it_leaves_out():
    scene = grown(30_000, 6)
    html = offline_html(scene)
    assert len(html.encode()) < 5_000_000
    assert (
        f"{len(scene.tree.nodes):,} nodes" in html[html.index("<footer>") :].split("</footer>")[0]
    )


def test_a_small_tree_leaves_nothing_out():
    assert not json.loads(growth_board(grown(300, 5), allowance=OFFLINE))["growth"]["omissions"]
