"""Each way of showing the class its own thinking, against a count or a fit made here."""

import json

import pytest
from sklearn.tree import DecisionTreeClassifier

from dtlab.data import catalogue
from dtlab.data.holdout import split_rows
from dtlab.lessons import course
from dtlab.lessons.source import from_memory
from dtlab.lessons.tree_game import forest_scores
from dtlab.player.focus import panels_of
from dtlab.room.answering import RefusalError
from dtlab.room.cut_tally import gain_at
from dtlab.room.sealing import expanded
from dtlab.views.numbers import percent
from tests.markup import words
from tests.room.classroom import Classroom, tagged, totals

SIX = [f"Learner {number}" for number in range(6)]


def lesson(picture, block):
    return from_memory("one.md", f"## One\n\n![It]({picture})\n\n::: {block}\n:::\n", {})


def counts(board):
    return [each["attrs"]["data-count"] for each in tagged(board, "data-count")]


HELD = "choice next hold\nWhat next?\n\n- [x] This\n- [ ] That"


def sent(picture):
    """Every board of a held question's picture, as a phone has them."""
    here = Classroom(lesson(picture, HELD), names=["Ada"])
    stored = here.boards(here.phone(0))
    return [expanded(board, stored["parts"]) for board in stored["boards"]]


@pytest.mark.parametrize(
    ("picture", "nodes"),
    [
        ("/grow?dataset=iris&step=0&show=tree,rows&vary=max_depth", 1),
        ("/grow?dataset=iris&step=1&show=tree,ranking&vary=min_samples_leaf", 3),
        ("/regression?dataset=sine&step=0&show=staircase,tree", 1),
        ("/regression?dataset=sine&step=1&show=staircase,tree&vary=max_depth", 3),
        ("/boost?method=xgboost&round=1&step=0&show=tree", 1),
        ("/code?step=0&show=tree,stack", 1),
    ],
)
def test_a_phone_gets_no_node_that_a_held_picture_does_not_show(picture, nodes):
    for board in sent(picture):
        trees = [panel["spec"]["nodes"] for panel in panels_of(board) if "nodes" in panel["spec"]]
        assert {len(tree["id"]) for tree in trees} == {nodes}
        assert sum(bool(asks) for tree in trees for asks in tree.get("question", ())) == nodes // 2


def test_nor_a_later_cut_or_round_and_a_long_stride_keeps_its_frame():
    (board,) = sent("/prune?step=2&show=tree")
    assert len(panels_of(board)[0]["spec"]["cut_order"]) == board["frames"][2]["state"]["cuts"]
    for step in (10, 40):
        (board,) = sent(f"/boost?method=gradient&step={step}&show=errors")
        lines = panels_of(board)[0]["spec"]["figure"]["data"]
        assert {max(line["x"]) for line in lines} == {step}
    (board,) = sent("/code?step=2&by=call&show=stack")
    stops = next(each["frames"] for each in board["strides"] if each["name"] == "call")
    assert stops[2] == len(board["frames"]) - 1 > 2


def test_numbers_are_counted_by_value_then_by_mistake_and_before_and_after():
    here = Classroom(names=SIX)
    for learner, text in enumerate(["3/8", "0.375", "0.38", "0.811", "0.81", "9"]):
        here.answer(learner, "gini", text)
    assert here.projector()["content"]["passages"][0]["picture"] is None
    here.teacher("forward")
    assert counts(board := here.board(here.projector())) == [2, 1, 1, 1, 1]
    assert "entropy" not in json.dumps(board)
    here.teacher("again")
    for learner, text in enumerate(["0.375"] * 5 + ["0.625"]):
        here.answer(learner, "gini", text)
    here.teacher("forward", times=2)
    lines = [words(each) for each in tagged(here.board(here.projector()), "data-count")]
    assert lines[0].endswith("before3after5")
    assert any(line.endswith("entropy for Ginibefore2after0") for line in lines)


def test_a_revealed_tally_has_one_bar_for_all_the_rest():
    slips = "".join(f"\n- [ ] {n} -- No. -- slip {n}" for n in range(2, 9))
    here = Classroom(lesson("/grow", f"number q\nHow many?\n\n- [x] 1{slips}"), names="abcdefghijk")
    for learner, text in enumerate("12345678899"):
        here.answer(learner, "q", text)
    here.teacher("forward", times=2)
    assert counts(here.board(here.projector())) == [1, 2, 1, 1, 1, 1, 4]


def test_one_of_several_right_answers_is_not_told_as_the_only_one():
    """On the loans, income and the credit score tie."""
    here = Classroom(lesson("/grow?step=0&show=table", "column first\nWhich?"))
    here.teacher("forward")
    assert words(here.phone(0)["standings"]["first"]["solution"]["label"]) == "income, among others"


