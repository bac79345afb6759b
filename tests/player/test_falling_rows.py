"""The rows that move through a tree are where the tree puts them."""

from collections import Counter

import numpy as np
import pytest

from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.player.board import Row, board
from dtlab.player.falling_rows import MOST_ROWS, falling_panel, falling_rows
from dtlab.player.tree_panel import MOST_TRAVELLERS, travellers


def grown(name, **settings):
    lab = Lab(load(name), settings={"max_depth": 3, **settings}, holdout=0.3)
    X, y, train = lab.dataset.features, lab.dataset.target, lab.split.train
    rows = lab.split.validation
    model = lab.estimator().fit(X.iloc[train], y.iloc[train])
    return scene_of(lab), rows, model, X.iloc[rows], y.iloc[rows].to_numpy()


@pytest.mark.parametrize("settings", [{}, {"categorical": "multiway"}, {"missing": "fractional"}])
def test_piles_hold_the_rows_that_the_model_gets_right_and_wrong(settings):
    scene, rows, model, X, y = grown("titanic", **settings)
    fallen, right = falling_rows(scene, rows, "row"), model.predict(X) == y
    names = np.array(scene.class_names)
    assert Counter(zip(names[fallen["ink"]], fallen["right"], strict=True)) == Counter(
        zip(y, right, strict=True)
    )
    assert fallen["rightSoFar"].tolist() == [sum(fallen["right"][:n]) for n in range(len(y) + 1)]
    assert f"{right.sum()} of {len(y)}" in fallen["result"]
    for path, ink, is_right in zip(fallen["paths"], fallen["ink"], fallen["right"], strict=True):
        assert scene.tree.parent[path].tolist() == [-1, *path[:-1]]
        assert not scene.tree.is_split[path[-1]]
        assert (scene.tree.prediction[path[-1]] == names[ink]) == is_right


def test_a_number_is_judged_by_the_distance_that_its_pile_names():
    scene, rows, model, X, y = grown("auto_mpg")
    fallen, errors = falling_rows(scene, rows, "row"), model.predict(X) - y
    near = next(float(word) for word in fallen["piles"][0].split() if word[0].isdigit())
    assert 0 < fallen["right"].sum() == (abs(errors) <= near).sum() < len(y)
    assert f"{np.mean(errors**2):.3g}" in fallen["result"]


def test_many_rows_are_sampled_but_all_are_scored_and_none_is_no_error():
    scene, *_ = grown("titanic")
    fallen = falling_rows(scene, scene.train, "row")
    assert len(fallen["paths"]) == MOST_ROWS < len(scene.train)
    assert f"{(1 - scene.error(scene.train)) * len(scene.train):.0f} of" in fallen["result"]
    assert b"rightSoFar" not in board([Row(300, [falling_panel(scene, scene.train[:0])])])


def test_a_small_node_sends_a_mark_for_each_row_and_a_large_one_hides_no_class():
    scene, *_ = grown("penguins", max_depth=None)
    tree, marks = scene.tree, travellers(scene)[1:]
    below = tree.nodes[1:]
    small = tree.n_rows[tree.parent[below]] <= MOST_TRAVELLERS
    assert small.any()
    assert (marks[small] == tree.class_rows[below][small]).all()
    assert ((marks > 0) == (tree.class_rows[below] > 0)).all()
    assert marks.sum(axis=1).max() <= MOST_TRAVELLERS + len(scene.class_names)
