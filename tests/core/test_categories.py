"""Ordered categories, the multiway rules of the textbooks, and values loaded in other ways."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor, metrics
from dtcore.byhand import Pick, build
from tests.core.cases import make_case, seeds
from tests.core.test_exports import assert_exports_agree

COURSE = Path(__file__).parents[1] / "data" / "course"
ID3 = DecisionTreeClassifier(criterion="entropy", categorical="multiway")


def course_table(name):
    table = pd.read_csv(COURSE / name)
    return table.iloc[:, :-1], table.iloc[:, -1]


def test_a_category_that_the_node_lacks_gets_the_nodes_answer():
    X, y = course_table("empty-branch.csv")
    model, row = ID3.but().fit(X, y), {"soil": "wet", "colour": "grey", "size": "small"}
    assert model.predict_proba([row]).tolist() == [[0.2, 0.8]]
    assert model.explain(row).prediction == "yes"
    assert "colour = grey: yes (0 rows" in model.export_text()
    empty = model.rules().query("n_rows == 0")
    assert empty["rule"].tolist() == ["if soil = wet and colour = grey then yes"]
    assert_exports_agree(model, pd.DataFrame([row, row | {"colour": "new"}]))
    built = build(model.problem_, {(): Pick("soil"), (1,): Pick("colour")})
    assert model.holding(built.fitted).predict_proba([row]).tolist() == [[0.2, 0.8]]
    assert built.fitted.candidates([built.nodes[1,]]).chosen.sum() == 1


def test_part_of_a_row_bars_no_split_at_the_default_leaf_size():
    X, y = course_table("shared-gaps.csv")
    asked = ID3.but(missing="fractional").fit(X, y).nodes().query("depth == 1")["feature"]
    assert asked.iloc[0] == "light"


@given(seeds)
def test_an_ordered_category_splits_as_its_ranks_do(seed):
    case, random = make_case(seed), np.random.default_rng(seed)
    scale = [*"zbyaxcw"]
    ranks = pd.DataFrame(random.integers(-1, 7, (len(case.y) + 30, 2)), columns=["p", "q"])
    ordered = ranks.apply(lambda codes: pd.Categorical.from_codes(codes, scale, ordered=True))
    numbers, train = ranks.mask(ranks < 0), slice(len(case.y))
    model = case.model.but(categorical="binary")
    one, other = (model.but().fit(X[train], case.y, case.weights) for X in (ordered, numbers))
    assert one.candidates(0)["gain"].tolist() == other.candidates(0)["gain"].tolist()
    assert one.apply(ordered.astype(object)).tolist() == other.apply(numbers).tolist()
    if one.get_n_leaves() > 1:
        assert one.candidates(0).query("chosen")["test"].item() == one.nodes()["test"][0]


def test_a_pick_may_group_ordered_categories_as_it_likes():
    X = pd.DataFrame({"size": pd.Categorical([*"SML"], [*"SML"], ordered=True)})
    model = DecisionTreeClassifier()
    built = build(model.problem(X, [0, 1, 0]), {(): Pick("size", left=("S", "L"))})
    assert model.holding(built.fitted).predict(X).tolist() == [0, 1, 0]


def test_numbers_held_as_text_are_numbers():
    rows = [["1.0"], ["2.0"], ["3.0"], ["8.0"], ["9.0"], [""], ["NA"], ["?"]]
    model = DecisionTreeClassifier().fit(rows, [0, 0, 0, 1, 1, 0, 0, 0])
    assert model.nodes()["test"][0] == "x0 <= 5.5 or missing"
    assert model.predict([["8.5"], [9.0], [" 4"], [""]]).tolist() == [1, 1, 0, 0]


def test_declared_categories_stay_categories_and_stay_apart():
    X = pd.DataFrame({"code": pd.Categorical(["01", "1", "2", "3"])})
    model = DecisionTreeRegressor().fit(X, [1, 2, 3, 4])
    assert model.predict([["01"], ["1"], [2], [3.0]]).tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("fitted_on", "asked"),
    [
        (["2", "4", "more"], [2, 4.0, "more"]),
        ([2, 4, "more"], ["2", "4.0", " more"]),
        (["True", "False", "maybe"], [True, np.False_, "maybe"]),
        ([True, False, "maybe"], ["TRUE", "false", "maybe"]),
    ],
)
def test_a_category_means_the_same_however_it_was_loaded(fitted_on, asked):
    model = DecisionTreeClassifier().fit(pd.DataFrame({"c": fitted_on}), [0, 1, 2])
    for cell, answer in zip(asked, [0, 1, 2], strict=True):
        assert model.predict([[cell]]).tolist() == [answer]
        assert_exports_agree(model, pd.DataFrame({"c": [cell]}))


def test_a_number_beside_its_text_is_one_category():
    model = DecisionTreeClassifier().fit([[2], ["2"], [2.0], ["more"]], [0, 0, 0, 1])
    assert model.features_.columns[0].categories == ("2", "more")


def test_classes_loaded_as_text_are_scored_as_the_same_classes():
    X = [[1], [2]]
    model = DecisionTreeClassifier().fit(X, ["False", "True"])
    assert model.score(X, [False, True]) == 1
    assert model.prune_reduced_error(X, [False, True]).get_n_leaves() == 2
    assert metrics.confusion_matrix(["1", "2"], [1, 1]).to_numpy().tolist() == [[1, 0], [1, 0]]


def test_an_ordered_split_names_no_category_that_cannot_reach_it():
    scale = ["XS", "S", "M", "L", "XL", "XXL"]
    X = pd.DataFrame({"size": pd.Categorical(scale, scale, ordered=True)})
    model = DecisionTreeClassifier().fit(X, list("aabbcc"))
    asked = [
        line.strip("| *").split(" *")[0].split(":")[0] for line in model.export_text().split("\n")
    ]
    sides = ["S or below", "M or above", "L or below", "XL or above"]
    assert asked[:4] == [f"size = {side}" for side in sides]
    assert "size in {M, L}" in model.rules()["rule"][1]
