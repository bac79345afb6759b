"""Rules, explanations and flips say what the model does."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.explain.rules import leaf_rules, rule_at
from dtcore.tree.routing import arrivals
from tests.core.cases import bundled, cases, strangers


@given(cases())
def test_a_rule_passes_just_the_rows_that_reach_its_leaf(case):
    model = case.fit()
    values = model.features_.encode(strangers(case.X))
    arrived = arrivals(model.tree_, values)
    for rule in leaf_rules(model.tree_):
        parts = arrived.parts() * (arrived.nodes == rule.node)
        assert rule.passing(values) == pytest.approx(np.bincount(arrived.rows, parts))
        assert rule == rule_at(model.tree_, rule.node)


def test_conditions_merge_into_intervals():
    X = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6, 7, None]})
    model = DecisionTreeClassifier().fit(X, [*"aabbbccb"])
    assert model.rules()["rule"].tolist() == [
        "if x <= 2.5 then a",
        "if 2.5 < x <= 5.5 or missing then b",
        "if x > 5.5 then c",
    ]


def test_means_that_differ_read_differently():
    model = DecisionTreeRegressor().fit([[1], [2]], [1e9 + 0.25, 1e9 + 1 / 3])
    assert [rule.conclusion for rule in leaf_rules(model.tree_)] == [
        "1000000000.25",
        "1000000000.333333",
    ]


def test_a_date_flips_too():
    days = pd.DataFrame({"day": pd.to_datetime(["2020-01-01", "2020-01-04"])})
    [flip] = DecisionTreeClassifier().fit(days, ["a", "b"]).flips(["2020-01-01"])
    assert flip.text == "If day were 2020-01-04, the answer would be b."
    assert flip.value == days["day"][1]


def test_the_full_premise_covers_rows_unlike_any_in_training():
    X = pd.DataFrame({"c": [*"aaabb"], "x": [1, 1, 2, 1, 1]})
    rule = leaf_rules(DecisionTreeClassifier().fit(X, [0, 0, 1, 2, 2]).tree_)[0]
    assert rule.premise == "c = a and x <= 1.5"
    assert rule.full_premise == "(c = a or missing or unseen) and (x <= 1.5 or missing)"


@given(cases())
def test_explanations_end_where_the_model_does(case):
    model, X = case.fit(), strangers(case.X, 4)
    for row, predicted, leaf in zip(
        X.to_dict("records"), model.predict(X), model.apply(X), strict=True
    ):
        told = model.explain(row)
        assert told.prediction == pytest.approx(predicted)
        assert sum(told.leaves.values()) == pytest.approx(1)
        assert told.leaves[leaf] == pytest.approx(max(told.leaves.values()))
        assert {step.child for step in told.steps} >= set(model.tree_.path(leaf)[1:])


def test_a_row_may_come_in_any_form():
    X, y = bundled("titanic")
    model = DecisionTreeClassifier(max_depth=2).fit(X, y)
    forms = X.iloc[1], X.iloc[[1], ::-1], X.iloc[1].to_dict(), X.iloc[1].tolist()
    assert {str(model.explain(row)) for row in forms} == {
        (
            'sex is male, so it takes "sex = male".\n'
            'age is 0.9167, so it takes "age <= 9.5".\n'
            "Its leaf predicts survived (probability 0.581)."
        )
    }
    with pytest.raises(ValueError, match=r"lacks.*'age'"):
        model.explain({"sex": "male"})


def test_a_shared_gap_is_followed_down_every_branch():
    model = DecisionTreeClassifier(missing="fractional").fit(
        [[1], [1], [1], [2], [None]], [*"aaabb"]
    )
    told = model.explain([None])
    assert told.leaves == {1: 0.75, 2: 0.25}
    assert told.probabilities == pytest.approx({"a": 0.6, "b": 0.4})
    assert "shared: 75% takes" in told.steps[0].text


@given(cases())
def test_flips_flip_and_nothing_nearer_does(case):
    model, row = case.fit(), strangers(case.X, 1)
    answer, flips = model.predict(row)[0], {flip.column: flip for flip in model.flips(row)}
    for name, flip in flips.items():
        assert model.predict(row.assign(**{name: flip.value}))[0] == flip.prediction != answer
    for name, cells in case.X.items():
        tries = np.arange(-1.02, 2.6, 0.05) if cells.dtype.kind == "f" else cells.dropna().unique()
        if cells.isna().all():
            continue
        differs = model.predict(row.iloc[[0] * len(tries)].assign(**{name: tries})) != answer
        assert name in flips or not differs.any()
        if differs.any() and cells.dtype.kind == "f" and row[name].notna()[0]:
            nearest = np.abs(tries[differs] - row[name][0]).min()
            assert flips[name].distance * (cells.max() - cells.min()) <= nearest + 1e-9


def test_a_column_of_whole_numbers_is_never_flipped_to_a_fraction():
    # One branch cuts rooms at 2 and the other at 2.5, so no whole number lies between the cuts.
    X = pd.DataFrame({"town": [0] * 6 + [1] * 8, "rooms": [1, 3] * 3 + [2, 3] * 4})
    model = DecisionTreeClassifier().fit(X, [*"ab" * 3, *"cd" * 4])
    flipped = {f.column: f.value for row in ([0, 1], [1, 3]) for f in model.flips(row)}
    assert all(flip.value % 1 == 0 for row in X.to_numpy() for flip in model.flips(row))
    assert flipped["rooms"] == 2
