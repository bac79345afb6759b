"""A file as people save it reads as the clean one does."""

import io
import unicodedata

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import dtlab
from dtlab.data import catalogue
from dtlab.data.reading import ReadOptions, read_bytes, read_text

CLEAN = """\
town,joined,height,income,plan
Zürich,2024-01-15,1.72,52000,básico
Málaga,2024-02-03,1.65,,plus
Zürich,2024-03-21,,61000.5,plus
Besançon,2023-11-30,-1.8,1200,básico
Málaga,2024-05-06,1.58,1250000,None
"""
EXPECTED = pd.read_csv(
    io.StringIO(CLEAN), keep_default_na=False, na_values=[""], parse_dates=["joined"]
).astype({"joined": "datetime64[us]"})
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
HEADER, *ROWS = CLEAN.splitlines()

SAVED_AS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("52000", "52.000").replace("1250000", "1.250.000"),
    "thousands spaces": GERMAN.replace("61000", "61\u00a0000"),
    "thousands commas": CLEAN.replace("52000", '"52,000"').replace("61000.5", '"61,000.5"'),
    "currency": CLEAN.replace("52000", "$52000").replace("1200", "$1200"),
    "accountant's minus": CLEAN.replace("-1.8", "(1.8)"),
    "typographic minus": CLEAN.replace("-1.8", "−1.8"),
    "sep line": "sep=;\n" + GERMAN,
    "title": "Members, 2024\n\n" + CLEAN,
    "title as Excel pads it": "Members;;;;\n;;;;\n" + GERMAN,
    "footer": CLEAN + "\nSource: the club\n",
    "empty rows": CLEAN.replace("plus\n", "plus\n\n,,,,\n  \n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "header repeated": "\n".join([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "spaces": CLEAN.replace(",", " , "),
    "letter case": CLEAN.replace("61000.5,plus", "61000.5,PLUS"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "gap spellings": CLEAN.replace("1.65,,", "1.65,N/A,").replace("21,,", "21,?,"),
    "error cells": CLEAN.replace("1.65,,", "1.65,#DIV/0!,").replace("21,,", "21,#N/A,"),
    "a row of dashes": "\n".join([HEADER, "-,-,-,-,-", *ROWS]),
    "a NUL after a text": CLEAN.replace("None", "None\0"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
}


def column(*cells, **options):
    text = "x\ty\n" + "".join(f"{cell}\tyes\n" for cell in cells)
    return read_text(text, ReadOptions(**options)).frame["x"].tolist()


@pytest.mark.parametrize("form", SAVED_AS)
def test_ordinary_forms(form):
    assert_frame_equal(read_bytes(SAVED_AS[form].encode()).frame, EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(encoding, tmp_path):
    (tmp_path / "t.csv").write_bytes(GERMAN.replace("\n", "\r\n").encode(encoding))
    assert_frame_equal(dtlab.read_table(tmp_path / "t.csv"), EXPECTED)


def test_an_accent_far_into_the_file():
    data = ("town,n\n" + "Bern,1\n" * 40_000 + "Zürich,2\n").encode("cp1252")
    assert read_bytes(data).frame["town"].iloc[-1] == "Zürich"


@pytest.mark.parametrize("name", [n for n, e in catalogue.ENTRIES.items() if not e.generated])
def test_a_bundled_file_uploads_as_the_bundled_table(name):
    dataset = catalogue.load(name)
    frame = dtlab.read_table(catalogue.FOLDER / f"{name}.csv")
    assert_frame_equal(frame[dataset.features.columns], dataset.features, check_dtype=False)
    assert frame.attrs["notes"] == ()


@pytest.mark.parametrize(
    "forms",
    [
        ("31/01/2024", "01/02/2024"),
        ("1/31/2024", "2/1/2024"),
        ("31.01.24", "01.02.24"),
        ("2024/01/31", "2024/2/1"),
        ("31 Jan 2024", "1-FEB-24"),
        ("January 31, 2024", "Feb 1st 2024"),
        ("2024-01-31T01:00:00+01:00", "2024-02-01T00:00:00Z"),
        ("1/31/2024 12:00 AM", "2/1/2024 0:00"),
    ],
)
def test_dates(forms):
    assert column(*forms) == [pd.Timestamp("2024-01-31"), pd.Timestamp("2024-02-01")]


def test_dates_saved_as_numbers():
    day = [pd.Timestamp("2024-01-31")]
    assert column("45322", types={"x": "date"}) == day
    assert read_text("order date,y\n20240131,a\n").frame["order date"].tolist() == day
    assert column("45322") == [45322]


def test_afternoon():
    assert column("13/1/2024 2:30 pm") == [pd.Timestamp("2024-01-13 14:30")]


@pytest.mark.parametrize(
    "labels",
    [
        ["None", "Some", "Full"],
        ["$", "$$$", "$$"],
        ["0-10", "10-30", ">60"],
        ["<=50K", ">50K"],
        ["NA", "EU", "AS"],
        ["+", "-"],
        ["1.2.10", "1.3.11"],
        ["AA", "Aa", "aa"],
        ["TRUE", "FALSE"],
    ],
)
def test_labels_stay_as_typed(labels):
    assert column(*labels) == labels


def test_numbers_keep_every_digit():
    values = np.random.default_rng(0).normal(size=200) * 10.0 ** np.arange(-100, 100)
    assert column(*map(repr, values.tolist())) == values.tolist()


def test_units_come_off():
    assert column("12%", "7.5 %") == [12, 7.5]
    assert column("1.200,50 €", "3 €") == [1200.5, 3]


def test_types_can_be_overridden():
    assert column("1", "2", types={"X": "category"}) == ["1", "2"]
    assert column("AA", "Aa", "?", types={"x": "text"}) == ["AA", "Aa", "?"]
    with pytest.raises(dtlab.DataError, match="no numbers: cell A2"):
        column("a", "b", types={"x": "number"})


def test_blank_and_repeated_names():
    frame = read_text(",a,A,A (2),y\n1,2,3,4,u\n5,6,7,8,v\n").frame
    assert list(frame) == ["column A", "a", "A (3)", "A (2)", "y"]


def test_export_details_above_a_narrow_table():
    text = "Exported by,Ann\nRegion,North\n\nage,pay,ok\n30,10,y\n40,20,n\n50,30,y\n"
    assert read_text(text).frame.to_dict("list") == {
        "age": [30, 40, 50],
        "pay": [10, 20, 30],
        "ok": ["y", "n", "y"],
    }


def test_every_change_is_reported():
    text = "Survey\na,b,,c\n1,Yes,,x\n\n?,yes,,y\n3,yes,,x\n4,no\n"
    notes = " ".join(read_text(text).notes)
    for part in ('"Survey"', "1 empty row", "1 empty column", '"?"', '"Yes" into "yes"', "row 7"):
        assert part in notes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b",,\n,,\n", "empty"),
        (b"a,b\n", "no rows"),
        (b"a,b,c\n1,2,x\n1,5,2,y\n3,4,z\n5,6,z\n", "Row 3 has 4 cells"),
        (b'a,b\n1,"x\n2,y\n3,z\n', "Line 2 has a quotation mark"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_broken_files(data, cause):
    with pytest.raises(dtlab.DataError, match=cause):
        read_bytes(data)


def test_a_path_that_is_no_file(tmp_path):
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(dtlab.DataError, match="Cannot read"):
            dtlab.read_table(path)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "âge;métier;décision\n31;élève;refusé\n45;ingénieur;accepté\n"),
        ("cp1250", "miasto;wynik\nŁódź;zły\nKraków;słaby\nGdańsk;świetny\n"),
        ("cp1251", "город;ответ\nМосква;да\nКазань;нет\nСамара;да\n"),
        ("gb18030", "色泽;根蒂;好瓜\n青绿;蜷缩;是\n乌黑;稍蜷;否\n浅白;硬挺;否\n"),
    ],
)
def test_a_code_page_is_read_with_no_question_and_named(encoding, text):
    table = read_bytes(text.encode(encoding))
    assert_frame_equal(table.frame, read_text(text).frame)
    assert encoding in table.notes[0]


def test_the_encoding_option_overrides_the_guess():
    data = "price,sold\n£3,no\n£15,yes\n".encode("cp1252")
    assert read_bytes(data, ReadOptions(encoding="cp1252")).frame["price"].tolist() == [3, 15]
