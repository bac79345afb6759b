import json

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtlab.data import limits
from dtlab.data.catalogue import ENTRIES, load
from dtlab.data.errors import LimitError
from dtlab.data.holdout import resplits
from dtlab.data.prepare import prepare
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of, without_idle_limit
from dtlab.topics.overfit import traced
from dtlab.topics.overfit.board import overfit_board
from dtlab.topics.overfit.page import look_at
from dtlab.topics.overfit.sweep import Sweep, sweep_of
from dtlab.topics.overfit.verdict import FitDiagnosis, best_larger, best_smaller, judge, sentence
from tests.markup import words
from tests.topics.test_topics import opened


def lab_of(name, **settings):
    return Lab(load(name), settings=settings)


@pytest.mark.parametrize(
    ("name", "depth", "verdict"),
    [
        ("moons", 0, FitDiagnosis.TOO_SIMPLE),
        ("moons", 3, FitDiagnosis.ABOUT_RIGHT),
        ("moons", None, FitDiagnosis.MEMORISING),
        ("titanic", None, FitDiagnosis.MEMORISING),
        ("diabetes", 3, FitDiagnosis.ABOUT_RIGHT),
        ("diabetes", None, FitDiagnosis.MEMORISING),
        ("iris", 1, FitDiagnosis.TOO_SIMPLE),
        ("iris", None, FitDiagnosis.ABOUT_RIGHT),
    ],
)
def test_verdicts(name, depth, verdict):
    sweep = sweep_of(lab_of(name, max_depth=depth))
    assert judge(sweep, sweep.here) is verdict


def test_iris_is_said_to_barely_overfit():
    assert "barely overfits" in words(sentence(sweep_of(lab_of("iris", max_depth=None))))


@pytest.mark.parametrize("settings", [{"max_depth": 25, "min_samples_leaf": 11}, {"max_depth": 4}])
def test_the_marked_point_is_what_separate_fits_score(settings):
    lab = lab_of("titanic", **settings)
    sweep, X, y = sweep_of(lab), lab.dataset.features, lab.dataset.target
    for repeat, (train, validation) in enumerate(resplits(lab.dataset, lab.split, sweep.repeats)):
        model = lab.estimator().fit(X.iloc[train], y.iloc[train])
        expected = 1 - model.score(X.iloc[validation], y.iloc[validation])
        assert sweep.validation[sweep.here][repeat] == pytest.approx(expected)
    assert scene_of(lab).error(lab.split.validation) == pytest.approx(
        sweep.validation[sweep.here][0]
    )


def test_fixed_and_broken_rows_match_two_scikit_learn_trees():
    lab = lab_of("moons", max_depth=2)
    X, y, split = lab.dataset.features.to_numpy(), lab.dataset.target.to_numpy(), lab.split
    before, after = (
        DecisionTreeClassifier(max_depth=depth).fit(X[split.train], y[split.train]).predict(X) == y
        for depth in (1, 2)
    )
    change = traced.last_depth(scene_of(lab), split.validation)
    assert len(change.fixed)
    assert (
        change.fixed.tolist()
        == np.intersect1d((after & ~before).nonzero(), split.validation).tolist()
    )
    assert (
        change.broke.tolist()
        == np.intersect1d((before & ~after).nonzero(), split.validation).tolist()
    )


def test_a_table_is_not_said_to_resist_overfitting_when_another_limit_does_it():
    said = overfit_board(lab_of("moons", max_leaf_nodes=5)).decode()
    assert "Under your other limits" in said
    assert "barely overfits" not in said


HELD_OUT = [name for name in ENTRIES if len(lab_of(name).split.validation) > 1]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", HELD_OUT)
def test_verdicts_come_in_order_along_both_sliders_and_point_to_a_better_tree(name, seed):
    sweep = sweep_of(Lab(load(name, seed=seed), seed))
    errors, order = sweep.mean_validation, list(FitDiagnosis)
    ranks = np.zeros(errors.shape, int)
    for here in np.ndindex(errors.shape):
        ranks[here] = rank = order.index(judge(sweep, here))
        if rank != 1:
            better = (best_smaller if rank else best_larger)(sweep, here)
            growth = np.array([better[0] - here[0], here[1] - better[1]])
            assert (growth <= 0).all() if rank else (growth >= 0).all()
            assert errors[better] < errors[here] - sweep.margin
    assert (np.diff(ranks, axis=0) >= 0).all()
    assert (np.diff(ranks, axis=1) <= 0).all()
    assert ranks[sweep.best] == 1
    assert ranks[errors[:, 0].argmin(), 0] != 0  # the curve's best point never asks for more depth


