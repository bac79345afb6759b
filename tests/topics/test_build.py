import json
import re

import numpy as np
import pytest

from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from dtlab.lab.presets import PRESETS
from dtlab.topics.build import contest, gains, review, strip
from dtlab.topics.build.actions import act
from dtlab.topics.build.board import build_board
from dtlab.topics.build.manual_tree import View, manual_tree
from dtlab.topics.build.moves import Move, decode, encode
from tests.markup import words

LOANS = Lab(load("loans"))


def reviewed(lab, *moves):
    return review.Review(manual_tree(lab, moves).spot(None))


def said(lab, *moves):
    return words(review.sentence(reviewed(lab, *moves)))


def gini(y):
    return 1 - (y.value_counts(normalize=True) ** 2).sum()


def test_every_stop_on_loans_is_ranked_as_brute_force_ranks_it():
    X, y = LOANS.dataset.features, LOANS.dataset.target

    def gain(left):
        return gini(y) - left.mean() * gini(y[left]) - (~left).mean() * gini(y[~left])

    every = np.array([gain(X[c] <= v) for c in X for v in sorted(set(X[c]))[:-1]])
    assert len(every) == 27
    for index, column in enumerate(X.columns[:3]):
        drawn = strip.strip(manual_tree(LOANS, ()).spot(None), index)
        for stop in [*drawn["intervals"]["middle"], 0, -1]:
            cut = float(drawn["stops"]["value"][stop])
            left = X[column] <= cut
            counts = drawn["intervals"]["sides"][drawn["stops"]["interval"][stop]][0][1]
            assert counts == [(y[left] == name).sum() for name in ("approved", "rejected")]
            text = said(LOANS, Move((), column, cut))
            assert text.startswith(f"Rank {1 + (every > gain(left) + 1e-9).sum()} of 27")
            shown = [float(number) for number in re.findall(r"0\.\d{3,}", text)]
            assert shown[0] == pytest.approx(gain(left), abs=5e-4)
            if len(shown) > 1:  # its gain, the best gain, and what was given up
                assert shown[1:] == pytest.approx([0.32, 0.32 - shown[0]])


def test_ties_and_the_gain_given_up():
    assert "You gave up 0.140" in said(LOANS, Move((), "has_job", ("no",)))
    assert "splits these rows the same way" in said(LOANS, Move((), "income", 70000.0))
    tie = "ties with the algorithm's choice, income ≤ 75000"
    assert tie in said(LOANS, Move((), "credit_score", 700.0))
    assert "Ruled out" in said(LOANS.but(min_samples_leaf=3), Move((), "age", 21.0))


def test_the_median_is_set_against_the_best_midpoint():
    caption = words(gains.panel(reviewed(LOANS, Move((), "age", 50.0))).caption)
    assert "0.309, between the neighbours 25 and 35, where the algorithm tries 30" in caption
    assert "The median, 37.5, gains only 0.080" in caption
    assert "happens to" in words(gains.panel(reviewed(LOANS, Move((), "income", 6e4))).caption)
    iris = reviewed(Lab(load("iris")), Move((), "petal length (cm)", 4.0))
    assert "gains only" in words(gains.panel(iris).caption)


@pytest.mark.parametrize("table", ["loans", "titanic", "hitters"])
def test_nothing_sent_before_a_commit_holds_a_score(table):
    drawn = json.loads(build_board(Lab(load(table)), (), View()))
    names = [panel["name"] for row in drawn["rows"] for panel in row["panels"]]
    assert names == ["tree", "chooser", "rows", "contest"]
    assert not re.search(r"\bgain\b", json.dumps(drawn))


