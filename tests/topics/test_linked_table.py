"""A table inside a link. STORED stands for links already handed out: never change it."""

import pandas as pd
import pytest

from dtlab.data import catalogue
from dtlab.lessons.course import of_lessons
from dtlab.lessons.draft import LessonDraft
from dtlab.lessons.links import Link
from dtlab.publish import site
from dtlab.topics.data.linked_table import opened, packed
from dtlab.topics.data.table_draft import TableDraft

STORED = (
    "eNptUUFugzAQ_Eq1l14AgaGqhNQfJKccgYMLbmUFbGQ7qLTqg_qOfqzjJVWqJge8O4NnvJr9oEU5r62hukjIyElRTb"
    "10_u77ixLq_QLc0mCt8y0lLXn9rrgZ5Mq1tz5wc1Tz1szSoWlNS4LxgU-RiyrNi7QsAPOsALWqzTM4qc2mqJjY_VEI"
    "iBjyYex_xfbG_vdKodL8Ee390_XV6mocmJeAInu4PY64NU60KbP8Ms0iRz3IgBSjCrGFdVae6oaCegsRbwV3FIo5Tc"
    "_KXWguHcK242kyrOO88SumzcI1LgNJo8ScUWLKURWke1UBWzrzQfpj3OEovdcvuue5wFs3YNMwb86uDR1A7_HtqOvg"
    "5OdRRyN2_vwBiW-d-w"
)
CSV = (
    "name,doors,size,day,cost,set,kept\n"
    "Ann,2,S,31/01/2024,0.1,train,yes\nBo,4,L,01/02/2024,,train,no\nCy,2,M,,1e-7,train,=no\n"
    "Di,4,S,03/02/2024,2.5,train,yes\nEd,2,L,04/02/2024,3,test,no\n"
)


def prepared():
    table = TableDraft("cars é", CSV.encode()).read().with_type("doors", "category")
    return table.with_order("size", ("S", "M", "L")).with_split(("set", "train")).dataset


@pytest.mark.parametrize("is_stored", [True, False])
def test_it_opens_with_its_types_target_and_split_and_no_other_column(is_stored):
    table = opened(STORED if is_stored else packed(prepared())).table
    features, again = table.dataset.features, table.dataset
    assert b"Ann" not in table.data
    assert list(features.columns) == ["doors", "size", "day", "cost"]
    assert list(features["doors"]) == ["2", "4", "2", "4", "2"]
    assert list(features["size"].sort_values().unique()) == ["S", "M", "L"]
    assert (features["day"][1], features["cost"][2]) == (pd.Timestamp(2024, 2, 1), 1e-7)
    assert features.isna().sum().sum() == 2
    assert list(again.target) == ["yes", "no", "=no", "yes", "no"]
    assert (again.name, list(again.parts)) == ("cars é", ["train"] * 4 + ["validation"])


@pytest.mark.parametrize(
    ("name", "fits"), [("weather", 1), ("loans", 1), ("iris", 1), ("titanic", 0)]
)
def test_only_a_small_table_fits(name, fits):
    assert bool(packed(catalogue.load(name))) == fits


@pytest.mark.parametrize("text", ["", "x", "é", STORED[:-9], STORED * 30], ids=len)
def test_damage_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        opened(text)


def test_a_lesson_s_picture_can_be_explored_in_the_app_but_a_site_does_not_hold_the_table():
    text = "---\ntable: t.csv\n---\n## A\n![](/grow?step=1&show=tree)"
    course = of_lessons([LessonDraft("a.md", text, {"t.csv": CSV.encode()}).source()])
    compiled = course.compiled("a")
    query = Link.read(compiled.lesson["stops"][0]["passages"][0]["picture"]["explore"]).query
    assert opened(query["table"]).table.dataset.target.equals(compiled.table.own.target)
    assert not any(query["table"].encode() in content for content in site.files(course).values())
