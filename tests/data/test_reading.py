"""A file as people save it reads as the clean one does."""

import io
import unicodedata

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import dtlab
from dtlab.data import catalogue
from dtlab.data.errors import AmbiguityError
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
)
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
        ["01234", "90210"],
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


def read_as(text, encoding):
    """Read it unaided or, if asked about the alphabet, with the choice that fits."""
    data = text.encode(encoding)
    try:
        return read_bytes(data).frame
    except AmbiguityError as error:
        (right,) = (choice for choice in error.choices if data.decode(choice.value) == text)
        return read_bytes(data, ReadOptions().settle(right)).frame


@pytest.mark.parametrize("rows", [2, 500])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("price £", "£", "vol m³", "½ size", "crème", "año", "¥")),
        *((name, "cp1250") for name in ("Łuk", "mały", "počet")),
    ],
)
def test_a_lone_letter_is_never_misread(name, encoding, rows):
    text = f"{name},sold\n" + "".join(f"{n},yes\n" for n in range(rows))
    assert read_as(text, encoding).columns[0] == name


def test_a_doubtful_alphabet_is_a_question_that_shows_both_readings():
    with pytest.raises(AmbiguityError, match="line 1 could hold") as caught:
        read_bytes("price £,y\n1,a\n2,b\n".encode("cp1252"))
    assert {choice.label for choice in caught.value.choices} == {
        "price £,y (Western European)",
        "price Ł,y (Central European)",
    }


@pytest.mark.parametrize("row", ["£{},no", "tea,£{}", '"£{}",no', "tea;£{}", "tea\t£{}"])
@pytest.mark.parametrize("repeats", [1, 70])
def test_pounds_in_a_western_code_page_are_numbers(row, repeats):
    prices = [3, 15, 900] * repeats
    header = row.replace("£{}", "price").replace("no", "sold").replace("tea", "item")
    text = "\r\n".join([header, *map(row.format, prices)])
    assert read_as(text, "cp1252")["price"].tolist() == prices


@pytest.mark.parametrize(
    ("encoding", "towns"),
    [("cp1250", ["Łódź", "Kraków", "Gdańsk"]), ("cp1251", ["Москва", "Казань", "Самара"])],
)
def test_other_code_pages(encoding, towns):
    text = "town;n\n" + "".join(f"{town};{n}\n" for n, town in enumerate(towns))
    assert read_as(text, encoding)["town"].tolist() == towns
