"""Tabs and learners sharing one browser, which is played here by a dict."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.exercises.handin import MOST_ANSWERS, HandInError, LessonProgress, Submission, dump, load
from dtlab.exercises.kinds import question
from dtlab.exercises.marking import Result, TaskId, mark_attempt
from dtlab.exercises.progress_store import ProgressStore

GINI, ENTROPY = TaskId("gini"), TaskId("entropy")


def sync(storage, store, tab=None, switched=""):
    """One round of ui/exercises/storage.js."""
    orders = store.orders()
    if orders["switched"] == switched:
        storage.pop(orders["remove"], None)
        if orders["text"] is not None and storage.get(orders["id"]) == orders["base"]:
            storage[orders["id"]] = orders["text"]
    store.hear({"stored": dict(storage), "tab": tab, "switched": switched})


def opened(storage, tab=None):
    sync(storage, store := ProgressStore(), tab)
    return store


@pytest.fixture
def storage():
    store = opened(storage := {})
    store.rename("First")
    store.answer(GINI, "0.9")
    sync(storage, store)
    return storage


def test_a_reload_resumes_but_a_new_tab_only_offers(storage):
    (first,) = storage
    assert opened(storage, first).work.attempt(GINI).answers == ("0.9",)
    newcomer = opened(storage)
    assert newcomer.work.is_empty
    assert [work.name for work in newcomer.others()] == ["First"]
    newcomer.answer(GINI, "0.8")
    sync(storage, newcomer)
    assert [load(text).attempt(GINI).answers for text in storage.values()] == [("0.9",), ("0.8",)]


@given(st.lists(st.tuples(st.integers(0, 1), st.booleans()), max_size=12))
def test_two_tabs_lose_no_answer_however_they_interleave(moves):
    first = opened(storage := {})
    first.rename("First")
    sync(storage, first)
    tabs = [first, opened(storage, first.work.id)]
    for number, (tab, syncs) in enumerate(moves):
        tabs[tab].answer(GINI, f"-{number}")
        if syncs:
            sync(storage, tabs[tab])
    for tab in (0, 0, 1, 1, 0):
        sync(storage, tabs[tab])
    assert tabs[0].work == tabs[1].work == load(storage[first.work.id])
    assert len(first.work.attempt(GINI).answers) == len(moves)


def test_a_new_name_and_a_removal_reach_the_other_tab(storage):
    one, other = (opened(storage, *storage) for _ in range(2))
    one.rename("Second")
    sync(storage, one)
    sync(storage, other)
    assert other.work.name == "Second"
    one.remove()
    for store in (one, other, other, one):
        sync(storage, store)
    assert not storage
    assert other.work.is_empty


def test_loading_loses_nothing(storage):
    store = opened(storage, *storage)
    older = dump(store.work).encode()
    store.answer(ENTROPY, "9")
    sync(storage, store)
    store.note_download()
    sync(storage, store)
    newer = store.work
    with pytest.raises(HandInError):
        store.load(older[:-9])
    store.load(older)
    assert store.work == newer
    store.load(older.replace(newer.id.encode(), b"f" * 16).replace(b"First", b"Second"))
    sync(storage, store)
    assert (store.work.name, store.others()) == ("Second", [newer])


def test_damaged_or_blocked_storage_leaves_the_work_alone(storage):
    (first,) = storage
    store = opened(storage, first)
    storage[first] = "{"
    for _ in range(2):
        sync(storage, store)
    assert storage[first] == "{"
    assert load(storage[store.work.id]).name == "First"
    store.hear({"stored": None})
    assert (store.can_store, store.work.name) == (False, "First")


def test_full_storage_brings_the_same_orders_every_time(storage):
    store = opened(storage, *storage)
    store.answer(GINI, "0.8")
    orders = store.orders()
    store.hear({"stored": dict(storage), "switched": "", "full": True})
    assert (store.can_store, store.orders()) == (False, orders)


def test_what_a_lesson_wrote_is_kept_and_never_merely_respaced(storage):
    (first,) = storage
    store = opened(storage, first)
    lessons = {"seeds": LessonProgress(2, 2, False, {"q": ("1",)})}
    storage[first] = written = json.dumps(json.loads(dump(replace(store.work, lessons=lessons))))
    for _ in range(2):
        sync(storage, store, first)
    assert storage[first] == written
    store.answer(GINI, "0.8")
    sync(storage, store, first)
    assert load(storage[first]) == store.work
    assert (store.work.lessons, store.work.n_answers) == (lessons, 3)


def test_the_page_follows_a_lesson_that_switched_this_tab(storage):
    (first,) = storage
    store, second = opened(storage, first), Submission(name="Second")
    storage[second.id] = dump(second)
    sync(storage, store, second.id, "a token")
    assert (store.work, len(store.others())) == (second, 1)
    sync(storage, store, None, "another token")
    assert store.work.is_empty


@pytest.mark.parametrize("kind", ["gini", "entropy"])
def test_another_like_this_is_never_the_same(kind):
    store, tasks = ProgressStore(), [TaskId(kind)]
    for _ in range(30):
        store.show_solution(tasks[-1])
        tasks.append(store.another(tasks[-1]))
    answers = [question(*task).answer_text for task in tasks]
    assert all(len(set(answers[at : at + 6])) == 6 for at in range(25))


def test_what_counts_as_a_try():
    store = ProgressStore()
    store.answer(GINI, "about a half")
    assert "Type one number" in store.remark
    store.answer(GINI, "0,56")
    store.answer(GINI, "0.1")
    store.show_solution(GINI)
    assert mark_attempt(GINI, store.work.attempt(GINI)).result is Result.FIRST_TIME

    for number in range(MOST_ANSWERS + 3):
        store.answer(ENTROPY, str(100 + number))
    store.show_solution(ENTROPY)
    assert mark_attempt(ENTROPY, load(dump(store.work)).attempt(ENTROPY)).result is Result.SHOWN
    store.another(ENTROPY)
    assert store.work.latest("entropy", 0).variant > 0
    assert store.work.latest("entropy", 5) == TaskId("entropy", 5, 0)
