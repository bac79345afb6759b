"""A tree that predicts a number is judged by its mean squared error, on every page."""

import json
import re

import numpy as np
import pytest
from sklearn.metrics import mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from dtlab.data.catalogue import load
from dtlab.data.prepare import prepare
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.lessons import game_boards
from dtlab.lessons.tree_game import TreeGame, forest_scores, played_greedily
from dtlab.topics.build.contest import winner
from dtlab.topics.data.boards import edit_board
from dtlab.topics.limits import greedy, useless
from dtlab.topics.overfit import charts
from dtlab.topics.overfit.sweep import sweep_of
from dtlab.topics.overfit.verdict import judge
from dtlab.views.numbers import error_tick, squared_error_text
from tests.markup import words
from tests.topics.test_topics import opened


def in_units(name, factor, shift=0.0, **settings):
    dataset = load(name)
    table = dataset.features.assign(target=dataset.target * factor + shift)
    prepared = prepare(table, name=f"{name} {factor} {shift}", target="target", task="regression")
    return Lab(prepared.dataset, settings=settings)


@pytest.mark.parametrize(
    ("error", "text", "tick"),
    [
        (0, "0", "0"),
        (3.2e-9, "3.20e−9", "3.2e−9"),
        (0.00025, "0.000250", "0.00025"),
        (0.2, "0.200", "0.2"),
        (10, "10.0", "10"),
        (4000.4, "4000", "4000"),
        (20_000, "20,000", "20,000"),
        (999_999.9, "1,000,000", "1,000,000"),
        (5e10, "5.00e10", "5e10"),
    ],
)
def test_an_error_is_readable_at_any_scale(error, text, tick):
    assert (squared_error_text(error), error_tick(error)) == (text, tick)


@pytest.mark.parametrize(
    ("link", "fact", "part"),
    [
        ("grow?", "training_score", "train"),
        ("overfit?", "training_score", "train"),
        ("overfit?", "test_score", "test"),
        ("predict?view=mistakes&", "score", "validation"),
        ("limits?experiment=greedy&guess=skip&", "greedy_score", "train"),
    ],
)
def test_facts_are_scikit_learn_s_mean_squared_error(link, fact, part):
    lab = Lab(load("sine"))
    X, y, rows = lab.dataset.features, lab.dataset.target, getattr(lab.split, part)
    model = DecisionTreeRegressor(max_depth=2).fit(X.iloc[lab.split.train], y.iloc[lab.split.train])
    expected = mean_squared_error(y.iloc[rows], model.predict(X.iloc[rows]))
    (picture,) = opened(f"{link}dataset=sine&max_depth=2")[1].values()
    assert float(picture.facts(0)[fact]) == pytest.approx(expected, rel=5e-3)
    assert "mistakes" in link or not re.search(
        "R²|RMSE", json.dumps(json.loads(picture.board()), ensure_ascii=False)
    )


@pytest.mark.parametrize(("factor", "shift"), [(1e-7, 0), (1e6, 0), (3, 1000)])
def test_verdicts_do_not_depend_on_the_target_s_units(factor, shift):
    plain, scaled = in_units("sine", 1), in_units("sine", factor, shift)
    usual, other = sweep_of(plain), sweep_of(scaled)
    settings = list(np.ndindex(usual.mean_validation.shape))
    assert other.mean_validation == pytest.approx(
        usual.mean_validation * factor**2, abs=0, rel=1e-6
    )
    assert other.best == usual.best
    assert [judge(other, each) for each in settings] == [judge(usual, each) for each in settings]
    assert len({judge(usual, each) for each in settings}) == 3
    assert greedy.run(scaled, "2").truth == greedy.run(plain, "2").truth
    ranks = [useless.run(lab, "noise").facts["permutation_rank"] for lab in (plain, scaled)]
    assert ranks[0] == ranks[1]
    curve = charts.along_depth(other, whole=True).spec["curves"][1]["mean"]
    assert curve == pytest.approx(other.mean_validation[:, 0], rel=1e-2, abs=0)


def test_the_map_s_star_is_on_its_lowest_error_and_fullest_shade():
    sweep = sweep_of(Lab(load("hitters")))
    shades = charts.of_both(sweep).spec["shades"].reshape(sweep.mean_validation.shape)
    assert sweep.mean_validation[sweep.best] == sweep.mean_validation.min()
    assert (shades[sweep.best], shades[0, 0]) == (1, 0)


def test_a_perfect_fit_has_no_error_left_over_from_rounding():
    dataset = load("sine")
    table = dataset.features.assign(y=np.where(dataset.features["x"] > 3, 0.1, 0.7))
    lab = Lab(prepare(table, task="regression").dataset, settings={"max_depth": None})
    assert scene_of(lab).error(lab.split.train) == 0
    assert sweep_of(lab).mean_train[-1, 0] == 0


def test_your_data_sets_the_error_against_that_of_the_mean():
    lab = Lab(load("diabetes"))
    said = words(json.loads(edit_board(lab, None))["sentence"])
    own, blind = map(float, re.findall(r"\b\d{4}\b", said))
    assert own < blind == round(lab.dataset.target.var(ddof=0))


def test_the_lower_error_wins_a_contest():
    assert [winner(mine, 2e-14) for mine in (1e-14, 2e-14, 3e-14)] == ["mine", "level", "greedy"]
    game = TreeGame("forest", Lab(load("hitters")), 2)
    trees = tuple((sample, played_greedily(game, sample).choices) for sample in range(5))
    errors = forest_scores(game, trees)
    assert errors.together < np.mean(errors.alone)
    beaten = sum(errors.together < each for each in errors.alone)
    said = words(json.loads(game_boards.the_vote(errors))["sentence"])
    assert f"beats {'all' if beaten == 5 else beaten} of" in said
