"""From a table to a data set, and what the audit says of it."""

import numpy as np
import pandas as pd
import pytest

from dtlab import DataError
from dtlab.data import catalogue
from dtlab.data.prepare import guess_task, prepare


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
    ],
)
def test_bad_choices(choices, cause):
    with pytest.raises(DataError, match=cause):
        prepare(people(), **choices)
