"""Questions on a teacher's table, against Mitchell's printed answers and plain sums."""

import math
import random
from collections import Counter
from itertools import pairwise
from statistics import pvariance

import pandas as pd
import pytest

from dtlab.data import catalogue
from dtlab.data.dataset import Dataset
from dtlab.data.prepare import prepare
from dtlab.exercises.answer_key import key_of, mark
from dtlab.exercises.kinds import KINDS
from dtlab.exercises.on_table import ON_TABLES, ExerciseError, exercise_on
from tests.exercises.test_kinds import SOLVERS, cells
from tests.markup import elements, words

SIX_ROWS = prepare(
    pd.DataFrame({"a1": list("TTTFFF"), "a2": list("TTFFTT"), "class": list("++-+--")}), "class"
).dataset
WEATHER, PENGUINS, CARS = map(catalogue.load, ("weather", "penguins", "auto_mpg"))


def marked(asked, text):
    return mark(key_of(asked), text)[:2]


def entropy(labels):
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())


def test_the_six_row_exercise():
    whole = exercise_on("entropy", SIX_ROWS)
    assert [row[-1] for row in cells(whole.figure)] == list("++-+--")
    assert [marked(whole, text) for text in ("1", "0.693")] == [(True, ""), (False, "natural-log")]
    gain = exercise_on("information-gain", SIX_ROWS, {"column": "a2"})
    assert [marked(gain, text) for text in ("0", "1")] == [(True, ""), (False, "impurity-after")]


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ({}, "0.246"),
        ({"column": "humidity"}, "0.151"),
        ({"column": "temperature"}, "0.029"),
        ({"column": "humidity", "where": "outlook:sunny"}, "0.970"),
        ({"column": "temperature", "where": "outlook:sunny"}, "0.570"),
    ],
)
def test_the_gains_printed_for_the_weather_table(options, printed):
    assert marked(exercise_on("information-gain", WEATHER, options), printed)[0]


def test_a_threshold_on_a_column_with_missing_values():
    column = next(name for name in PENGUINS.features if "flipper" in name)
    values, labels = PENGUINS.features[column], PENGUINS.target
    sides = [list(labels[values <= 200]), list(labels[values > 200])]
    both = sides[0] + sides[1]
    asked = exercise_on("information-gain", PENGUINS, {"column": column, "threshold": "200"})
    after = sum(len(side) * entropy(side) for side in sides) / len(both)
    assert asked.right == pytest.approx((entropy(both) - after,))
    assert f"{len(both)} rows" in words(asked.prompt)
    assert len(both) < len(labels)


@pytest.mark.parametrize("variant", range(3))
def test_answers_follow_from_the_rows_shown(variant):
    asked = exercise_on("thresholds", CARS, {"column": "acceleration"}, variant)
    values = sorted({float(row[1]) for row in cells(asked.figure)})
    assert marked(asked, " ".join(f"{(a + b) / 2:.2f}" for a, b in pairwise(values)))[0]

    asked = exercise_on("variance", CARS, {"column": "weight", "threshold": "3000"}, variant)
    rows = [(float(x) <= 3000, float(y)) for _, x, y in cells(asked.figure)]
    sides = [[y for passes, y in rows if passes == side] for side in (True, False)]
    after = sum(len(side) * pvariance(side) for side in sides) / len(rows)
    assert asked.right == pytest.approx((pvariance([y for _, y in rows]) - after,))

    asked = exercise_on("best-split", WEATHER, {"criterion": "entropy"}, variant)
    *columns, labels = list(zip(*cells(asked.figure), strict=True))[1:]
    left = {}
    for name, column in zip(WEATHER.features, columns, strict=True):
        parts = [[k for v, k in zip(column, labels, strict=True) if v == c] for c in set(column)]
        left[name] = round(sum(len(part) * entropy(part) for part in parts), 9)
    assert list(asked.right) == [name for name in left if left[name] == min(left.values())]

    asked = exercise_on("recall", PENGUINS, {"class": "Adelie"}, variant)
    hit, *missed = map(int, cells(asked.figure)[0][1:])
    assert asked.right == pytest.approx((hit / (hit + sum(missed)),))

    for kind in ("best-depth", "weakest-link"):
        asked = exercise_on(kind, catalogue.load("moons"), {}, variant)
        assert list(asked.right) == SOLVERS[kind](asked)