def test_cuts_stand_on_the_true_gain_curve():
    here, loans = Classroom(), catalogue.load("loans")
    here.teacher("go", 3)
    for learner, text in enumerate(["700", "650", "9000"]):
        here.answer(learner, "where", text)
    here.teacher("forward")
    assert "gain" not in json.dumps(board := here.board(here.projector()))
    assert [each["attrs"]["data-cuts"] for each in tagged(board, "data-cuts")] == [3]

    def gini(labels):
        return len(labels) / 10 * (1 - sum(labels.value_counts(normalize=True) ** 2))

    for cut in range(480, 800, 5):
        left = loans.features["credit_score"] <= cut
        gain = gini(loans.target) - gini(loans.target[left]) - gini(loans.target[~left])
        assert gain_at(here.room.lesson.stored["cuts"]["where"], cut) == pytest.approx(gain)


def test_settings_get_their_validation_score_and_only_then_their_test_score():
    picture = "/overfit?dataset=breast_cancer&show=tree&vary=max_depth,min_samples_leaf"
    here = Classroom(lesson(picture, "setting tune fact=depth\nChoose.\n\n- [x] 2"))
    for learner in range(3):
        here.answer(learner, "tune", f"max_depth={1 + learner // 2}&min_samples_leaf=20")
    table = catalogue.load("breast_cancer")
    split, X, y = split_rows(table), table.features, table.target
    stump = DecisionTreeClassifier(max_depth=1, min_samples_leaf=20, random_state=0)
    stump.fit(X.iloc[split.train], y.iloc[split.train])
    scores = [percent(stump.score(X.iloc[r], y.iloc[r])) for r in (split.validation, split.test)]
    for shown in (scores[:1], scores):
        here.teacher("forward")
        assert counts(board := here.board(here.projector())) == [2, 1]
        assert words(next(tagged(board, "data-count"))) == "2" + "".join(shown)


def test_the_class_s_tree_follows_the_vote_and_back_undoes_a_split():
    here = Classroom(lesson("/grow?dataset=titanic", "tree ours splits=2\nGrow it."))
    for learner, choices in enumerate(["r1", "r2", "r1"]):
        here.answer(learner, "ours", choices)
    here.answer(0, "ours", "r2")
    assert not list(tagged(here.board(here.projector()), "data-votes"))
    here.teacher("forward")
    votes = tagged(here.board(here.projector()), "data-votes")
    assert [each["attrs"]["data-votes"] for each in votes] == [0, 1, 2, 0]
    here.teacher("forward")
    with pytest.raises(RefusalError):
        here.answer(0, "ours", "r1")
    here.answer(0, "ours", "r23")
    here.teacher("forward", times=2)
    assert here.room.asking["ours"].choices == "r23"
    assert [p["name"] for p in here.board(here.phone(1))["rows"][0]["panels"]] == ["tree", "rival"]
    here.teacher("back")
    assert here.room.asking["ours"].choices == "r2"


def test_each_learner_has_a_sample_and_only_finished_trees_vote():
    here = Classroom(lesson("/grow?dataset=wine", "forest all\nGrow yours."))
    assert here.board(here.phone(0))["rows"] != here.board(here.phone(1))["rows"]
    for learner, choices in enumerate(["r01", "r22", "r1"]):
        here.answer(learner, "all", choices)
    scores = forest_scores(here.room.lesson.games["all"], ((0, "r01"), (1, "r22")))
    here.teacher("forward")
    assert "vote" not in words(here.board(here.projector())["sentence"])
    here.teacher("forward")
    for view in (here.projector(), here.phone(0), here.phone(2)):
        said = words(here.board(view)["sentence"])
        assert "2 trees" in said
        assert percent(1 - scores.together, 1) in said


@pytest.mark.parametrize("slug", course.built_in().sources)
def test_every_built_in_lesson_can_be_clicked_through_with_a_learner_answering(slug):
    here = Classroom(course.built_in().sources[slug], names=["Ada"])
    room = here.room
    while room.pace.stop <= len(room.lesson.stops):
        if (question := room.current) and not room.asking[question["id"]].phase:
            answer, asking = question["solution"]["answer"], room.asking[question["id"]]
            votes = question["kind"] == "tree"
            here.answer(0, question["id"], answer[: len(asking.choices) + 1] if votes else answer)
        if (view := here.projector())["tallied"]:
            assert here.board(view)["rows"]
        here.teacher("forward")
    assert totals(room) == {"Ada": len(room.lesson.review)}
