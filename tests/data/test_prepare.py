"""From a table to a data set, and what the audit says of it."""

import numpy as np
import pandas as pd
import pytest

from dtlab import DataError
from dtlab.data import catalogue
from dtlab.data.prepare import guess_task, prepare
from dtlab.lab.lab import Lab


def people():
    rng = np.random.default_rng(0)
    saved = rng.random(200) < 0.4
    return pd.DataFrame(
        {
            "PersonId": range(200),
            "name": [f"person {i}" for i in range(200)],
            "pay": rng.permutation(200) * 10,
            "boat": np.where(saved, rng.integers(1, 9, 200), np.nan),
            "ship": "the same",
            "fate": np.where(saved, "saved", "lost"),
        }
    )


def kinds(table, **choices):
    return {(finding.kind, finding.column) for finding in prepare(table, **choices).findings}


def test_identifiers_are_left_out_and_a_giveaway_is_flagged():
    dataset = prepare(people()).dataset
    assert list(dataset.features) == ["pay", "boat", "ship"]
    assert dataset.private
    assert kinds(people()) == {
        ("identifier", "PersonId"),
        ("identifier", "name"),
        ("leak", "boat"),
        ("constant", "ship"),
    }
    assert list(prepare(people(), features=["Name"]).dataset.features) == ["name"]


def test_a_copy_of_a_numeric_target_is_flagged():
    assert ("leak", "tax") in kinds(people().assign(tax=lambda t: t.pay * 0.2), target="pay")


def test_duplicates_and_rare_classes():
    table = pd.DataFrame({"x": [1, 2] * 20 + [1], "y": ["a"] * 20 + ["b"] * 20 + ["c"]})
    assert kinds(table) == {("duplicates", None), ("rare", "y")}


@pytest.mark.parametrize("name", catalogue.ENTRIES)
def test_honest_tables_raise_no_alarm(name):
    dataset = catalogue.load(name)
    table = dataset.features.join(dataset.target)
    assert {kind for kind, _ in kinds(table)} <= {"duplicates"}
    assert guess_task(dataset.target) == dataset.task


def test_rows_without_a_target_are_dropped_and_reported():
    prepared = prepare(pd.DataFrame({"x": [1, 2, 3, 4], "y": [0, None, 1, 1]}))
    assert prepared.dataset.features["x"].to_dict() == {0: 1, 1: 3, 2: 4}
    assert list(map(str, prepared.dataset.target)) == ["0", "1", "1"]
    assert "Dropped 1 row" in prepared.notes[0]


def test_the_key_follows_the_contents():
    edited = people()
    edited.loc[7, "pay"] += 1
    variants = [
        prepare(people()),
        prepare(edited),
        prepare(people().rename(columns={"pay": "wage"})),
        prepare(people(), features=["pay"]),
        prepare(people(), "boat", "regression"),
        prepare(people(), "boat", "classification"),
    ]
    assert len({prepared.dataset.key for prepared in variants}) == len(variants)
    assert prepare(people()).dataset.key == variants[0].dataset.key


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"target": "fat"}, 'Did you mean "fate"'),
        ({"task": "regression"}, "needs numbers"),
        ({"features": ["fate"]}, "is the target"),
        ({"features": []}, "at least one feature"),
        ({"features": ["pay"], "exclude": ["pay"]}, "at least one feature"),
        ({"target": "pay", "cuts": [5000]}, "from 0 to 1990"),
        ({"target": "pay", "cuts": [50], "classes": ["low"]}, "2 different names"),
        ({"orders": {"fate": ["lost"]}}, 'leaves out "saved"'),
        ({"orders": {"pay": ["1"]}}, "in order already"),
        ({"split_column": "ship"}, "only one value"),
        ({"split_column": "fate"}, "which value"),
        ({"test": people().drop(columns="fate")}, 'no column "fate"'),
    ],
)
def test_bad_choices(choices, cause):
    with pytest.raises(DataError, match=cause):
        prepare(people(), **choices)


TEN = range(1, 11)


