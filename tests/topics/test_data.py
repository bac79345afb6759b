"""Your data, without a browser."""

import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from sklearn.dummy import DummyClassifier

from dtlab.data.catalogue import ENTRIES, load
from dtlab.data.reading import read_bytes
from dtlab.lab.lab import Lab
from dtlab.topics.data import boards, drawing
from dtlab.topics.data.editing import sheet_of
from dtlab.topics.data.example import UNTIDY_CELLS
from dtlab.topics.data.table_draft import TableDraft, csv_file, unread_text
from dtlab.topics.data.user_tables import UserTables
from tests.data.test_workbook import ROWS, workbook
from tests.markup import words

PETS = "id,kg,fur,pet\n1,4,short,cat\n2,30,long,dog\n3,5,long,cat\n4,22,short,dog\n5,9,long,\n"
NO_CHANGES = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


def from_text(name, text):
    return unread_text(name, text).read()


def desk_with(text):
    desk = UserTables()
    desk.bring("paste", from_text("t", text))
    return desk


def sentence(board):
    return words(json.loads(board)["sentence"])


def test_the_example_asks_two_questions_and_can_be_downloaded():
    desk = desk_with(UNTIDY_CELLS)
    assert desk.settle("paste", 0) is None
    assert "01/06/2024" in str(desk.stuck["paste"].error)
    dataset = desk.settle("paste", 0)
    assert dataset.features["day"].tolist() == list(pd.date_range("2024-06-01", periods=10))
    assert dataset.features["temperature"][0] == 17.5
    assert set(dataset.features["sky"]) == {"cloud", "rain", "sun"}
    assert not desk.stuck
    frame = desk.works["paste"].frame
    assert_frame_equal(read_bytes(csv_file(frame)).frame, frame)


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", b"only\n1\n2\n", b"PK\x03\x04"])
def test_a_failed_file_leaves_the_table(data):
    desk = desk_with(PETS)
    before = desk.works["paste"]
    assert desk.bring("paste", TableDraft("bad", data).read()) is None
    assert desk.works["paste"] is before
    assert desk.stuck["paste"].error


def test_choosing_columns():
    desk = desk_with(PETS)

    def click(action, column):
        return desk.click_column("paste", {"action": action, "value": column})

    assert list(desk.works["paste"].dataset.features) == ["kg", "fur"]
    assert list(click("use", "id").features) == ["id", "kg", "fur"]
    assert list(click("leave", "id").features) == ["kg", "fur"]
    assert click("category", "kg").features["kg"].tolist() == ["4", "30", "5", "22"]
    before = desk.works["paste"]
    assert click("number", "fur") is None
    assert "no numbers" in desk.refusal
    assert click("use", "nothing") is click("nothing", "kg") is None
    assert desk.works["paste"] is before
    assert not desk.stuck


def test_a_table_whose_last_column_is_no_target_waits_for_one():
    desk = desk_with("x,y,note\n" + "".join(f"{n},{n * 1.5},w{n}\n" for n in range(120)))
    assert "120 classes" in str(desk.shown("paste").error)
    assert b"120 kinds" in boards.preview_board(desk.shown("paste"), None)
    dataset = desk.change("paste", lambda work: work.with_target("y"))
    assert (dataset.task, list(dataset.features), desk.stuck) == ("regression", ["x"], {})


def test_each_sheet_keeps_its_own_choices():
    desk = UserTables()
    desk.bring(
        "upload", TableDraft("b", workbook(Old=ROWS, New=[["p", "q"], [1, "u"], [2, "v"]])).read()
    )
    assert desk.settle("upload", 0).target.name == "y"
    desk.change("upload", lambda work: work.with_type("x", "text"))
    assert desk.change("upload", lambda work: work.with_option("sheet", "New")).target.name == "q"
    desk.change("upload", lambda work: work.with_target("p"))
    desk.change("upload", lambda work: work.with_option("sheet", "Old"))
    assert desk.works["upload"].table.types["x"] == "text"
    assert desk.change("upload", lambda work: work.with_option("sheet", "New")).target.name == "p"


@pytest.mark.parametrize("name", ENTRIES)
def test_editing_changes_no_other_cell(name):
    before = load(name)
    after = sheet_of(before).edited(NO_CHANGES).dataset
    assert_frame_equal(after.features, before.features, check_dtype=False, check_exact=True)
    assert (after.target.tolist(), after.task) == (before.target.tolist(), before.task)


def test_edits_additions_and_deletions():
    work = from_text("t", PETS)
    changes = {
        "edited_rows": {0: {"1": 1.234}, 4: {"3": "Dog"}},
        "added_rows": [{}, {"2": "=1+1", "3": "cat"}],
        "deleted_rows": [1],
    }
    dataset = sheet_of(work.dataset, work).edited(changes).dataset
    assert dataset.features["kg"].fillna(-1).tolist() == [1.234, 5, 22, 9, -1]
    assert dataset.features["fur"].iloc[-1] == "=1+1"
    assert dataset.target.tolist() == ["cat", "cat", "dog", "dog", "cat"]