def test_the_curve_is_held_back_until_a_guess():
    def depths_drawn(guess):
        panel = json.loads(overfit_board(lab_of("moons", max_depth=1), guess))["rows"][1]["panels"][
            0
        ]
        return len(panel["spec"]["curves"][-1]["mean"])

    assert (depths_drawn(""), depths_drawn("worse")) == (2, 22)


def test_test_rows_are_open_only_at_the_settings_committed_to():
    def test_panel(depth, *depths_opened):
        looks = ",".join(look_at(lab_of("moons", max_depth=each)) for each in depths_opened)
        picture = opened(f"overfit?max_depth={depth}&opened={looks}")[1]["overfit"]
        text = words(json.loads(picture.board())["rows"][1]["panels"][-1]["spec"]["body"])
        return picture.facts(0)["test_score"] in text, "no longer fair" in text

    assert test_panel(2) == test_panel(2, 5) == (False, False)
    assert test_panel(2, 2) == (True, False)
    assert test_panel(2, 5, 2) == (True, True)


def test_the_curves_stop_where_shared_rows_pass_their_limit(monkeypatch):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(150, 3)), columns=[*"abc"])
    table = table.mask(rng.random(table.shape) < 0.5).assign(y=rng.choice(["u", "v"], 150))
    settings = {"missing": "fractional", "max_depth": 2}
    whole = sweep_of(Lab(prepare(table, name="whole").dataset, settings=settings))
    monkeypatch.setattr(limits, "MAX_SHARED_VALUES", 150_000)
    lab = Lab(prepare(table).dataset, settings=settings)
    sweep = sweep_of(lab)
    assert 2 <= sweep.depths[-1] < 10
    assert sweep.validation == pytest.approx(whole.validation[: len(sweep.depths)])
    drawn = json.loads(overfit_board(lab, guess=""))
    assert f"depth {sweep.depths[-1]}" in words(drawn["sentence"])
    assert "guess" not in [panel["name"] for row in drawn["rows"] for panel in row["panels"]]
    with pytest.raises(LimitError, match=f"depth {sweep.depths[-1]}"):
        sweep_of(lab.but(max_depth=15))


def test_a_wide_gap_is_never_called_barely_overfitting():
    train, validation = np.array([0.5, 0.0]), np.array([0.5, 0.2])
    errors = (each.reshape(2, 1, 1) for each in (train, validation))
    sweep = Sweep([0, None], [1], *errors, (1, 0), "test", False)
    assert judge(sweep, sweep.here) is FitDiagnosis.ABOUT_RIGHT
    assert "barely" not in words(sentence(sweep))


def test_a_depth_that_changes_no_held_out_row_is_not_told_as_two_zeros():
    lab = lab_of("moons", max_depth=None)
    change = traced.last_depth(scene_of(lab), lab.split.validation)
    assert not len(change.fixed) + len(change.broke)
    assert b"fixed 0" not in overfit_board(lab, "skip")


@pytest.mark.parametrize("more", [{}, {"ccp_alpha": 0.02}, {"max_leaf_nodes": 6}])
def test_a_depth_limit_is_dropped_only_where_the_tree_is_the_same_without_it(more):
    labs = [lab_of("moons", max_depth=depth, min_samples_leaf=8, **more) for depth in range(12)]
    for lab in labs:
        rows = lab.dataset.features.iloc[lab.split.train], lab.dataset.target.iloc[lab.split.train]
        grown = lab.estimator().fit(*rows).fitted_.tree
        shared = scene_of(without_idle_limit(lab)).tree
        assert shared.stop[shared.leaves].tolist() == grown.stop[grown.leaves].tolist()
        assert shared.n_rows[shared.leaves].tolist() == grown.n_rows[grown.leaves].tolist()
    assert len(set(map(without_idle_limit, labs))) < len(labs)


def test_without_the_depth_curve_the_rows_speak_of_no_other_depth_or_shuffle():
    lab = lab_of("moons", max_depth=2)
    for by_depth in (True, False):
        panel = json.loads(overfit_board(lab, by_depth=by_depth))["rows"][0]["panels"][2]
        assert ("depth" in words(panel["caption"])) == by_depth
        assert ("shuffle" in words(panel["title"])) == by_depth
        assert bool(panel["spec"]["rings"]) == by_depth
