"""The experiments' numbers and sentences, against answers worked out another way."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtcore.tree.stop_reasons import Stop
from dtlab.data.catalogue import load
from dtlab.data.dataset import Dataset
from dtlab.lab.lab import Lab, resolve
from dtlab.topics.limits import drop, greedy, missing_values, rotate, useless
from dtlab.topics.limits.page import EXPERIMENTS, experiment_board, outcome
from dtlab.topics.sample import ExperimentSample
from dtlab.topics.topic import UnsuitableError
from tests.markup import words


def lab_for(name, **query):
    return resolve({k: str(v) for k, v in query.items()}, EXPERIMENTS[name].defaults).lab


def run(name, **query):
    control = EXPERIMENTS[name].control
    return outcome(lab_for(name, **query), name, str(query.get(control.name, control.default)))


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_result_waits_for_a_guess(name):
    experiment, found = EXPERIMENTS[name], run(name)
    arguments = lab_for(name), name, experiment.control.default
    assert words(found.finding) != words(json.loads(experiment_board(*arguments, ""))["sentence"])
    for guess, label in experiment.guesses.items():
        said = words(json.loads(experiment_board(*arguments, guess))["sentence"])
        verdict = f"“{label}” is right" if guess == found.truth else f"You said “{label}”"
        assert said == verdict + words(found.finding)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_no_experiment_reads_a_test_row(name):
    lab = lab_for(name, dataset="penguins")
    spoilt = lab.dataset.features.copy()
    spoilt.loc[lab.split.test, ["flipper_length_mm", "bill_length_mm"]] = 1e6
    other = lab.but(dataset=replace(lab.dataset, key="spoilt", features=spoilt))
    setting = EXPERIMENTS[name].control.default
    assert experiment_board(lab, name, setting, "skip") == experiment_board(
        other, name, setting, "skip"
    )


def test_a_large_table_is_sampled_and_keeps_its_rare_class():
    target = pd.Series(["rare"] + ["common"] * 9999, name="y")
    table = Dataset("big", "big", pd.DataFrame({"x": range(10_000)}), target, "classification")
    sample = ExperimentSample.of(Lab(table))
    assert set(sample.target[sample.train]) == {"rare", "common"}
    assert "2,000 of 6,000 training rows" in sample.sampled


@pytest.mark.parametrize("dataset", ["iris", "titanic", "hitters", "moons"])
@pytest.mark.parametrize("change", ["thousand", "log", "cube"])
def test_a_change_that_keeps_the_order_changes_no_training_answer(dataset, change):
    found = run("rescale", dataset=dataset, change=change, max_depth=5, seed=3)
    assert found.truth == "none"
    assert "every cut parts the same rows" in words(found.finding)


def test_dropped_rows_give_the_roots_that_scikit_learn_finds():
    sample = ExperimentSample.of(lab_for("drop"))
    features, target = sample.rows(sample.train)
    reference = DecisionTreeClassifier(max_depth=1, random_state=0)
    usual = reference.fit(features, target).tree_.feature[0]
    kept = [drop.kept_rows(107, 5, 0, repeat) > 0 for repeat in range(8)]
    assert {int(rows.sum()) for rows in kept} == {102}
    moved = sum(reference.fit(features[k], target[k]).tree_.feature[0] != usual for k in kept)
    assert moved
    assert f"{moved} of them at the very first question" in words(run("drop").finding)


def test_turning_keeps_distances_and_makes_a_staircase():
    points = load("diagonal").features
    before, after = (rotate.turned(points, degrees).to_numpy() for degrees in (0, 35))
    assert np.hypot(*(after - after[0]).T) == pytest.approx(
        np.hypot(*(before - before[0]).T), abs=0.003
    )
    _, start, leaves = rotate.sweep(lab_for("rotate"))
    assert (start, leaves[0], leaves[90]) == (-45, 2, 2)
    assert leaves[45] > 10
    assert f"from 2 leaves to {leaves[45]}." in words(run("rotate").finding)


@pytest.mark.parametrize(
    "query",
    [
        {"dataset": "hitters", "min_samples_leaf": 0.05},
        {"dataset": "titanic", "preset": "c45", "class_weight": "balanced", "max_depth": 4},
        {"dataset": "wine", "max_features": 1, "max_leaf_nodes": 7, "ccp_alpha": 0.01},
    ],
)
def test_each_bar_of_the_turns_counts_the_tree_that_a_click_on_it_shows(query):
    sample, start, leaves = rotate.sweep(lab_for("rotate", **query))
    for turn, count in leaves.items():
        alone = sample.with_features(rotate.turned(sample.features, start + turn)).grow()
        assert len(alone.tree.leaves) == count


def test_the_best_trees_lowest_leaves_stop_at_the_depth_limit():
    tree = greedy.searched(lab_for("greedy", dataset="wine", max_depth=2))[1].tree
    lowest = tree.leaves[tree.depth[tree.leaves] == 2]
    assert {Stop(stop) for stop in tree.stop[lowest]} == {Stop.PURE, Stop.MAX_DEPTH}


@pytest.mark.parametrize("seed", range(3))
def test_the_best_tree_is_the_one_that_brute_force_finds(seed):
    query = {"dataset": "moons", "size": 30, "noise": 0.6, "seed": seed}
    table = lab_for("greedy", **query).dataset
    y, x = (table.target == "upper").to_numpy(), table.features.to_numpy()
    cuts = [x[:, column] <= x[row, column] for row, column in product(range(30), range(2))]

    def right(rows):
        return max(sum(max(y[s].sum(), (~y[s]).sum()) for s in (rows & c, rows & ~c)) for c in cuts)

    best = max(right(cut) + right(~cut) for cut in cuts)
    assert f"gets {best} of 30 training rows right" in words(run("greedy", **query).finding)


def test_limits_on_the_greedy_tree_do_not_rig_the_contest():
    assert run("greedy", dataset="iris", max_leaf_nodes=2, ccp_alpha=0.4).truth == "same"
    assert greedy.EXPERIMENT.guesses[run("greedy").truth] == "Far better"


def test_the_best_tree_on_training_rows_may_lose_on_validation():
    assert "greedy does better" in words(run("greedy", dataset="wine").finding)
    assert "greedy does better" not in words(run("greedy").finding)


def test_an_id_on_the_weather_table_has_the_published_gain_and_ratio():
    sample = ExperimentSample.of(lab_for("useless", dataset="weather"))
    sample = sample.with_features(sample.features.assign(ID=useless.made_up("id", 14, 0)))
    gain, ratio, impurity, permutation = useless.measures(sample, sample.grow())
    assert gain.values[[0, -1]] == pytest.approx([0.246750, 0.940286], abs=1e-6)
    assert ratio.values[[0, -1]] == pytest.approx([0.156428, 0.246966], abs=1e-6)
    assert impurity.values.tolist() == [0, 0, 0, 0, 1]
    assert permutation.values is None


def panel_titles(found):
    return [words(panel.title) for panel in found.rows[0].panels]


def test_noise_is_important_and_useless_on_titanic():
    found = run("useless")
    assert found.truth == "top"
    assert panel_titles(found)[3].endswith("8 of 8")
    impurity = words(found.rows[0].panels[2].spec["body"])
    assert f"noise{found.facts['importance']}" in impurity


def test_a_table_of_numbers_gets_no_empty_panel_for_gain_ratio():
    panels = run("useless", dataset="auto_mpg").rows[0].panels
    assert [panel.name for panel in panels] == ["gain", "impurity", "permutation"]


def test_a_column_that_gain_ratio_bars_gets_no_rank_and_takes_none_from_the_others():
    barred = useless.Measure("ratio", "", "", np.array([0.2, 0.1, 0.3]), struck=[2])
    assert not any(map(str.isdigit, useless._rank(barred, barred.values)))
    beside_one = useless.Measure("ratio", "", "", np.array([0.5, 0.1, 0.3]), struck=[0])
    assert "1 of 2" in useless._rank(beside_one, beside_one.values)


def test_gaps_that_tell_the_class_favour_the_learned_side():
    sample, column, _ = missing_values.with_missing(lab_for("gaps"), "telling")
    lost = sample.features.iloc[:, column].isna().groupby(sample.target).mean()
    assert lost.to_dict() == pytest.approx({"survived": 0.7, "died": 0.05}, abs=0.06)
    assert run("gaps").truth == "learn"


def test_shared_gaps_are_cut_up_like_the_known_rows():
    sample, _, _ = missing_values.with_missing(lab_for("gaps"), "telling")
    sex = sample.features["sex"][sample.train]
    women = (sex == "female").sum()
    share = sex.isna().sum() * women / sex.count()
    assert f"{women} known + {share:.1f} missing" in words(
        run("gaps").rows[0].panels[1].spec["body"]
    )


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("rescale", {"dataset": "weather"}),
        ("rotate", {"dataset": "sine"}),
        ("gaps", {"dataset": "iris", "gaps": "own"}),
    ],
)
def test_an_unsuitable_table_gets_an_offer_that_works(name, query):
    with pytest.raises(UnsuitableError) as refused:
        run(name, **query)
    assert run(name, **query | {"dataset": refused.value.offer}).rows


def test_the_things_to_try_do_what_they_say():
    def tried(name):
        return [run(name, **values) for _, values in EXPERIMENTS[name].tries]

    assert [found.truth == "none" for found in tried("rescale")] == [True, False]
    assert [found.truth == "none" for found in tried("drop")] == [False, True]
    assert [found.truth == "same" for found in tried("greedy")] == [False, True]
    assert tried("rotate")[0].truth != "same"
    ring = rotate.sweep(lab_for("rotate", dataset="circles"))[2]
    assert min(ring.values()) > 8
    firsts = [["ranks 1 " in title for title in panel_titles(f)[:2]] for f in tried("useless")]
    assert firsts == [[True, False], [True, True]]
    assert "age has missing values" in words(tried("gaps")[1].finding)


@pytest.mark.parametrize("dataset", ["wine", "titanic", "penguins"])
@pytest.mark.parametrize("depth", [2, 4, "none"])
def test_every_tree_that_is_said_to_change_is_marked(dataset, depth):
    found = run("drop", dataset=dataset, max_depth=depth)
    marked = ["differs" in json.dumps(panel.spec) for row in found.rows for panel in row.panels]
    assert str(sum(marked)) == found.facts["changed_trees"]


def test_a_ring_is_not_said_to_have_a_good_angle():
    assert "No angle" in words(run("rotate", dataset="circles").finding)
    assert "No angle" not in words(run("rotate").finding)


@pytest.mark.parametrize("turn", rotate.TURNS[:-1])
def test_the_class_called_above_stays_above_as_the_rows_turn(turn):
    sample, start, _ = rotate.sweep(lab_for("rotate"))
    heights = rotate.turned(sample.features, start + turn)["up"].groupby(sample.target.to_numpy())
    assert heights.mean()["above"] > heights.mean()["below"]