def test_dates_survive_an_edit():
    work = from_text("t", "day,y\n2024-01-02,a\n,b\n2024-03-04 05:06,b\n")
    after = sheet_of(work.dataset, work).edited(NO_CHANGES)
    assert_frame_equal(after.frame, work.frame)


PLACE = st.floats(-1, 11) | st.sampled_from([None, "3", float("nan")])
EVENTS = st.fixed_dictionaries(
    {
        "action": st.sampled_from(["plane", "plane", "plane", "label", "brush", "undo", "clear"]),
        "value": st.sampled_from([*drawing.CLASSES, *drawing.BRUSHES, "other"]),
        "x": PLACE,
        "y": PLACE,
    }
)


@given(st.lists(EVENTS, max_size=30))
def test_points_stay_on_the_plane_and_can_be_undone(events):
    drawn = drawing.Drawing()
    for event in events:
        before, drawn = drawn, drawn.after(event)
        if event["action"] != "undo" and drawn.points != before.points:
            assert drawn.after({"action": "undo"}).points == before.points
    assert all(0 <= x <= 10 and 0 <= y <= 10 and c in "ABCD" for x, y, c in drawn.points)


def test_every_drawn_point_trains_the_tree():
    points = tuple(drawing.Point(n / 4, 1, "B" if n < 30 else "D") for n in range(40))
    board = boards.draw_board(drawing.Drawing(points), Lab(drawing.work_of(points).dataset))
    assert sentence(board) == (
        "A tree of 2 leaves gets 100% of the 40 training rows right; with no questions it would "
        "get 75%. Other pages hold out 16 of them."
    )


def test_the_preview_scores_validation_rows():
    iris = load("iris")
    work = TableDraft("iris.csv", csv_file(iris.features.join(iris.target))).read()
    lab = Lab(work.dataset)
    X, y, split = iris.features, iris.target, lab.split
    tree, blind = (
        model.fit(X.iloc[split.train], y.iloc[split.train]).score(
            X.iloc[split.validation], y.iloc[split.validation]
        )
        for model in (lab.estimator(), DummyClassifier())
    )
    assert "90 to train, 30 to validate, 30 to test" in sentence(boards.preview_board(work, lab))
    assert sentence(boards.preview_board(work, lab)).endswith(
        f"{tree:.0%} of the 30 validation rows right; with no questions it would get {blind:.0%}."
    )


@pytest.mark.parametrize("source", ["upload", "paste", "edit", "draw"])
def test_the_page_opens(open_page, source):
    assert open_page("/data", source=source).button_group("dt-source").value == source


def in_use(text):
    desk = UserTables()
    desk.paste(text)
    desk.own = desk.works["paste"]
    return desk


def test_only_changes_to_the_table_in_use_apply_at_once():
    desk = in_use(PETS)
    desk.click_column("paste", {"action": "leave", "value": "fur"})
    assert list(desk.own.dataset.features) == ["kg"]
    desk.paste("a,b,c\n1,5,u\n3,2,v\n")
    desk.click_column("paste", {"action": "leave", "value": "a"})
    assert list(desk.works["paste"].dataset.features) == ["b"]
    assert list(desk.own.dataset.features) == ["kg"]


def test_a_corrected_paste_keeps_the_choices_and_stays_in_use():
    desk = in_use(PETS)
    desk.change("paste", lambda work: work.with_target("fur").with_type("kg", "category"))
    assert desk.paste(PETS + "6,1,long,cat,too,many\n") is None
    desk.paste(PETS.replace("30", "31"))
    assert desk.own.dataset.target.name == "fur"
    assert desk.own.dataset.features["kg"].tolist() == ["4", "31", "5", "22", "9"]
    desk.paste(PETS.replace("kg", "weight"))
    assert (desk.own.dataset.target.name, desk.own.table.types["weight"]) == ("fur", "number")


def test_ticks_do_not_change_with_the_target():
    work = from_text("t", PETS).with_tick("id", True).with_tick("kg", False)
    assert work.with_target("fur").features_shown == ("id", "pet")
    for column in ("id", "kg", "fur"):
        assert work.with_target(column).with_target("pet").features_shown == ("id", "fur")


def test_a_cleared_drawing_is_no_longer_in_use():
    desk = UserTables()
    desk.click_plane({"action": "plane", "x": 1, "y": 2})
    desk.own = desk.works["draw"]
    desk.click_plane({"action": "plane", "x": 3, "y": 2})
    assert len(desk.own.frame) == 2
    desk.click_plane({"action": "clear"})
    assert desk.own is None


def test_edits_to_one_table_never_replace_edits_to_another():
    desk = UserTables()

    def without_first(dataset, rows):
        changes = NO_CHANGES | {"deleted_rows": list(range(rows))}
        return desk.edit(desk.open_sheet(dataset), changes)

    first = without_first(load("loans"), 1)
    without_first(load("iris"), 2)
    without_first(load("loans"), 3)
    without_first(first, 4)
    sizes = {name: len(work.frame) for name, work in desk.edits.items()}
    assert sizes == {"loans (edited)": 5, "iris (edited)": 148, "loans (edited 2)": 7}
