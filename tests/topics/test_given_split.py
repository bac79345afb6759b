"""A course's own test rows give the book's figures on every page, under the book's name."""

import re
from importlib import import_module
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtlab.data.prepare import prepare
from dtlab.lab.lab import Lab, resolve
from dtlab.topics.overfit.sweep import sweep_of
from tests.topics.test_topics import reader


def rows(count, seed, amounts=False):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.integers(0, 50, (count, 2)), columns=["a", "b"])
    y = table["a"] + rng.normal(0, 12, count)
    return table.assign(y=y if amounts else np.where(y > 25, "high", "low"))


def test_overfit_never_trains_on_the_test_rows():
    train, test = rows(80, 0).drop(columns="b"), rows(40, 1)
    sweep = sweep_of(Lab(prepare(train, test=test).dataset))
    for depth in (1, 2):
        model = DecisionTreeClassifier(max_depth=depth).fit(train[["a"]], train["y"])
        assert 1 - sweep.mean_validation[depth, 0] == pytest.approx(
            model.score(test[["a"]], test["y"])
        )


@pytest.mark.parametrize(
    ("marks", "name"),
    [("train test", "test"), ("train valid", "validation"), ("train dev test", "validation")],
)
def test_a_split_column_names_its_rows(marks, name):
    table = rows(12, 0).assign(part=np.resize(marks.split(), 12))
    assert prepare(table, "y", split_column="part").dataset.held_out_name == name


@pytest.mark.parametrize(
    "link",
    [
        "overfit?guess=skip",
        "overfit?show=falling,guess",
        *(f"prune?guess=skip&method={method}" for method in ("weakest_link", "reduced_error")),
        *(f"predict?view={view}" for view in ("row", "rules", "mistakes", "importance")),
        *(f"limits?guess=skip&experiment={n}" for n in ("rescale", "drop", "greedy", "useless")),
        "predict?view=threshold",
        *(f"ensembles?view={view}&trees=5&rounds=5" for view in ("compare", "importance")),
        "regression?guess=skip",
        "forest?guess=skip",
        "boost?guess=skip",
    ],
)
def test_no_page_calls_the_test_rows_validation(link):
    page, _, text = link.partition("?")
    amounts = page == "regression"
    own = prepare(rows(60, 0, amounts), test=rows(30, 1, amounts)).dataset
    topic, query = import_module(f"dtlab.topics.{page}.page").TOPIC, dict(parse_qsl(text))
    lab = resolve(query | {"dataset": "own"}, topic.defaults(reader(query)), own).lab
    for picture in topic.pictures(lab, reader(query)):
        # The word alone may be a panel's name or a button's value, and after a hyphen a colour's.
        board = picture.board().decode().replace('"validation"', "")
        assert not re.findall(r"(?i)(?<!-)validation.{0,30}", board)
