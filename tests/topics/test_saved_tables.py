"""Preparing a visitor's table, and the document in which their browser keeps it."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from dtlab.topics.data import saved_tables
from dtlab.topics.data.preparation import read_cuts, split_marks
from dtlab.topics.data.table_draft import TableDraft
from dtlab.topics.data.user_tables import UserTables
from dtlab.ui.browser_store import pack, unpack
from tests.data.test_workbook import ROWS, workbook
from tests.topics.test_data import NO_CHANGES

SAMPLE = Path(__file__).with_name("saved-tables-v1.json")
SHOPS = b"""shelf;ads;set;sales
bad;3;train;2.5
good;1;train;9.5
medium;4;train;8.0
good;1;test;11.5
bad;5;test;4.5
"""
MORE_SHOPS = b"shelf;ads;set;sales\nmedium;2;new;8.5\nbad;6;new;1.5\n"
ORDER = ("bad", "medium", "good")


def shops():
    work = TableDraft("shops.csv", SHOPS).read().with_cuts((8.0,)).with_classes(("No", "Yes"))
    return work.with_order("shelf", ORDER).with_type("ads", "category")


def full_desk():
    tables = UserTables("draw")
    named = shops().with_test("more.csv", MORE_SHOPS).with_tick("set", False)
    tables.bring("upload", named.with_names(("place", "$file", "set", "High")))
    tables.pasted = "kg,fur,pet\n4,short,cat\n30,long,dog\n5,long,cat\n"
    tables.paste(tables.pasted)
    tables.change("paste", lambda work: work.with_target("fur"))
    tables.edit(tables.open_sheet(load("loans")), NO_CHANGES | {"deleted_rows": [0]})
    tables.click_plane({"action": "plane", "x": 1.5, "y": 2})
    tables.own = tables.works["upload"]
    return tables


def reopened(tables):
    return saved_tables.load(unpack(json.loads(json.dumps(pack(saved_tables.dump(tables)))))[0])


def test_the_pinned_sample_opens_whole():
    tables = saved_tables.load(unpack(json.loads(SAMPLE.read_text("utf-8")))[0])
    own = tables.own.dataset
    assert list(own.features) == ["place", "$file"]
    assert tuple(own.features["place"].cat.categories) == ORDER
    assert own.features["$file"].tolist() == list("3141526")
    assert own.target.tolist() == ["No", "Yes", "No", "Yes", "No", "Yes", "No"]
    assert Lab(own).split.validation.tolist() == [5, 6]
    assert tables.works["paste"].dataset.target.name == "fur"
    assert tables.pasted.startswith("kg,fur")
    assert len(tables.edits["loans (edited)"].frame) == 9
    assert (tables.source, tables.drawing.points) == ("draw", ((1.5, 2, "A"),))


def test_what_is_saved_today_opens_as_it_was():
    before = full_desk()
    after = reopened(before)
    assert after.own is after.works["upload"]
    assert pack(saved_tables.dump(after)) == pack(saved_tables.dump(before))
    assert all(after.works[source].gives(work.dataset) for source, work in before.works.items())


def test_an_open_question_and_another_sheet_s_choices_are_kept():
    tables = UserTables()
    tables.receive("upload", TableDraft("b", workbook(Old=ROWS, New=[["p", "q"], [1, "u"]])))
    tables = reopened(tables)
    tables.settle("upload", 0)
    tables.change("upload", lambda work: work.with_target("x").with_option("sheet", "New"))
    back = reopened(tables).change("upload", lambda work: work.with_option("sheet", "Old"))
    assert back.target.name == "x"


@pytest.mark.parametrize(
    ("change", "message"),
    [({"version": 2}, "newer"), ({"own": {"name": "x"}}, "damaged"), ({"points": 3}, "damaged")],
)
def test_a_document_that_cannot_be_opened_says_why(change, message):
    with pytest.raises(saved_tables.SavedTablesError, match=message):
        saved_tables.load(saved_tables.dump(UserTables()) | change)


@given(st.recursive(st.binary() | st.text() | st.none(), st.lists))
def test_any_document_survives_packing(document):
    assert unpack(pack(document))[0] == document


@pytest.mark.parametrize("text", [None, "", "eJw=", "not base 64"])
def test_a_damaged_file_is_refused(text):
    packed = pack([b"cells"])
    with pytest.raises(ValueError):  # noqa: PT011
        unpack(packed | {"files": dict.fromkeys(packed["files"], text)})


def test_a_column_marks_the_split_and_an_edit_keeps_the_preparation():
    assert split_marks(shops().frame, "sales")[:2] == [("set", "train"), ("set", "test")]
    tables = UserTables()
    dataset = tables.bring("upload", shops().with_split(("set", "train")))
    assert Lab(dataset).split.train.tolist() == [0, 1, 2]
    changes = NO_CHANGES | {"edited_rows": {0: {"3": 20.0}}}
    edited = tables.edit(tables.open_sheet(dataset), changes)
    assert edited.target.tolist() == ["Yes", "Yes", "No", "Yes", "No"]
    assert list(edited.features) == ["shelf", "ads"]
    assert edited.features["shelf"].cat.ordered
    assert Lab(edited).split.validation.tolist() == [3, 4]


def test_a_question_about_the_test_file_is_answered_for_that_file():
    tables = UserTables()
    tables.bring("upload", TableDraft("t.csv", b"x,y\n1,a\n5,b\n").read())
    test = workbook(Notes=[["p", "q"], [1, 2]], Rows=[["x", "y"], [7, "b"]])
    tables.change("upload", lambda work: work.with_test("more.xlsx", test))
    assert tables.stuck["upload"].asks_of_test
    assert tables.settle("upload", 1).features["x"].tolist() == [1, 5, 7]


@pytest.mark.parametrize(
    "change",
    [
        lambda work: work.with_cuts(read_cuts("7,5")),
        lambda work: work.with_cuts(read_cuts("100")),
        lambda work: work.with_classes(("one",)),
        lambda work: work.with_names(("too", "few")),
        lambda work: work.with_test("t.csv", b"a,b\n1,x\n"),
    ],
)
def test_a_bad_choice_is_refused_and_loses_nothing(change):
    tables = UserTables()
    before = tables.bring("upload", shops())
    tables.change("upload", change)
    assert tables.refusal
    assert tables.shown("upload").dataset is before


def test_cuts_are_read_as_typed():
    assert read_cuts(" 8, −2.5;4 4,") == (-2.5, 4, 8)