@pytest.mark.parametrize("missing", ["learn", "majority", "fractional"])
@pytest.mark.parametrize(
    ("table", "weight", "moves"),
    [
        ("titanic", "balanced", [Move((), "age", 30.0), Move((1,), "age", 45.0)]),
        ("vote", None, [Move((), "physician-fee-freeze", ("y",))]),
        ("auto_mpg", None, [Move((), "horsepower", 100.0)]),
    ],
)
def test_the_working_adds_up_to_the_engines_gain(table, weight, moves, missing):
    lab = Lab(load(table), settings={"missing": missing, "class_weight": weight})
    made = reviewed(lab, *moves)
    assert made.spot.place == moves[-1].place
    values = review.worked_out(made)
    after = sum(float(b["weight"]) * float(b["impurity"]) for b in values["branches"])
    drop = float(values["before"]) * float(values["parted"]) - after
    assert drop / float(values["total"]) == pytest.approx(made.gain, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("preset", PRESETS)
def test_finishing_from_the_root_draws_with_the_greedy_tree(preset):
    lab = Lab(load("penguins"), settings=PRESETS[preset].values)
    moves, _ = act(lab, (), View(), "finish", "")
    shown = words(contest.panel(lab, manual_tree(lab, moves), "level").spec["body"])
    X, y, split = lab.dataset.features, lab.dataset.target, lab.split
    model = lab.estimator().fit(X.iloc[split.train], y.iloc[split.train])
    held_out = model.score(X.iloc[split.validation], y.iloc[split.validation])
    assert shown.count(f"{held_out:.1%}") >= 2
    assert "Good guess" in shown


def test_a_poor_first_step_beats_greedy_search_on_xor():
    lab = Lab(load("xor"), settings={"max_depth": 2})
    work = manual_tree(lab, (Move((), "x", 0.0), Move(())))
    assert "%" not in words(contest.panel(lab, work, "").spec["body"])
    shown = words(contest.panel(lab, work, "greedy").spec["body"])
    assert "Yours4100.0%100.0%" in shown
    assert "Wrong guess" in shown
    assert "held-out" not in shown
    assert "greedy search can miss the best tree" in shown


def test_rules_carry_over_to_a_table_that_has_their_columns():
    rules = (Move((), "credit_score", 650.0), Move((1,), "income", 75000.0))
    assert contest.carried(LOANS, rules) == rules
    assert contest.carried(LOANS, (Move((), "has_job", ("no",)),)) == ()


def test_hints_undo_and_clicks_that_are_not_possible():
    _, view = act(LOANS, (), View(), "hint", "")
    assert view.feature == "income"
    assert "75000" not in words(json.loads(build_board(LOANS, (), view))["sentence"])
    _, view = act(LOANS, (), view, "hint", "")
    assert "income ≤ 75000" in words(json.loads(build_board(LOANS, (), view))["sentence"])
    for value in ("nan", "inf", "1e9", "each", "categories", "missing", "x"):
        assert act(LOANS, (), view, "commit", value) == ((), view)
    assert act(LOANS, (), view, "select", "7") == ((), view)
    moves, view = act(LOANS, (), view, "commit", "75000")
    assert moves == (Move((), "income", 75000.0),)
    assert act(LOANS, moves, view, "commit", "5") == (moves, view)
    assert act(LOANS, moves, view, "undo", "")[0] == ()


def test_a_click_on_a_picture_since_replaced_changes_nothing():
    about_age = json.loads(build_board(LOANS, (), View()))["rows"][0]["panels"][1]["spec"]["about"]
    assert act(LOANS, (), View(), f"commit {about_age}", "30")[0] == (Move((), "age", 30.0),)
    for feature, verb, value in (("income", "commit", "30000"), ("has_job", "toggle", "0")):
        view = View(feature=feature)
        assert act(LOANS, (), view, f"{verb} {about_age}", value) == ((), view)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("60000", 60000),
        (" 61234,5", 61234.5),
        ("20000", 20000),
        ("150000", "at least 20000, and less than 150000"),
        ("sixty", "needs a number"),
        ("60,000", "could be 60000 or 60"),
    ],
)
def test_a_typed_threshold_is_used_exactly_or_refused_with_a_reason(typed, answer):
    moves, view = act(LOANS, (), View(feature="income"), "commit-typed", typed)
    if isinstance(answer, str):
        assert not moves
        assert answer in build_board(LOANS, (), view).decode()
    else:
        assert moves == (Move((), "income", answer),)
        assert f"income ≤ {answer} " in words(
            json.loads(build_board(LOANS, moves, view))["sentence"]
        )


def test_a_version_1_link_always_opens():
    text = (
        '[1,"titanic",["r","sex",["female"]],["r.1","age",9.5],["r.0","embarked","each"],'
        '["r.0.0","age","missing"],["r.1"]]'
    )
    table, moves = decode(text)
    assert encode(table, moves) == text
    work = manual_tree(Lab(load(table)), moves)
    assert work.moves == moves
    assert [len(work.scene.tree.children(node)) for node in range(4)] == [2, 3, 2, 2]


@pytest.mark.parametrize(
    "text",
    ["", "7", '[2,"loans"]', '[1,"loans",["x"]]', '[1,"loans",["r","age",NaN]]', "[" * 5000,
     '[1,"loans",["r","age",30],["r","age",40]]', '[1,"loans",["r","age",[1]]]'],
    ids=range(8),
)  # fmt: skip
def test_a_bad_link_is_refused(text):
    with pytest.raises(ValueError, match=r".*"):
        decode(text)


def test_an_outdated_link_keeps_the_moves_that_fit(open_page):
    moves = (Move((), "age", 30.0), Move((1,), "salary", 5.0), Move(()))
    assert manual_tree(LOANS, moves).moves == moves[:1]
    for tree, notice in [
        (encode("loans", moves), "Move 2 of your 3 does not fit"),
        (encode("iris", moves), "a tree that this page built on this table"),
    ]:
        page = open_page("/build", tree=tree)
        assert any(notice in shown.proto.body for shown in page.get("html"))


def test_a_rank_counts_only_the_questions_that_are_ranked():
    lab = LOANS.but(criterion="gain_ratio")
    made = reviewed(lab, Move((), "income", 75000.0))
    listed = review.ranking(made).spec["body"]
    assert len(listed) == 3
    assert words(review.sentence(made)).startswith("Rank 2 of 3")
