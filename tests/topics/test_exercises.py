import json

import pytest

from dtlab.exercises.marking import TITLES, TaskId
from dtlab.exercises.progress_store import ProgressStore
from dtlab.lab.settings import parse
from dtlab.player.events import answering
from dtlab.topics.exercises.actions import act
from dtlab.topics.exercises.page import TOPIC, choices
from dtlab.topics.exercises.task_panels import token


def reading(**query):
    return lambda param: parse(query, [param])[0].get(param.name, param.default)


def test_only_a_bare_link_resumes_the_latest_set():
    store = ProgressStore()
    for seed in (7, 3, 7):
        store.answer(TaskId("gini", seed), str(100 + store.work.n_answers))
    links = [{}, {"question": "entropy"}, {"set": "3"}]
    assert [choices(reading(**link), store.work).seed for link in links] == [7, 0, 3]
    opened = act(store, choices(reading(), store.work), {"action": "open", "value": "route"})
    assert (opened["question"], opened["set"]) == ("route", 7)


def test_an_answer_meant_for_another_question_is_not_recorded():
    store = ProgressStore()
    chosen = choices(reading(), store.work)
    for task in (TaskId("entropy"), chosen.task):
        act(store, chosen, {"action": answering(token(task)), "value": f"{len(task.question)}"})
    assert store.work.attempt(chosen.task).answers == ("4",)
    assert store.work.n_answers == 1


@pytest.mark.parametrize("name", TITLES)
def test_any_exercise_is_a_picture_that_gives_nothing_away(name):
    (picture,) = TOPIC.pictures(None, reading(question=name))
    (panel,) = json.loads(picture.board())["rows"][0]["panels"]
    assert panel["name"] in set(picture.panels) - {"solution"}
    assert picture.facts(0).keys() <= TOPIC.facts.keys()


def test_a_lesson_can_ask_for_the_solution():
    (picture,) = TOPIC.pictures(None, reading(question="gini", show="question,solution"))
    assert picture.facts(0) == {"answer": "0.56"}  # 1 − (9 + 1 + 1) / 25
    assert "0.56" in json.dumps(json.loads(picture.board())["rows"][0]["panels"][1])
