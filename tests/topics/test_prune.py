"""Prune's numbers and sentences, against scikit-learn and against recounting by hand."""

import json
import zlib

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeRegressor

from dtcore.prune import cut_at_alpha
from dtcore.tree.stop_reasons import Stop
from dtlab.data.dataset import Dataset
from dtlab.lab.lab import Lab, resolve
from dtlab.lab.scene import scene_of
from dtlab.topics.prune import crossval, rules, verdicts
from dtlab.topics.prune.alpha import alpha_board
from dtlab.topics.prune.rivals import rivals_board
from dtlab.topics.prune.steps import REDUCED, WEAKEST, steps_board
from tests.markup import words
from tests.topics.test_topics import opened


def lab_of(dataset, **query):
    texts = {name: str(value) for name, value in query.items()}
    return resolve({"dataset": dataset, **texts}, {"max_depth": None}).lab


def numbers(x, y):
    key = f"prune-test {list(x)} {list(y)}"
    table = Dataset("t", key, pd.DataFrame({"x": x}), pd.Series(y, name="y"), "regression")
    return Lab(table, settings={"max_depth": None})


def test_the_arithmetic_of_four_rows():
    lab = numbers([1.0, 2, 3, 4], [0.0, 1, 10, 11])
    frames = json.loads(steps_board(lab, WEAKEST))["frames"]
    working = [words(frame["panels"]["arithmetic"]["body"]) for frame in frames]
    assert "2/4 × 0.250= 0.1250" in working[1]
    assert working[1].endswith("0.1250 − 0/2 − 1 = 0.125")
    assert "the same" in words(frames[1]["sentence"])
    assert working[3].endswith("25.25 − 0.2500/2 − 1 = 25.0")
    assert words(frames[3]["sentence"]).endswith("Only the root is left.")


@pytest.mark.parametrize("lab", [lab_of("moons"), lab_of("vote", preset="c45")])
def test_each_cut_is_the_cheapest_at_its_turn(lab):
    pruning, every = verdicts.by_weakest_link(scene_of(lab).tree)
    for verdict in every:
        prices = verdicts.prices(pruning.after(verdict.cuts - 1))
        assert verdict.alpha == pytest.approx(prices[verdict.node]) == pytest.approx(prices.min())


@pytest.mark.parametrize("seed", range(3))
def test_each_verdict_matches_scoring_the_whole_tree_both_ways(seed):
    lab = lab_of("moons", size=200, seed=seed)
    scene, held = scene_of(lab), lab.split.validation

    def wrong(tree):
        return (scene.with_tree(tree).predict(held) != scene.truth(held)).sum()

    tree = scene.tree
    pruning, every = verdicts.by_reduced_error(scene, held)
    assert len(every) == tree.is_split.sum()
    for verdict in every:
        without = tree.cut(np.array([verdict.node]), Stop.REDUCED_ERROR)
        assert verdict.as_leaf - verdict.as_branch == wrong(without) - wrong(tree)
        assert verdict.leaves - 1 == len(tree.leaves) - len(without.leaves)
        assert verdict.is_cut == (wrong(without) <= wrong(tree))
        tree = without if verdict.is_cut else tree
        assert list(pruning.after(verdict.cuts).leaves) == list(tree.leaves)


def test_the_curve_and_its_choice_match_scikit_learn():
    rng = np.random.default_rng(1)
    x = rng.permutation(80) ** 1.5
    lab = numbers(x, np.sin(x / 100) + rng.normal(0, 0.4, 80))
    curve = crossval.alpha_curve(lab)
    rows = np.random.default_rng(0).permutation(lab.split.train)
    X, y = lab.dataset.features.iloc[rows], lab.dataset.target.iloc[rows]
    models = [DecisionTreeRegressor(ccp_alpha=alpha) for alpha in curve.settings]
    folds = -np.array(
        [cross_val_score(m, X, y, cv=10, scoring="neg_mean_squared_error") for m in models]
    )
    assert curve.errors == pytest.approx(folds)
    assert list(curve.leaves) == [model.fit(X, y).get_n_leaves() for model in models]
    means = folds.mean(axis=1)
    limit = means.min() + folds[means.argmin()].std(ddof=1) / 10**0.5
    assert curve.leaves[curve.chosen] == curve.leaves[means <= limit].min()


