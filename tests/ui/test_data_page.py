"""Course files and their preparation, through the widgets of Your data."""

import json
from pathlib import Path

import pytest

from tests.markup import words

COURSE = Path(__file__).parents[1] / "data" / "course"


def tables_of(test):
    return test.session_state["dt-own-tables"].tables


def upload(test, name, uploader=0):
    test.file_uploader[uploader].set_value((name, (COURSE / name).read_bytes(), "text/plain")).run()


def sentence(test):
    (board,) = (each.proto.bytes for each in test.get("bidi_component") if each.proto.bytes)
    return words(json.loads(board)["sentence"])


# The file, a part of the answer to any question that it raises, its rows, and its features.
FILES = [
    ("birthdays.csv", "1900 to 1999", 6, {"dob": "date"}),
    ("clock-times.csv", None, 6, {"arrived": "number"}),
    ("ditto.tsv", None, 7, {"city": "category", "n": "number"}),
    ("empty-branch.csv", None, 9, dict.fromkeys(("soil", "colour", "size"), "category")),
    ("genotypes.csv", None, 7, {"genotype": "category"}),
    ("plants.arff", None, 4, {"soil": "text", "height": "number"}),
    ("plants.tab", None, 6, {"soil": "category", "light": "category"}),
    ("r-write-table.tsv", None, 4, {"height": "number", "width": "number"}),
    ("row-number-zh.csv", None, 8, {"土壤": "category", "光照": "category"}),
    ("row-number.csv", None, 8, {"soil": "category", "light": "category"}),
    ("sales-to-date.csv", None, 6, {"Sales to date": "number"}),
    ("shared-gaps.csv", None, 14, {"soil": "category", "light": "category"}),
    ("single-quotes.csv", None, 4, {"size": "category", "grade": "number"}),
    ("spaces.txt", None, 4, {"height": "number", "width": "number"}),
    ("thousands.csv", None, 8, {"owner": "category", "salary": "number"}),
    ("true-false.csv", None, 6, {"member": "category"}),
    ("zero-padded.csv", "numbers", 14, {"spend": "number"}),
]


def click(test, words):
    next(button for button in test.button if words in button.label).click().run()


@pytest.mark.parametrize(("name", "answer", "rows", "features"), FILES, ids=[f[0] for f in FILES])
def test_a_course_file_gives_a_tree(open_page, name, answer, rows, features):
    test = open_page("/data")
    upload(test, name)
    if answer:
        click(test, answer)
    work = tables_of(test).works["upload"]
    assert {name: work.table.types[name] for name in work.dataset.features} == features
    assert f"100% of the {rows} training rows" in sentence(test)


def test_a_test_file_gives_the_held_out_rows(open_page):
    test = open_page("/data")
    upload(test, "seats-train.csv")
    test.session_state["dt-prepare"] = True
    test.run()
    test.session_state["dt-prepare"] = True
    upload(test, "seats-test.csv", uploader=1)
    assert "100% of the 3 test rows" in sentence(test)


def test_the_table_is_in_use_only_if_the_address_says_so(open_page):
    test = open_page("/data")
    upload(test, "row-number.csv")
    click(test, "Use on every page")
    assert sentence(test).startswith("In use")
    test.query_params.clear()  # as Back does
    assert sentence(test.run()).startswith("Preview")


def test_a_price_for_leaves_belongs_to_one_table_and_its_target(open_page):
    test = open_page("/data", dataset="diabetes", ccp_alpha=400)
    upload(test, "thousands.csv")
    assert "100% of the 8 training rows" in sentence(test)
    click(test, "Use on every page")
    assert "ccp_alpha" not in test.query_params

    test.query_params["ccp_alpha"] = "400"
    test.session_state["dt-own-tables"].waiting.append(
        lambda tables: tables.click_column("upload", {"action": "leave", "value": "owner"})
    )
    assert "1 leaf" in sentence(test.run())
    test.selectbox("dt-own-target").select("salary").run()
    assert "ccp_alpha" not in test.query_params
