import io
import random

import pandas as pd
import pytest

from dtlab.data.errors import DataError
from dtlab.exercises.roster import RosterEntry, find, name_words, read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (311),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"López, Ana",41,007123,alopez,Monday,9.00,90.00
"O'Neil, Bo",42,008456,boneil,Friday,,
"Student, Test",99,,0f3a9c,Monday,,
"""
MOODLE = """"First name","Last name","ID number",Institution,Department,"Email address",Quiz
Ana,López,007123,,,ana@school.example,-
Bo,O'Neil,008456,,,bo@school.example,7.00
"""
ROSTERS = {
    "canvas": CANVAS.encode("utf-8-sig"),
    "canvas with two names": b"LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\n"
    b"Lopez,Ana,41,007123,alopez,A\nO'Neil,Bo,42,008456,boneil,A\n",
    "moodle": MOODLE.encode(),
    "moodle through excel": MOODLE.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "moodle in german": "Vorname,Nachname,ID-Nummer\nAna,López,007123\nBo,O'Neil,008456".encode(),
    "a title above": b"Class 9B\n\nName\tStudent ID\nLopez, Ana\t007123\nO'Neil, Bo\t008456\n",
    "unicode text": "name\tid\r\nAna López\t007123\r\nBo O’Neil\t008456\r\n".encode("utf-16"),
    "no header": b"Ana Lopez, 007123\nBo O'Neil, 008456\n",
    "ids first": b"007123 Ana Lopez\n008456 Bo O'Neil",
    "numbered": b"1. Lopez, Ana (007123)\n2. Bo O'Neil - 008456\n",
    "a header with a space": b"Name ID\nAna Lopez 007123\nBo O'Neil 008456\n",
}


@pytest.mark.parametrize("form", ROSTERS)
def test_each_form_of_roster_lists_the_same_class(form):
    found = [(each.words, each.student_id) for each in read_roster(ROSTERS[form])]
    assert found == [({"ana", "lopez"}, "007123"), ({"bo", "oneil"}, "008456")]


def test_a_workbook():
    pytest.importorskip("openpyxl")
    book = io.BytesIO()
    pd.DataFrame({"Full name": ["Ana Lopez"], "Student no.": [7123]}).to_excel(book, index=False)
    assert read_roster(book.getvalue()) == [RosterEntry("Ana Lopez", "7123")]


@pytest.mark.parametrize("text", ["Ana Lopez\nBo\n", "Name\nAna Lopez\nBo\n", "Lopez, Ana\nBo"])
def test_bare_names(text):
    assert [each.words for each in read_roster(text.encode())] == [{"ana", "lopez"}, {"bo"}]


def test_canvas_keeps_its_own_number_apart():
    assert read_roster(CANVAS.encode())[0] == RosterEntry(
        "López, Ana", "007123", "alopez", "", "41", "Monday"
    )


@pytest.mark.parametrize("content", [b"", b"Name,ID\n", b"a\n" * 6000, b"x" * 5_000_001])
def test_what_is_no_roster_is_refused(content):
    with pytest.raises(DataError):
        read_roster(content)


def test_who_is_who():
    ana, bo, sam, other_sam = roster = [
        RosterEntry("López, Ana María", "007123", email="ana@school.example"),
        RosterEntry("Bo Li", "s-8456", canvas_id="42"),
        RosterEntry("Sam Ray", "1"),
        RosterEntry("Sam Ray", "2"),
    ]
    sure = {
        ("", "7123"): ana,
        ("ana lopez", ""): ana,
        ("A. López", "ANA@school.example"): ana,
        ("007123", ""): ana,
        ("Bo", "S 8456"): bo,
        ("Sam Ray", "1"): sam,
        ("Sam Ray", "02"): other_sam,
    }
    for typed, entry in sure.items():
        assert find(roster, *typed) == (entry, "")
    doubtful = {
        ("Bo Li", "9999"): bo,
        ("Zed", "7123"): ana,
        ("Bo Li", "7123"): None,
        ("Sam Ray", ""): None,
        ("Ana", ""): None,
        ("", "42"): None,
        ("", ""): None,
    }
    for typed, entry in doubtful.items():
        match = find(roster, *typed)
        assert match.entry == entry
        assert match.doubt


def test_a_name_is_the_same_in_any_order_and_case():
    dice = random.Random(0)
    for _ in range(50):
        words = dice.sample(["Zoë", "van", "Ångström", "李", "O'Hara", "Ιωάννης", "अनु"], 3)
        assert name_words(" ".join(words)) == name_words(", ".join(words[::-1]).upper())