@pytest.mark.parametrize("name", ["titanic", "diabetes", "xor"])
def test_an_alpha_as_shown_gives_the_tree_as_shown(name):
    tree = scene_of(lab_of(name)).tree
    alphas, leaves = crossval.typical_alphas(tree)
    assert [len(cut_at_alpha(tree, alpha).leaves) for alpha in alphas] == list(leaves)
    assert leaves[-1] == 1
    assert len(alphas) <= crossval.MOST_ALPHAS


def test_the_opening_table_plainly_gains():
    lab = lab_of("diagonal", size=120, noise=0.3)
    last = words(json.loads(steps_board(lab, WEAKEST))["frames"][-1]["sentence"])
    assert "8.3%, from 20.8% uncut" in last
    assert "5 leaves, α = 0.033" in words(json.loads(alpha_board(lab))["sentence"])


def test_a_depth_from_another_page_is_the_rival_unless_asked_for():
    lab = lab_of("moons", max_depth=2, ccp_alpha=0.3)
    assert json.loads(steps_board(lab, WEAKEST))["leaves"] == 52
    assert json.loads(steps_board(lab, WEAKEST, True))["leaves"] == 4
    assert rules.rules_text(lab) == "depth 2"
    early = json.loads(rivals_board(lab))["rows"][0]["panels"][0]
    assert early["title"] == "Stopped early: depth 2"
    assert len(early["spec"]["nodes"]["id"]) == 7


def test_the_claims_of_the_two_tries():
    said = words(json.loads(rivals_board(lab_of("xor", min_impurity_decrease=0.03)))["sentence"])
    assert "Stopping early gives 1 leaf" in said
    assert "pruning wins" in said
    last = json.loads(steps_board(lab_of("titanic"), REDUCED))["frames"][-1]
    assert "from 186 leaves to 20" in words(last["sentence"])


def test_a_huge_tree_steps_singly_through_its_last_cuts():
    turns = verdicts.stepped(5000)
    assert len(turns) == len(set(turns)) == verdicts.MOST_STEPS
    assert turns[-80:] == list(range(4920, 5000))


def test_a_table_with_no_validation_rows_says_so(open_page):
    page = open_page("/prune", dataset="weather", method=REDUCED)
    assert any("none of this table's rows are held out" in each.value for each in page.markdown)


@pytest.mark.parametrize(("hide", "offered"), [("criterion", True), ("min_samples_leaf", False)])
def test_no_rival_button_changes_what_a_lesson_hides(open_page, hide, offered):
    rivals = open_page("/prune", hide=hide).get("bidi_component")[-1].proto.bytes
    assert b"Stopped early" in rivals
    assert (b"least gain" in rivals) == offered


def test_one_alpha_reaches_every_board():
    table = f"{zlib.crc32(lab_of('diagonal', size=120, noise=0.3).dataset.key.encode()):08x}"
    for link in ("prune?ccp_alpha=0.1", f"prune?alpha=0.1_{table}&ccp_alpha=0.01"):
        pictures = opened(link)[1]
        leaves = pictures["alpha"].facts(0)["leaves"]
        assert leaves == pictures["rivals"].facts(0)["late_leaves"] == "2"
        chart = json.loads(pictures["pruning"].board())["rows"][0]["panels"][-1]
        assert chart["spec"]["figure"]["data"][-1]["x"] == [2, 2]
    assert opened("prune?alpha=0.1_00000000")[1]["alpha"].facts(0)["leaves"] == "5"


@pytest.mark.parametrize(("table", "asks"), [("iris", True), ("titanic", False)])
def test_the_first_cut_is_asked_about_only_in_a_tree_small_enough_to_read(table, asks):
    board = steps_board(lab_of(table), WEAKEST, guess="")
    assert ("action" in json.loads(board)["frames"][0]["panels"].get("tree", {})) == asks
