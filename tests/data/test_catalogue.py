"""Bundled and generated tables, and their held-out rows."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from dtlab import DataError
from dtlab.data.catalogue import ENTRIES, FOLDER, load
from dtlab.data.dataset import Dataset
from dtlab.data.generators import generate
from dtlab.data.holdout import resplits, split_rows

GENERATED = [name for name, entry in ENTRIES.items() if entry.generated]


def test_every_file_is_listed_with_its_credit():
    assert {path.stem for path in FOLDER.glob("*.csv")} == ENTRIES.keys() - GENERATED
    assert all(entry.story and entry.credit for entry in ENTRIES.values())


def test_listing_does_not_import_pandas():
    code = "import sys, dtlab.data.catalogue, dtlab.escape; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_car_name_is_a_label():
    cars = load("auto_mpg")
    assert "name" not in cars.features
    assert cars.row_names[1] == "buick skylark 320"


@pytest.mark.parametrize("name", GENERATED)
def test_generators_follow_seed_size_and_noise(name):
    table = generate(name, 80, 0.2, 1)
    assert len(table) == 80
    assert table.equals(generate(name, 80, 0.2, 1))
    assert not table.equals(generate(name, 80, 0.2, 2))
    assert not table.equals(generate(name, 80, 0.9, 1))


@pytest.mark.parametrize("bad", [{"size": 0}, {"noise": float("nan")}, {"seed": -1}])
def test_bad_controls(bad):
    with pytest.raises(DataError, match=next(iter(bad))):
        load("moons", **bad)


def test_ads_hide_a_rule_of_four_leaves():
    ads = load("ads")
    X = ads.features
    rule = ((X.ctr > 0.04) & (X.quality_score > 6)) | (X.domain_age > 10)
    assert rule.equals(ads.target == "approved")
    assert DecisionTreeClassifier(random_state=0).fit(pd.get_dummies(X), rule).get_n_leaves() == 4


def test_default_moons_overfit_plainly():
    moons = load("moons")
    split, X, y = split_rows(moons), moons.features, moons.target
    shallow, deep = (
        DecisionTreeClassifier(max_depth=depth, random_state=0)
        .fit(X.loc[split.train], y[split.train])
        .score(X.loc[split.validation], y[split.validation])
        for depth in (3, None)
    )
    assert shallow - deep > 0.05


def test_default_shares():
    assert len(split_rows(load("weather")).train) == 14
    split = split_rows(iris := load("iris"))
    for rows, each in ((split.train, 30), (split.validation, 10), (split.test, 10)):
        assert iris.target[rows].value_counts().tolist() == [each] * 3


def test_a_numeric_target_is_split_by_quantile():
    y = pd.Series(np.random.default_rng(0).permutation(200) ** 2.0)
    split = split_rows(Dataset("t", "t", y.to_frame(), y, "regression"))
    assert pd.qcut(y, 10)[split.test].value_counts().tolist() == [4] * 10


@given(st.lists(st.sampled_from("aaabbcd"), min_size=1, max_size=80), st.floats(0, 0.95))
def test_splits_partition_the_rows_and_train_on_every_class(labels, holdout):
    y = pd.Series(labels)
    dataset = Dataset("t", "t", y.to_frame(), y, "classification")
    split = split_rows(dataset, 3, holdout)
    assert sorted([*split.train, *split.validation, *split.test]) == list(range(len(y)))
    assert len(split.train) == max(len(y) - round(holdout * len(y)), y.nunique())
    pairs = resplits(dataset, split, 3, 3)
    assert pairs[0][0] is split.train
    for train, validation in pairs:
        assert sorted([*train, *validation, *split.test]) == list(range(len(y)))
        assert len(validation) == len(split.validation)
        assert set(y[train]) == set(y)
