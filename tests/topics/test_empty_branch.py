"""ID3's empty branch is a leaf of no rows, which every picture must be able to show."""

from itertools import pairwise

import pandas as pd
import pytest

from dtcore import DecisionTreeRegressor
from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player import category_bars
from dtlab.publish import drawing, offline
from dtlab.topics.build.moves import EACH, Move, encode

ID3 = {"criterion": "entropy", "categorical": "multiway", "missing": "majority", "max_depth": 6}
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_the_drawing_shows_each_one():
    scene = scene_of(Lab(load("penguins"), settings=ID3))
    n_empty = (scene.tree.n_rows[scene.tree.leaves] == 0).sum()
    assert drawing.draw(scene, "dot").decode().count("no rows") == n_empty > 0


def test_the_player_shows_it_in_a_regression_tree():
    X = pd.DataFrame({"soil": [*"aaabbb"], "colour": [*"xyxzzx"]})
    model = DecisionTreeRegressor(categorical="multiway").fit(X, [0, 1, 0, 9, 9, 20])
    assert (model.tree_.n_rows == 0).any()
    assert "no rows" in offline.offline_html(Scene.of(model.fitted_), "A tree")


def test_the_nodes_after_it_keep_their_own_bars(monkeypatch):
    monkeypatch.setattr(category_bars, "pack", lambda array: array)
    scene = scene_of(Lab(load("penguins"), settings=ID3))
    nodes, n_rows = scene.tree.nodes, scene.tree.n_rows
    for some in nodes, nodes[n_rows[nodes] == 0]:
        bars = category_bars.category_bars(scene, some)[0]
        held = [bars["weight"][start:end].sum() for start, end in pairwise(bars["first"])]
        assert held == n_rows[some].tolist()


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("grow", {}),
        ("overfit", {}),
        ("prune", {"method": "reduced_error"}),
        ("predict", {"view": "rules"}),
    ],
)
def test_no_page_divides_by_its_rows(open_page, page, query):
    assert open_page(page, dataset="penguins", **ID3, **query).get("bidi_component")


@pytest.mark.parametrize("at", ["r.1", "r.1.2"])
def test_a_tree_built_by_hand_has_it_too(open_page, at):
    moves = Move((), "bill_length_mm", 47.0), Move((1,), "island", EACH)
    test = open_page("build", dataset="penguins", tree=encode("penguins", moves), at=at, **ID3)
    assert b"no rows" in test.get("bidi_component")[0].proto.bytes
