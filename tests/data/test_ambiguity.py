"""An ambiguous file gets a question that names the cell, and every answer to it works."""

import contextlib

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtlab import DataError
from dtlab.data.errors import AmbiguityError
from dtlab.data.prepare import prepare
from dtlab.data.reading import ReadOptions, read_text

DAY = pd.Timestamp

# The file, the cell to blame, and the first column under each choice.
CASES = {
    "thousands": ('x,y\n5,a\n"1,234",b\n', "A3", [[5, 1234], [5, 1.234]]),
    "points": ("x;y\n1.234;a\n7;b\n", "A2", [[1.234, 7], [1234, 7]]),
    "dates": ("x,y\n01/02/2024,a\n", "A2", [[DAY("2024-02-01")], [DAY("2024-01-02")]]),
    "stray word": ("x,y\n1,a\nten,b\n3,a\n", "A3", [[1, -1, 3], ["1", "ten", "3"]]),
    "infinity": ("x,y\n1,a\ninf,b\n3,a\n", "A3", [[1, -1, 3], ["1", "inf", "3"]]),
    "percent": ("x,y\n5%,a\n0.1,b\n7%,a\n", "A3", [[5, -1, 7], ["5%", "0.1", "7%"]]),
    "totals": ("x,y\na,1\nb,2\nTotal,3\n", "A4", [["a", "b"], ["a", "b", "Total"]]),
    "bare totals": ("x,y\n1,a\n2,b\n4,a\n7,\n", "A5", [[1, 2, 4], [1, 2, 4, 7]]),
    "no header": ("1,a\n2,b\n3,a\n", "A1", [[1, 2, 3], [2, 3]]),
}


def question(text, options=None):
    with pytest.raises(AmbiguityError) as caught:
        read_text(text, options)
    return caught.value


@pytest.mark.parametrize("case", CASES)
def test_each_choice_settles_it(case):
    text, cell, expected = CASES[case]
    error = question(text)
    assert error.cell == cell
    assert cell in str(error)
    frames = [read_text(text, ReadOptions().settle(choice)).frame for choice in error.choices]
    assert [[-1 if pd.isna(v) else v for v in f.iloc[:, 0]] for f in frames] == expected


def test_a_units_row():
    text = "height,mass,kind\ncm,kg,\n170,60,a\n180,80,b\n160,55,a\n"
    drop, as_names, _ = question(text).choices
    assert read_text(text, ReadOptions().settle(drop)).frame["mass"].tolist() == [60, 80, 55]
    assert list(read_text(text, ReadOptions().settle(as_names)).frame)[:2] == ["cm", "kg"]


def test_another_column_settles_the_decimal_mark():
    assert read_text("x;z;y\n1.234;0,5;a\n2;1;b\n").frame["x"].tolist() == [1234, 2]
    assert read_text("x;z;y\n1.234;0.5;a\n2;1;b\n").frame["x"].tolist() == [1.234, 2]


def test_a_clean_file_is_not_questioned():
    table = read_text("x,rating,y\n1.234,good,a\n2.345,average,b\n3.456,average,a\n")
    assert table.frame["x"].tolist() == [1.234, 2.345, 3.456]
    assert table.notes == ()


def test_options_are_checked_and_hashable():
    assert hash(ReadOptions(types={"a": "date"})) == hash(ReadOptions(types=(("a", "date"),)))
    with pytest.raises(DataError, match="point, comma"):
        ReadOptions(decimal="dot")


CELLS = ["", " ", "1", "2.5", "1,234", "a", "b", "NA", "Total", "1/2/24", "2024-13-45", "$3", "(m)"]
CELLS += ['"', "1e999", "25:61", "2024-01-01 25:61", "-", "１２", "٣", "5 kg", "1 2", "0001-01-01"]


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=7), st.integers(0, 5))
def test_any_jumble_gives_a_table_or_a_cause_and_questions_end(rows, pick):
    text, options = "\n".join(map(";".join, rows)), ReadOptions()
    with contextlib.suppress(DataError):
        for _ in range(12):
            try:
                frame = read_text(text, options).frame
            except AmbiguityError as error:
                options = options.settle(error.choices[pick % len(error.choices)])
            else:
                assert frame.columns.is_unique
                assert prepare(frame).dataset.target.notna().all()
                return
        pytest.fail("the questions never end")
