"""The Predict page's numbers, against pandas, scikit-learn and sums done on paper."""

import json
from dataclasses import replace
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from dtcore.inputs.features import Column, Kind
from dtlab.data.catalogue import load
from dtlab.data.dataset import Dataset
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.topics.cells import read_cell
from dtlab.topics.predict.decision_path import path_board
from dtlab.topics.predict.importance import importance_board
from dtlab.topics.predict.misses import misses_board
from dtlab.topics.predict.mistakes import mistakes_board
from dtlab.topics.predict.row import followed, typed_cells
from dtlab.topics.predict.rules import rules_board
from tests.markup import elements, words

BY_SEX = Lab(load("titanic"), holdout=0, settings={"max_depth": 1})


def body(board, name):
    panels = (panel for row in json.loads(board)["rows"] for panel in row["panels"])
    return next(panel["spec"]["body"] for panel in panels if panel["name"] == name)


def cells(board, name):
    lines = elements(elements(body(board, name), "tbody"), "tr")
    return [[words(cell) for cell in elements(line, "td")] for line in lines]


def ending(lab, number, *edits):
    return json.loads(path_board(lab, number, edits))["frames"][-1]


def refitted(lab):
    table, train = lab.dataset, lab.split.train
    return lab.estimator().fit(table.features.iloc[train], table.target.iloc[train])


def test_twin_leaves_with_one_answer_are_explained():
    lab = Lab(load("titanic"), holdout=0, settings={"max_depth": 2})
    X, y = lab.dataset.features, lab.dataset.target
    said = words(ending(lab, 0, "sex=female", "pclass=1")["panels"]["answer"]["body"])
    third = y[(X["sex"] == "female") & (X["pclass"] == 3)]
    assert third.mode()[0] == "died"
    assert "same answer" not in said

    by_class = Lab(
        replace(
            lab.dataset,
            key="men",
            features=X[X["sex"] == "male"][["pclass"]].reset_index(drop=True),
            target=y[X["sex"] == "male"].reset_index(drop=True),
        ),
        holdout=0,
        settings={"max_depth": 1},
    )
    first = (y[(X["sex"] == "male") & (X["pclass"] == 1)] == "died").mean()
    said = words(ending(by_class, 0, "pclass=3")["panels"]["answer"]["body"])
    assert f"gives the same answer, but at {first:.0%}" in said


def test_a_womans_probability_is_her_leafs_count():
    last = ending(BY_SEX, 0, "sex=female")
    assert "predicts survived, with probability 73%" in words(last["sentence"])
    assert "339 / 466 = 73%" in words(last["panels"]["answer"]["body"])
    assert "If sex were male: died" in words(last["panels"]["flips"]["body"])


def test_a_shared_gap_reaches_both_leaves():
    lab = Lab(load("vote"), holdout=0, settings={"max_depth": 1, "missing": "fractional"})
    last = ending(lab, 0)
    assert "2 leaves vote" in words(last["sentence"])
    assert "61%" in words(last["sentence"])  # 267 of the 435 are democrats
    assert sorted(last["state"]["path"]) == [0, 1, 2]


def test_an_unseen_category_is_explained():
    reasons = words(ending(BY_SEX, 1, "sex=other")["panels"]["reasons"]["body"])
    assert "other, which the tree never saw" in reasons


@pytest.mark.parametrize("name", ["titanic", "auto_mpg", "applicants"])
@pytest.mark.parametrize("missing", ["learn", "fractional"])
def test_every_offered_flip_changes_the_models_answer(name, missing):
    lab = Lab(load(name), settings={"max_depth": 4, "missing": missing})
    model, scene, tried = refitted(lab), scene_of(lab), 0
    for row in lab.split.validation[::40].tolist():
        before = model.predict(lab.dataset.features.iloc[[row]])[0]
        for button in elements(ending(lab, row + 1)["panels"]["flips"]["body"], "button"):
            changed = followed(lab, scene, row + 1, [button["attrs"]["data-value"]])
            assert len(changed.changed) == 1
            assert model.predict([changed.cells])[0] != before
            tried += 1
    assert tried


def test_test_rows_stay_sealed():
    lab = Lab(load("titanic"))
    number = int(lab.split.test[0]) + 1
    opening = words(json.loads(path_board(lab, number))["frames"][0]["sentence"])
    assert f"Row {number} is sealed" in opening
    assert f"This is row {number}," not in opening


@pytest.mark.parametrize(
    ("typed", "number"),
    [("0,5", 0.5), ("1.234", 1.234), ("1,234.5", 1234.5), ("−3", -3), ("", None), ("n/a", None)],
)
def test_numbers_as_people_type_them(typed, number):
    assert read_cell(Column("x"), typed) == number


@pytest.mark.parametrize(
    ("typed", "cause"), [("1,234", "1234 or 1.234"), ("old", "needs a number"), ("1e999", "number")]
)
def test_an_unreadable_cell_gives_its_cause_and_keeps_the_steps(typed, cause):
    board = json.loads(path_board(BY_SEX, 1, (f"age={typed}",)))
    assert len(board["frames"]) == len(json.loads(path_board(BY_SEX, 1))["frames"])
    assert all(cause in words(frame["sentence"]) for frame in board["frames"])