@pytest.mark.parametrize("dataset", [WEATHER, PENGUINS, CARS], ids=lambda each: each.name)
def test_the_row_reaches_the_leaf_that_the_outline_leads_to(dataset):
    asked = exercise_on("route", dataset)
    row, node = dict(cells(asked.figure)), asked.figure[1]
    while lists := elements(node, "ul"):
        test = words(elements(node, "b")[0]).removesuffix("?")
        if " ≤ " in test:
            name, threshold = test.split(" ≤ ")
            passes = float(row[name]) <= float(threshold)
        else:
            name, categories = test.replace(" in ", " = ").split(" = ")
            passes = row[name] in categories.strip("{}").split(", ")
        node = lists[0]["children"][not passes]
    assert f"leaf {asked.right[0]}" in words(node)


@pytest.mark.parametrize("kind", ON_TABLES)
def test_every_kind_is_asked_or_refused_and_its_slips_are_told_apart(kind):
    n_asked = 0
    for dataset in (SIX_ROWS, CARS, *map(catalogue.load, ("loans", "titanic"))):
        try:
            asked = exercise_on(kind, dataset)
        except ExerciseError:
            continue
        n_asked += 1
        for name, value in [*(("", each) for each in asked.right), *asked.mistakes]:
            text = f"{value:.3f}" if asked.form == "number" else value
            text = asked.text_of(value) if asked.form == "numbers" else text
            assert marked(asked, text) == (not name, name)
    assert n_asked


def test_variants_differ_and_repeat():
    answers = [exercise_on("gini", PENGUINS, {}, n % 4).answer_text for n in range(8)]
    assert answers[:4] == answers[4:]
    assert len(set(answers)) > 2


@pytest.mark.parametrize(
    ("kind", "options", "named"),
    [
        ("sudoku", {}, next(iter(KINDS))),
        ("why-stopped", {}, "own numbers"),
        ("variance", {}, "predicts a number"),
        ("gini", {"colour": "red"}, "colour"),
        ("gini-gain", {"column": "soil"}, "outlook"),
        ("gini-gain", {"column": "outlook", "threshold": "2"}, "category"),
        ("gini-gain", {"column": "outlook", "category": "hail"}, "sunny"),
        ("gini-gain", {"threshold": "2"}, "column="),
        ("thresholds", {}, "numbers"),
        ("entropy", {"where": "outlook:overcast"}, "does not vary"),
        ("best-depth", {}, "60 rows"),
    ],
)
def test_what_cannot_be_asked_says_why(kind, options, named):
    with pytest.raises(ExerciseError, match=named):
        exercise_on(kind, WEATHER, options)


def odd_table(rng):
    n = rng.choice([2, 3, 6, 12, 70])

    def cells_of(*values):
        return rng.choices(values, k=n)

    columns = {
        "size": cells_of(-1.1, 0.1, 0.2, 1.2, 7, 1e6, None),
        "ok": cells_of(True, False),
        "soil": cells_of("yes", "no", "clay", None),
        "grade": pd.Categorical(cells_of("1", "2", "10"), ["10", "2", "1", "0"], ordered=True),
        "day": pd.to_datetime(cells_of("2024-01-31", "2023-05-01")),
        "same": [1] * n,
    }
    task = rng.choice(["classification", "regression"])
    target = pd.Series(cells_of(*rng.choice([(1, 2, 10), (0.0, 1.0)])), name="y")
    features = pd.DataFrame({name: columns[name] for name in rng.sample(list(columns), 3)})
    return Dataset("odd", "odd", features, target, task)


def test_any_table_gets_a_question_that_can_be_answered_or_a_reason():
    rng = random.Random(0)
    for kind in list(ON_TABLES) * 6:
        dataset = odd_table(rng)
        named = "column" in ON_TABLES[kind].options and rng.random() < 0.5
        options = {"column": rng.choice(list(dataset.features))} if named else {}
        try:
            asked = exercise_on(kind, dataset, options, rng.randint(0, 1))
        except ExerciseError:
            continue
        assert marked(asked, asked.right[0] if asked.options else asked.answer_text)[0], kind
