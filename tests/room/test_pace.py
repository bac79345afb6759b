"""Who may answer when, what a phone is told, and what the gradebook then holds."""

import json
import random
from contextlib import suppress

import pytest

from dtlab.lessons.compiled import SHOWN
from dtlab.room import answering, limits, teacher_view
from dtlab.room.answering import RefusalError
from dtlab.room.live import load
from tests.room.classroom import ADDRESS, Classroom, totals

RIGHT = {"gini": "0.375", "why": "Purity", "where": "700"}
WRONG = {"gini": "0.811", "why": "Depth", "where": "550"}


def test_a_phone_that_follows_learns_nothing_until_the_reveal():
    here = Classroom()
    here.answer(0, "gini", "0.811")
    here.answer(0, "gini", "3/8")
    here.answer(1, "gini", "0.811")
    for _ in ("open", "tallied"):
        right, wrong = (json.dumps(here.phone(each)) for each in (0, 1))
        assert right.replace("3/8", "0.811").replace("Ada", "Bo") == wrong
        assert not any(word in right for word in ("0.375", "PRAISE", "EXPLANATION", "LAST STOP"))
        here.teacher("forward")
    right, wrong, silent = (here.phone(each)["standings"]["gini"] for each in range(3))
    assert [each["mark"]["right"] for each in right["tries"] + wrong["tries"]] == [True, False]
    assert silent["settled"]
    assert [entry["right"] for entry in silent["solution"]["key"]["entries"]] == [True]
    assert totals(here.room) == {"Ada": 1, "Bo": 0, "Cy": 0}


def test_a_held_passage_and_the_tree_s_next_step_wait_for_their_time():
    here = Classroom()
    here.teacher("go", 2)
    here.answer(0, "why", "Purity")
    assert "HELD" not in json.dumps(here.phone(0))
    assert "75000" not in json.dumps(board := here.board(here.phone(0)))
    assert board["rows"][0]["panels"][0]["spec"]["nodes"]["question"] == [""]
    here.teacher("forward", times=3)
    assert "HELD" in json.dumps(here.phone(1))
    assert "75000" in json.dumps(here.board(here.phone(1)))


def test_running_free_each_learner_is_marked_at_once_and_opens_only_their_own_passage():
    here = Classroom()
    here.teacher("go", 2)
    here.teacher("lead", 0)
    here.answer(0, "why", "Depth")
    assert here.phone(0)["standings"]["why"]["solution"] is None
    here.answer(0, "why", "Purity")
    with pytest.raises(RefusalError):
        here.answer(1, "why", SHOWN)
    here.answer(2, "why", "Depth")
    here.answer(2, "why", SHOWN)
    here.answer(2, "why", "Purity")
    assert ["HELD" in json.dumps(here.phone(each)) for each in range(3)] == [True, False, True]
    assert totals(here.room) == {"Ada": 1, "Bo": 0, "Cy": 0}


def test_an_answer_counts_after_a_discussion_and_not_after_the_reveal():
    here = Classroom()
    here.answer(0, "gini", "0.811")
    here.teacher("forward")
    with pytest.raises(RefusalError):
        here.answer(1, "gini", "0.375")
    here.teacher("again")
    here.answer(0, "gini", "0.375")
    here.teacher("forward", times=2)
    here.teacher("back", times=2)
    here.answer(1, "gini", "0.375")
    here.answer(0, "gini", "0.1")
    assert totals(here.room) == {"Ada": 1, "Bo": 0, "Cy": 0}


@pytest.mark.parametrize(
    ("question", "text"), [("why", "Purity"), ("gini", "many"), ("gini", SHOWN)]
)
def test_a_later_question_or_an_unreadable_answer_is_refused(question, text):
    with pytest.raises(RefusalError):
        Classroom().answer(0, question, text)


def test_a_name_is_taken_until_the_teacher_lets_its_owner_back_in():
    here = Classroom()
    here.answer(0, "gini", "0.375")
    with pytest.raises(RefusalError):
        here.join("  ada ")
    old = here.room.learners[0].token
    here.teacher("let-back", 0)
    here.join("Ada")
    assert old not in here.room.by_token
    here.teacher("remove", 1)
    assert totals(here.room) == {"Ada": 1, "Cy": 0}


def test_joining_needs_an_id_if_asked_and_an_open_room_with_space(monkeypatch):
    here = Classroom(names=(), asks_id=True)
    here.join("Ada", "1")
    here.join("Ada", "2")
    for name, student_id in (("Bo", ""), ("Bo", "2"), ("", "3")):
        with pytest.raises(RefusalError):
            here.join(name, student_id)
    for command in ("lock", "close"):
        here.teacher(command, 1)
        with pytest.raises(RefusalError):
            here.join("Bo", "3")
        here.teacher(command, 0)
    monkeypatch.setattr(limits, "MOST_LEARNERS", 2)
    with pytest.raises(RefusalError):
        here.join("Bo", "3")


def test_the_teacher_sees_who_is_stuck_and_on_which_mistake():
    here = Classroom()
    here.teacher("lead", 0)
    for text in ("0.811", "0.625"):
        here.answer(0, "gini", text)
    here.answer(1, "gini", "0.375")
    ada, bo, cy = here.room.learners
    assert "entropy for Gini" in teacher_view.trouble(here.room, ada, 1001)[1]
    assert teacher_view.trouble(here.room, cy, 1001) is None
    assert teacher_view.trouble(here.room, cy, 1500)[0]["id"] == "gini"
    assert teacher_view.trouble(here.room, bo, 1500) is None


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_pressed_no_secret_comes_early_and_the_store_replays_it(seed):
    chance, here = random.Random(seed), Classroom()
    room, earned = here.room, set()
    commands = [("forward", "")] * 4 + [("back", ""), ("again", ""), ("lead", 0), ("lead", 1)]
    for _ in range(60):
        learner, question = chance.randrange(3), chance.choice([*RIGHT])
        if chance.random() < 0.35:
            here.teacher(*chance.choice([*commands, ("show", question), ("go", learner + 1)]))
        else:
            here.happen(answering.visit(room, room.learners[learner], chance.randint(1, 3)))
            text = chance.choice([RIGHT, WRONG])[question]
            with suppress(RefusalError):
                here.answer(learner, question, text)
                earned |= {(learner, question)} if text == RIGHT[question] else set()
        sent = json.dumps(here.phone(learner))
        for secret, its in (("EXPLANATION", "gini"), ("HELD", "why")):
            assert secret not in sent or room.asking[its].told or (learner, its) in earned
        assert not any(name in json.dumps(here.projector()) for name in ('"Ada', '"Bo"', '"Cy'))
        teacher_view.teacher_view(room, (), ADDRESS)
    again = load(room.code)
    assert (again.pace, again.asking, again.learners) == (room.pace, room.asking, room.learners)