def test_dates():
    days = pd.DataFrame({"day": pd.to_datetime(["2024-01-01", "2024-01-05"])})
    lab = Lab(Dataset("days", "two days", days, pd.Series(["a", "b"], name="y"), "classification"))
    (button,) = elements(ending(lab, 1)["panels"]["flips"]["body"], "button")
    assert "predicts b" in words(ending(lab, 1, button["attrs"]["data-value"])["sentence"])
    column = Column("day", Kind.DATE)
    assert read_cell(column, "2024-01-03") == datetime.fromisoformat("2024-01-03")
    with pytest.raises(ValueError, match="2024-12-31"):
        read_cell(column, "01/02/2024")


def test_names_and_values_may_hold_an_equals_sign():
    assert typed_cells(["a", "a=b"], ["a=1", "a=b=2", "c=3", "a=<=5"]) == {"a": "<=5", "a=b": "2"}


def test_rules_have_the_published_counts():
    assert cells(rules_board(BY_SEX), "rules") == [
        ["sex = male", "died", "64%", "81% (682 of 843)"],
        ["sex = female", "survived", "36%", "73% (339 of 466)"],
    ]


def test_thresholds_read_as_in_the_pictures_and_the_tables_own_text_is_left_alone():
    features = pd.DataFrame({"a <= b": [1.0, 1.0, 3.0, 3.0] * 2, "band": ["x <= 5", "y"] * 4})
    target = pd.Series(["p", "q", "r", "r"] * 2, name="class")
    lab = Lab(replace(load("loans"), features=features, target=target, key="signs"), holdout=0)
    assert "a <= b ≤ 2 and band = x <= 5" in [line[0] for line in cells(rules_board(lab), "rules")]
    first_step = json.loads(path_board(lab, 1, ()))["frames"][1]["sentence"]
    assert first_step == 'a <= b is 1, so it takes "a <= b ≤ 2".'


def test_regression_rules_give_each_leafs_spread():
    table = load("hitters")
    lab = Lab(table, holdout=0, settings={"max_depth": 1})
    young = table.target[table.features["Years"] <= 4.5]
    line = cells(rules_board(lab), "rules")[1]
    assert line == ["Years ≤ 4.5", "5.107", "34%", f"{young.var(ddof=0):.3f} (90 rows)"]


def test_the_matrix_its_rows_and_the_report():
    lab = Lab(load("penguins"), settings={"max_depth": 1})
    rows = lab.split.validation
    true = lab.dataset.target.iloc[rows].to_numpy(object)
    said = refitted(lab).predict(lab.dataset.features.iloc[rows])
    board = mistakes_board(lab, False, 3)
    counts = [list(map(int, line)) for line in cells(board, "matrix")]
    assert counts == metrics.confusion_matrix(true, said).tolist()
    inside = rows[(true == "Chinstrap") & (said == "Adelie")]
    assert len(inside)
    assert [line[0] for line in cells(board, "rows")] == [f"row {row + 1}" for row in inside]
    report = cells(board, "report")
    assert report[1][1] == "never predicted"
    scores = metrics.f1_score(true, said, average=None)
    assert [line[3] for line in report] == [f"{score:.2f}" for score in scores]


def test_regression_scores_and_the_largest_miss():
    lab = Lab(load("auto_mpg"))
    rows = lab.split.validation
    true = lab.dataset.target.iloc[rows].to_numpy()
    said = refitted(lab).predict(lab.dataset.features.iloc[rows])
    scores = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    board = misses_board(lab)
    assert cells(board, "report")[0][2:] == [f"{score(true, said):.2f}" for score in scores]
    assert cells(board, "rows")[0][0] == f"row {rows[np.abs(true - said).argmax()] + 1}"
    residual = max(true - said, key=abs)
    assert cells(board, "rows")[0][3] == f"{residual:.2f}".replace("-", "−")


def test_shuffling_the_only_question_costs_what_chance_says():
    question, finding = json.loads(importance_board(BY_SEX))["frames"]
    assert words(question["sentence"]).startswith("sex has 100.0%")
    lost = finding["panels"]["permutation"]["figure"]["data"][0]["x"]
    by_chance = (466 * 500 + 843 * 809) / 1309**2
    assert lost[0] == pytest.approx(100 * (1021 / 1309 - by_chance), abs=1.5)
    assert not any(lost[1:])


def test_shuffling_leaves_the_shared_table_as_it_was():
    table = load("moons")
    before = table.features.copy()
    assert "costs most" in words(json.loads(importance_board(Lab(table)))["frames"][1]["sentence"])
    assert table.features.equals(before)


def test_what_the_page_says_to_try():
    shared = Lab(load("titanic"), settings={"missing": "fractional"})
    assert "2 leaves vote" in words(ending(shared, 0, "sex=male", "pclass=2")["sentence"])
    deep = Lab(load("applicants"), settings={"max_depth": None})
    assert "no worse" in words(json.loads(importance_board(deep))["frames"][1]["sentence"])


def test_a_row_of_another_table_is_dropped(open_page):
    page = open_page("/predict", dataset="iris", row=7, cells="age=3", of="titanic")
    assert dict(page.query_params).keys() == {"dataset"}


def test_a_flip_offers_only_values_that_the_table_has():
    lab = Lab(load("titanic"), settings={"max_depth": 6})
    offered = [
        button["attrs"]["data-value"]
        for row in lab.split.validation[:25]
        for button in elements(ending(lab, row + 1)["panels"]["flips"]["body"], "button")
    ]
    classes = {edit for edit in offered if edit.startswith("pclass=")}
    assert classes
    assert classes <= {"pclass=1", "pclass=2", "pclass=3"}
