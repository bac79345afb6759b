"""What is stored opens whole, and what is deleted is gone."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dtlab.room import limits, store
from dtlab.room.live import load
from dtlab.room.opening import left_open, open_room
from dtlab.room.pictures import IssuedPictures
from dtlab.room.store import StoreError, room_store, stored_rooms
from tests.markup import words
from tests.room.classroom import SOURCE, Classroom, totals

PINNED = Path(__file__).with_name("store-v1.sql")


def restore(folder, script):
    folder.mkdir()
    with closing(sqlite3.connect(folder / store.FILE)) as database:
        database.executescript(script)


def test_version_1_opens_with_its_answers_its_pictures_and_its_tree(data_folder):
    restore(data_folder, PINNED.read_text(encoding="utf-8"))
    [entry] = stored_rooms()
    here = Classroom.__new__(Classroom)
    here.room, here.pictures = load(entry.code), IssuedPictures(entry.code)
    assert totals(here.room) == {"Ada": 2, "Bo": 0}
    assert (here.room.pace.stop, here.room.asking["ours"].choices) == (4, "r1")
    assert here.board(here.phone(0))["rows"][0]["panels"][0]["spec"]["nodes"]["question"][
        0
    ].startswith("income")
    here.teacher("show", "where")
    assert "2 answers" in words(here.board(here.projector())["sentence"])
    assert here.board(here.phone(0))["rows"]


def test_a_newer_store_is_refused_and_left_as_it_was(data_folder):
    restore(data_folder, f"PRAGMA user_version = {store.VERSION + 1}; CREATE TABLE later (x);")
    before = (data_folder / store.FILE).read_bytes()
    with pytest.raises(StoreError, match="newer"):
        open_room(SOURCE)
    assert (data_folder / store.FILE).read_bytes() == before


def test_deleting_a_room_leaves_no_name_in_any_file(data_folder):
    gone, kept = Classroom(names=["Zebedee Quill"]), Classroom(names=["Ada"])
    room_store().delete(gone.room.code)
    assert [room.code for room in stored_rooms()] == [kept.room.code]
    assert not any(b"Zebedee" in path.read_bytes() for path in data_folder.iterdir())


def test_only_an_open_room_of_the_same_lesson_is_taken_up_again(data_folder, monkeypatch):
    assert left_open(SOURCE) is None
    assert not data_folder.exists()
    here = Classroom()
    assert left_open(SOURCE).code == here.room.code
    here.teacher("close", 1)
    assert left_open(SOURCE) is None
    monkeypatch.setattr(limits, "MOST_ROOMS", 1)
    with pytest.raises(StoreError):
        open_room(SOURCE)