@pytest.mark.parametrize(
    ("name", "values", "stays"),
    [
        *((name, TEN, False) for name in ("RID", "Tid", "Day", "Példa", "사례", "X", "column A")),
        *((name, TEN, False) for name in ("n", "k", "Example (i)")),
        ("Number of siblings", TEN, True),
        ("Beispiel", range(10), False),
        ("Patient", range(101, 111), False),
        ("Day", [f"D{n}" for n in TEN], False),
        ("编号", [1, 2, 3, 6, 7, 10, 14, 15, 16, 17], False),
        ("column A", [4, 9, 2, 31, 17, 40, 5, 6, 88, 12], False),
        *((name, TEN, True) for name in ("x", "x1", "age", "Dose_mg", "YearsAtWork", "Alter")),
        ("Gewicht (kg)", TEN, True),
        ("vuosi", range(2001, 2011), True),
        ("ikä", range(20, 30), True),
        ("pisteet", [3, 1, 2, 10, 9, 4, 5, 8, 7, 6], True),
        ("annos", [n / 10 for n in TEN], True),
    ],
)
def test_row_numbers_go_and_rising_measurements_stay(name, values, stays):
    table = pd.DataFrame({name: values, "soil": list("ab") * 5, "y": list("uuuuuvvvvv")})
    assert (name in prepare(table).dataset.features) == stays
    assert (("identifier", name) in kinds(table)) != stays


def test_a_books_own_row_labels_after_rs():
    for labels in (range(1, 6), list("ABCDE")):
        table = pd.DataFrame({"column A": range(1, 6), "Day": labels, "soil": list("ababa")})
        assert list(prepare(table.assign(y=list("uuvvv"))).dataset.features) == ["soil"]


def test_the_only_feature_is_no_row_number():
    assert kinds(pd.DataFrame({"pills": TEN, "y": list("uuuuuvvvvv")})) == set()


def test_row_numbers_are_known_though_rows_lack_a_target():
    table = pd.DataFrame({"Fall": TEN, "soil": list("ab") * 5, "y": ["u", None, *"uuuvvvvv"]})
    assert list(prepare(table).dataset.features) == ["soil"]


def test_hundreds_of_categories_are_flagged():
    table = pd.DataFrame({"town": [f"t{n % 150}" for n in range(600)], "y": list("uvw") * 200})
    assert ("many", "town") in kinds(table.assign(y=np.random.default_rng(0).permutation(table.y)))


def test_a_cut_target_is_no_feature_and_a_value_at_the_cut_goes_below():
    table = pd.DataFrame({"Sales": [9.5, 8, 2, 11], "price": [5, 7, 9, 4]})
    dataset = prepare(table, "Sales", cuts=[8], classes=["No", "Yes"]).dataset
    assert (dataset.task, list(dataset.features)) == ("classification", ["price"])
    assert dataset.target.tolist() == ["Yes", "No", "No", "Yes"]
    three = prepare(table, "Sales", cuts=[10, 5]).dataset.target
    assert three.tolist() == ["5 < Sales <= 10"] * 2 + ["Sales <= 5", "Sales > 10"]


def test_an_order_is_kept_with_missing_values():
    table = pd.DataFrame({"size": ["M", "S", None, "L"], "y": list("abab")})
    column = prepare(table, orders={"Size": ["s", "M", "L"]}).dataset.features["size"]
    assert column.cat.ordered
    assert column.cat.codes.tolist() == [1, 0, -1, 2]


@pytest.mark.parametrize(
    ("name", "marks", "train_value", "expected"),
    [
        ("set", ["test", "train", "train"], None, ([1, 2], [0], [])),
        ("train", ["T", "F", "T"], None, ([0, 2], [1], [])),
        ("is_test", [1, 0, 0], None, ([1, 2], [0], [])),
        ("part", ["Test", "Valid", "Train"], None, ([2], [1], [0])),
        ("year", [2020, 2021, 2020], "2020", ([0, 2], [1], [])),
    ],
)
def test_a_split_column_reaches_the_lab(name, marks, train_value, expected):
    table = pd.DataFrame({"x": [5, 3, 9], "y": list("aba"), name: marks})
    dataset = prepare(table, split_column=name, train_value=train_value).dataset
    assert (list(dataset.features), dataset.target.name) == (["x"], "y")
    split = Lab(dataset, seed=3, holdout=0.5).split
    assert (split.train.tolist(), split.validation.tolist(), split.test.tolist()) == expected


def test_a_test_file_is_held_out_whole_and_changes_the_key():
    train, test = people()[:150], people()[150:]
    dataset = prepare(train, test=test[test.columns[::-1]].drop(columns="name")).dataset
    assert Lab(dataset).split.validation.tolist() == list(range(150, 200))
    assert dataset.features["pay"].tolist() == people()["pay"].tolist()
    assert dataset.key != prepare(people()[:140], test=people()[140:]).dataset.key
