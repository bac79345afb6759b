"""What the pictures claim is what the tree does."""

import base64
import json
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtcore import DecisionTreeClassifier
from dtcore.inputs.features import MISSING
from dtcore.tree.routing import every_visit
from dtlab.data.catalogue import load
from dtlab.lab import presets
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.growth import growth_board
from dtlab.player.packing import pack
from dtlab.views import regions
from dtlab.views.cards import cards
from dtlab.views.layout import CHAPTER_WIDTHS, Arranger
from dtlab.views.numbers import fixed, percent, shorten
from dtlab.views.story import Standing


def unpacked(packed):
    return np.frombuffer(base64.b64decode(packed["bytes"]), "<" + packed["packed"])


def scene_for(name, **settings):
    return scene_of(Lab(load(name), settings={"max_depth": None, **settings}))


def fitted(X, y, **settings):
    return Scene.of(DecisionTreeClassifier(**settings).fit(X, y).fitted_)


@pytest.mark.parametrize("settings", [{}, {"categorical": "multiway"}, {"missing": "majority"}])
def test_a_row_lies_in_a_child_s_region_exactly_when_it_goes_there(settings):
    scene = scene_for("titanic", **settings)
    tree = scene.tree
    covered = regions.stretches(
        scene, tree.nodes, list(map(regions.axis, tree.columns, scene.values))
    )
    visits = every_visit(tree, scene.values)
    for node, (spans, with_missing) in covered.items():
        parent = tree.parent[node]
        rows = visits.rows[visits.nodes == parent]
        values = scene.values[tree.splits.column[parent], rows]
        inside = [
            with_missing if v == MISSING else any(a < v <= b for a, b in spans) for v in values
        ]
        assert sorted(rows[inside]) == sorted(visits.rows[visits.nodes == node])


@pytest.mark.parametrize("width", CHAPTER_WIDTHS)
def test_cards_never_overlap_and_chapters_reach_every_node(width):
    every = cards(scene_for("titanic"))
    arranger = Arranger(every)
    chapters = arranger.chapters(width)
    assert all(chapter["width"] <= width or len(chapter["nodes"]) == 3 for chapter in chapters)
    assert {node for chapter in chapters for node in chapter["nodes"]} == {c.id for c in every}
    for layout in (arranger.whole(), *chapters):
        boxes = sorted(zip(layout["y"], layout["x"], layout["nodes"], strict=True))
        for (y, x, node), (next_y, next_x, next_node) in pairwise(boxes):
            if y == next_y:
                assert node < next_node
                assert next_x - x >= (arranger.width(node) + arranger.width(next_node)) / 2


@pytest.mark.parametrize("preset", presets.PRESETS)
@pytest.mark.parametrize("name", ["penguins", "auto_mpg"])
def test_best_so_far_is_a_plain_running_maximum(name, preset):
    scene = scene_for(name, max_depth=3, min_samples_leaf=8, **presets.PRESETS[preset].values)
    record = json.loads(growth_board(scene))["growth"]["records"][0]
    found = scene.fitted.candidates(scene.tree.nodes)
    back, ties = unpacked(record["leaderBack"]), unpacked(record["ties"])
    leaders = {}
    for index, node in enumerate(found.node):
        leader = leaders.get(node)
        if found.rejected[index] == 1:
            assert unpacked(record["standing"])[index] == Standing.BARRED
        elif leader is None or found.gain[index] > found.gain[leader] + 1e-9:
            leaders[node] = index
        else:
            assert ties[index] == (found.gain[index] > found.gain[leader] - 1e-9)
        assert back[index] == (index - leaders[node] if node in leaders else -1)
    assert len(leaders) > 2


def test_gaps_weights_and_small_numbers_read_as_they_should():
    nan = np.nan
    root, left, _ = cards(fitted(pd.DataFrame({"x": [1, 2, 8, 9, nan, nan]}), [0, 0, 1, 1, 0, 0]))
    assert (root.question, left.edge) == ("x ≤\xa05?", "yes or missing")
    assert (
        cards(fitted(pd.DataFrame({"x": [1, 2, nan, nan]}), [0, 0, 1, 1]))[0].question
        == "x is missing?"
    )
    assert cards(fitted([[0.0001], [0.0003]], [0, 1]))[0].question == "x0 ≤\xa00.0002?"
    weighted = fitted([[1], [2], [3], [4]], list("aaab"), class_weight="balanced")
    assert cards(weighted)[0].detail == "4 rows: 3 a, 1 b; weights: 2 a, 2 b"


@pytest.mark.parametrize(
    ("X", "y", "says"),
    [
        ([[7, 1], [7, 1], [7, 2]], [0, 1, 1], "identical"),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], "asked anyway"),
        ([[1], [2]], ["a", "a"], "nothing to tell apart"),
        ([[x] for x in range(300)], [x % 2 for x in range(300)], "300 leaves"),
    ],
)
def test_awkward_trees_get_a_board(X, y, says):
    assert says in growth_board(fitted(X, y)).decode()


@given(st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=20, unique=True))
def test_a_shortened_threshold_keeps_every_row_on_its_side(numbers):
    values = np.sort(numbers)
    exact = values[:-1] / 2 + values[1:] / 2
    assert ((values <= shorten(exact, values)[:, None]) == (values <= exact[:, None])).all()


@given(st.lists(st.integers(-(2**40), 2**40) | st.floats(allow_nan=False)))
def test_packing_loses_nothing(numbers):
    assert unpacked(pack(np.array(numbers, float))).tolist() == numbers


def test_rounding_is_as_on_paper():
    assert [fixed(0.0625), fixed(-0.0001), percent(0.999), percent(1)] == [
        "0.063",
        "0.000",
        "99.9%",
        "100%",
    ]
