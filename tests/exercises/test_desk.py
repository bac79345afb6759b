"""Tabs and learners sharing one browser, which is played here by a dict."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.exercises.handin import MOST_ANSWERS, HandInError, dump, load
from dtlab.exercises.marking import Result, TaskId, mark_attempt
from dtlab.exercises.progress_store import ProgressStore

GINI, ENTROPY = TaskId("gini"), TaskId("entropy")


def sync(storage, desk, tab=None):
    """One round of ui/exercises/storage.js."""
    orders = desk.orders()
    if orders["heard"]:
        storage.pop(orders["remove"], None)
        if orders["text"] is not None and storage.get(orders["id"]) == orders["base"]:
            storage[orders["id"]] = orders["text"]
    desk.hear({"stored": dict(storage), "tab": tab})


def opened(storage, tab=None):
    sync(storage, desk := ProgressStore(), tab)
    return desk


@pytest.fixture
def storage():
    desk = opened(storage := {})
    desk.rename("First")
    desk.answer(GINI, "0.9")
    sync(storage, desk)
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
    for desk in (one, other, other, one):
        sync(storage, desk)
    assert not storage
    assert other.work.is_empty


def test_loading_loses_nothing(storage):
    desk = opened(storage, *storage)
    older = dump(desk.work).encode()
    desk.answer(ENTROPY, "9")
    sync(storage, desk)
    newer = desk.work
    with pytest.raises(HandInError):
        desk.load(older[:-9])
    desk.load(older)
    assert desk.work == newer
    desk.load(older.replace(newer.id.encode(), b"f" * 16).replace(b"First", b"Second"))
    sync(storage, desk)
    assert (desk.work.name, desk.others()) == ("Second", [newer])


def test_damaged_or_blocked_storage_leaves_the_work_alone(storage):
    (first,) = storage
    desk = opened(storage, first)
    storage[first] = "{"
    for _ in range(2):
        sync(storage, desk)
    assert storage[first] == "{"
    assert load(storage[desk.work.id]).name == "First"
    desk.hear({"stored": None})
    assert (desk.can_store, desk.work.name) == (False, "First")


def test_what_counts_as_a_try():
    desk = ProgressStore()
    desk.answer(GINI, "about a half")
    assert "Type one number" in desk.remark
    desk.answer(GINI, "0,56")
    desk.answer(GINI, "0.1")
    desk.show_solution(GINI)
    assert mark_attempt(GINI, desk.work.attempt(GINI)).result is Result.FIRST_TIME

    for number in range(MOST_ANSWERS + 3):
        desk.answer(ENTROPY, str(100 + number))
    desk.show_solution(ENTROPY)
    assert mark_attempt(ENTROPY, load(dump(desk.work)).attempt(ENTROPY)).result is Result.SHOWN
    desk.another(ENTROPY)
    assert desk.work.latest("entropy", 0) == TaskId("entropy", 0, 1)
    assert desk.work.latest("entropy", 5) == TaskId("entropy", 5, 0)
