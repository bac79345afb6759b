"""Excel workbooks."""

import datetime as dt
import io
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from dtlab import DataError
from dtlab.data.errors import AmbiguityError, LimitError
from dtlab.data.reading import ReadOptions, read_bytes

ROWS = [["x", "y"], [1, "a"], [2, "b"]]


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_cells_keep_their_types():
    rows = [
        ["Members"],
        [],
        [None, "size", "day", "member", "typed"],
        [None, 1.234, dt.date(2024, 2, 1), True, "1,5"],
        [None, "#DIV/0!", dt.datetime.fromisoformat("2024-03-04 05:06"), False, 2.125],
    ]
    table = read_bytes(workbook(Data=rows))
    assert table.frame.fillna({"size": -1}).to_dict("list") == {
        "size": [1.234, -1],
        "day": [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-03-04 05:06")],
        "member": ["TRUE", "FALSE"],
        "typed": [1.5, 2.125],
    }
    assert any("#DIV/0!" in note for note in table.notes)


def test_the_only_table_is_found_among_notes():
    table = read_bytes(workbook(About=[["Read me"], ["Made in May"]], Data=ROWS, Empty=[]))
    assert (table.sheet, table.sheets) == ("Data", ("About", "Data", "Empty"))


def test_two_tables_ask_for_a_sheet():
    data = workbook(Old=ROWS, New=[*ROWS, [9, "c"]])
    with pytest.raises(AmbiguityError) as caught:
        read_bytes(data)
    assert read_bytes(data, ReadOptions().settle(caught.value.choices[1])).frame["x"].max() == 9
    with pytest.raises(DataError, match="Old, New"):
        read_bytes(data, ReadOptions(sheet="Other"))


def test_a_merged_label_belongs_to_each_of_its_rows():
    data = workbook(lambda book: book["Data"].merge_cells("B2:B3"), Data=ROWS)
    assert read_bytes(data).frame["y"].tolist() == ["a", "a"]


def test_a_far_stray_cell_is_refused_before_loading():
    data = workbook(lambda book: book["Data"].cell(20_000, 400, "x"), Data=ROWS)
    with pytest.raises(LimitError, match="stray cell"):
        read_bytes(data)


def test_the_older_format():
    """The file has a title, a date, a truth value, an error and a merged label."""
    data = Path(__file__).with_name("members.xls").read_bytes()
    table = read_bytes(data)
    assert (table.sheet, table.sheets) == ("Data", ("About", "Data"))
    assert table.frame.fillna({"size": -1}).to_dict("list") == {
        "size": [1.234, -1],
        "day": [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-03-04")],
        "member": ["TRUE", "FALSE"],
        "town": ["Zürich", "Zürich"],
    }
    for length in range(8, len(data) - 600, 251):
        with pytest.raises(DataError, match="damaged"):
            read_bytes(data[:length])


def test_hidden_rows_and_columns_are_left_out_with_a_note():
    def hide(book):
        book["Data"].row_dimensions[3].hidden = True
        book["Data"].column_dimensions["B"].hidden = True

    rows = [["x", "key", "y"], [1, 7, "a"], [2, 8, "b"], [3, 9, "b"]]
    data = workbook(hide, About=[["Read me"]], Data=rows)
    table = read_bytes(data)
    assert table.frame.to_dict("list") == {"x": [1, 3], "y": ["a", "b"]}
    assert sum("hidden" in note for note in table.notes) == 2
    assert read_bytes(data, ReadOptions(hidden="keep")).frame.shape == (3, 3)


def test_hidden_rows_and_columns_of_the_older_format():
    table = read_bytes(Path(__file__).with_name("hidden.xls").read_bytes())
    assert table.frame.to_dict("list") == {"x": [1, 3], "y": ["a", "b"]}


def test_durations_of_more_than_a_day_are_hours():
    rows = [["took", "y"], [dt.timedelta(hours=2, minutes=30), "a"], [dt.timedelta(days=5), "b"]]
    assert read_bytes(workbook(Data=rows)).frame["took"].tolist() == [2.5, 120]
