"""A guess in a link, and the verdict that each page's question gets."""

import json
import zlib

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.lab.settings import to_text
from dtlab.player.events import Answer
from dtlab.topics.guessing import SKIP, Guess
from dtlab.topics.prune.steps import WEAKEST, steps_board
from dtlab.topics.regression.staircase import staircase_board
from tests.topics.test_prune import lab_of, numbers
from tests.topics.test_topics import opened, reader, said

VOTE = Guess("vote", {"worse": "Worse", "better": "Better"})


def after(guess, value, text=""):
    return to_text(guess.recorded(reader({"guess": text}), value))


def made(guess, text):
    return guess.made(reader({"guess": text}))


def found(board, attribute):
    """Every element's attributes, for the elements that have this one."""
    hits = []
    json.loads(board, object_hook=lambda part: hits.append(part) or part)
    return [part for part in hits if attribute in part]


def results(board):
    return {part["data-result"] for part in found(board, "data-result")}


def offered(board):
    events = (
        {"action": b["data-action"], "value": b["data-value"]} for b in found(board, "data-action")
    )
    return [answer for answer in map(Answer.of, events) if answer]


def test_a_guess_is_marked_only_on_the_question_that_it_answered():
    text = after(VOTE.on("moons", "depth 3"), "better")
    assert made(VOTE.on("moons", "depth 3"), text) == "better"
    assert made(VOTE.on("moons", "depth 4"), text) == SKIP
    assert made(VOTE.on("iris", "depth 3"), text) == ""
    assert made(Guess("other", VOTE.options).on("moons", "depth 3"), text) == ""


def test_two_questions_share_a_link():
    far, first = Guess("far").on("sine"), Guess("first", main=False).on("sine", "depth 3")
    text = after(first, "17", after(far, "-1.5e-07"))
    assert (made(far, text), made(first, text)) == ("-1.5e-07", "17")
    text = after(far, "", text)
    assert (made(far, text), made(first, text)) == ("", "17")
    assert (made(far, "2"), made(first, "2")) == ("2", "")
    assert made(far, "skip") == made(first, "skip") == SKIP


@pytest.mark.parametrize("text", ["banana", "vote:nil", "better_12", "a:b:c"])
def test_a_bad_guess_is_reported(open_page, text):
    page = open_page("/forest", size=30, guess=text)
    assert any("guess=" in each.proto.body for each in page.get("html"))


def test_a_guess_that_a_link_brings_is_tied_to_its_table(open_page):
    kept = open_page("/forest", size=100, guess="better").query_params["guess"]
    kept = kept if isinstance(kept, str) else kept[0]
    assert results(opened(f"forest?size=100&guess={kept}")[1]["growth"].board())
    assert not results(opened(f"forest?dataset=iris&guess={kept}")[1]["growth"].board())


SINE = f"{zlib.crc32(load('sine').key.encode()):08x}"


@pytest.mark.parametrize(
    ("link", "name", "marked"),
    [
        ("impurity?part=guess&guess=A", "compare", True),
        ('build?tree=[1,"loans",["r","age",30]]&guess=level', "build", True),
        ('build?tree=[1,"loans",["r","age",30]]&guess=seen', "build", False),
        (f"regression?guess=1.5_{SINE}", "beyond", True),
        ("limits?guess=few", "rescale", True),
        ("limits?guess=skip", "rescale", False),
        ("forest?size=100&guess=same", "growth", True),
    ],
)
def test_released_guesses_still_open_on_their_results(link, name, marked):
    board = opened(link)[1][name].board()
    assert bool(results(board)) == marked
    assert not [answer for answer in offered(board) if answer.value]


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("overfit?size=100", "overfit"),
        ("prune?method=reduced_error", "pruning"),
        ("regression?", "growth"),
        ("regression?dataset=hitters", "growth"),
        ("predict?view=importance", "importance"),
    ],
)
def test_exactly_one_of_a_questions_buttons_is_right(link, name):
    asking = opened(link)[1][name].board()
    assert not results(asking)
    answers = [answer for answer in offered(asking) if answer.value != SKIP]
    marks = [
        mark
        for answer in answers
        for mark in results(
            opened(f"{link}&guess={answer.question}:{answer.value}")[1][name].board()
        )
    ]
    assert len(marks) == len(answers) > 1
    assert marks.count("right") == 1


def test_the_first_split_that_is_marked_right_is_scikit_learns():
    lab = lab_of("sine", max_depth=1)
    rows, found_at_root = lab.split.train, scene_of(lab).fitted.candidates([0])
    model = DecisionTreeRegressor(max_depth=1)
    model.fit(lab.dataset.features.iloc[rows], lab.dataset.target.iloc[rows])
    for answer in offered(staircase_board(lab, "")):
        same = np.isclose(found_at_root.threshold[int(answer.value)], model.tree_.threshold[0])
        assert results(staircase_board(lab, answer.value)) == {"right" if same else "wrong"}


def test_the_branch_to_cut_first():
    lab = numbers([1.0, 2, 3, 4], [0.0, 1, 10, 13])  # the left pair differ least
    marks = [results(steps_board(lab, WEAKEST, False, str(node))) for node in (0, 1, 2, 3, 99)]
    assert marks == [{"wrong"}, {"right"}, {"wrong"}, set(), set()]


def test_the_leaf_that_a_row_reaches():
    scene = scene_of(Lab(load("iris")))
    (reached,) = scene.arrivals(scene.train[:1]).nodes
    for leaf in scene.tree.leaves:
        path = opened(f"predict?dataset=iris&row={scene.train[0] + 1}&guess={leaf}")[1]["path"]
        assert results(path.board()) == {"right" if leaf == reached else "wrong"}
        assert "picked" not in said(path, 0)
