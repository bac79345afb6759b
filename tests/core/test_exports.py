"""Exports are run, and must answer as the model does."""

import pickle
import re
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.explain.export import export_text
from tests.core.cases import bundled, cases, strangers

ODD_NAMES = ["R&D <5", 'pipe 3"', "dir\\name", "cost_$_net_$", "it's", "select", "größe {0}"]


def by_python(model, X):
    names = {}
    exec(model.export_python(), names)
    return [names["predict"](row) for row in X.to_dict("records")]


def by_sql(model, X):
    with closing(sqlite3.connect(":memory:")) as database:
        X.to_sql("t", database, index=False)
        return [cell for (cell,) in database.execute(f"SELECT {model.export_sql()} FROM t")]


def assert_exports_agree(model, X):
    expected = model.predict(X).tolist()
    assert by_python(model, X) == expected
    assert by_sql(model, X) == expected


@given(cases())
def test_exports_answer_as_the_model_does(case):
    model, X = case.fit(), strangers(case.X)
    if not model.tree_.shares_missing:
        assert_exports_agree(model, X)
        return
    assert by_python(model, X) == pytest.approx(model.predict(X).tolist())
    with pytest.raises(ValueError, match=r"fractional.*export_python"):
        model.export_sql()


@pytest.mark.parametrize("name", ["titanic", "penguins", "vote", "auto_mpg"])
def test_bundled_tables(name):
    X, y = bundled(name)
    model = DecisionTreeRegressor() if name == "auto_mpg" else DecisionTreeClassifier()
    assert_exports_agree(model.fit(X[::2], y[::2]), X)


def test_names_and_classes_stay_as_typed():
    random = np.random.default_rng(0)
    levels = ["o'clock", 'say "hi"', "a\\", "two\nlines", "'); DROP TABLE t; --"]
    X = pd.DataFrame({name: random.choice(levels, 200) for name in ODD_NAMES})
    model = DecisionTreeClassifier().fit(X, random.choice(["<5", "a\\", "it's"], 200))
    assert_exports_agree(model, X)
    text = model.export_text()
    assert all(name in text for name in [*ODD_NAMES, ": <5 (", ": a\\ ("])
    assert len(text.split("\n\n")[0].splitlines()) == len(model.nodes()) - 1


@pytest.mark.parametrize("unit", ["D", "s", "us"])
def test_dates(unit):
    days = pd.Timestamp("2024-02-27") + pd.to_timedelta([0, 1, 2, 5, 6, 11, None], unit=unit)
    X, y = pd.DataFrame({"day": days}), [0, 1, 0, 1, 0, 1, 0]
    model = DecisionTreeClassifier().fit(X, y)
    assert model.predict(X).tolist() == y
    later = X + pd.Timedelta(hours=3)
    assert_exports_agree(model, pd.concat([X, later]))
    assert by_python(model, X.map(lambda day: None if pd.isna(day) else day.isoformat())) == y


def test_bools_nullable_columns_and_numbered_categories():
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "flag": random.random(80) < 0.5,
            "maybe": pd.array(random.choice([True, False, None], 80), "boolean"),
            "count": pd.array(random.choice([1, 2, 3, None], 80), "Int64"),
            "grade": pd.Categorical(random.choice([1, 2, 3], 80)),
        }
    )
    assert_exports_agree(DecisionTreeClassifier().fit(X, random.random(80) < 0.5), X)


def test_categories_of_other_types_are_matched_as_text():
    X, y = pd.DataFrame({"band": pd.cut([1, 2, 5, 9], 3)}), [0, 0, 1, 2]
    model = DecisionTreeClassifier().fit(X, y)
    assert by_python(model, X) == by_sql(model, X.astype(str)) == y


def test_a_single_leaf():
    X = pd.DataFrame({"x": [1, 2]})
    assert_exports_agree(DecisionTreeClassifier().fit(X, ["a", "a"]), X)


def test_depth_1199():
    X, y = pd.DataFrame({"x": range(1200)}), np.arange(1200) % 2
    model = pickle.loads(pickle.dumps(DecisionTreeClassifier().fit(X, y)))
    assert (model.get_depth(), model.score(X, y)) == (1199, 1)
    assert_exports_agree(model, X)
    assert model.export_text().count("(1 row)") == len(model.rules()) == 1200
    assert len(model.explain([1199]).steps) == 1199


def test_text_names_every_category_and_marks_where_others_go():
    X = pd.DataFrame({"c": [f"v{number}" for number in range(60)]})
    lines = DecisionTreeClassifier().fit(X, [0] * 25 + [1] * 35).export_text().splitlines()
    assert [line.count("v") for line in lines[:2]] == [35, 25]
    assert ["*" in line for line in lines[:2]] == [True, False]


def test_text_can_count_each_leafs_errors():
    X = [[1], [1], [1], [2]]
    tree = DecisionTreeClassifier().fit(X, [*"aabb"]).tree_
    assert re.findall(r"(\d) error", export_text(tree, errors=True)) == ["1", "0"]
    tree = DecisionTreeRegressor().fit(X[1:], [1, 5, 9]).tree_
    assert re.findall(r"MSE (\d)", export_text(tree, errors=True)) == ["4", "0"]
