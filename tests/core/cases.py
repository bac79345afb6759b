"""Small random tables and models for the property tests, and ways to compare trees."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtlab.data.catalogue import load

CRITERIA = ("gini", "entropy", "gain_ratio", "squared_error")
POLICIES = ("learn", "majority", "fractional")
seeds = st.integers(0, 2**32 - 1)


class Case(NamedTuple):
    model: Any
    X: pd.DataFrame
    y: np.ndarray
    weights: np.ndarray | None

    def fit(self, **params):
        return self.model.but(**params).fit(self.X, self.y, self.weights)


def bundled(name):
    dataset = load(name)
    return dataset.features, dataset.target


def model_for(criterion, **params):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return kind(criterion=criterion, **params)


def make_case(seed, criterion=None, missing=None, weighted=None, rows=(2, 30)):
    """Few distinct values, so that ties, identical rows and lone gaps are common."""
    random = np.random.default_rng(seed)
    n_rows, columns = random.integers(*rows), {}
    for number in range(random.integers(1, 5)):
        codes = random.integers(random.integers(1, 7), size=n_rows)
        cells = pd.Series(
            codes * 0.7 - 1 if random.random() < 0.5 else np.array([*"abcdef"])[codes]
        )
        columns[f"c{number}"] = cells.mask(random.random(n_rows) < random.choice([0, 0, 0.2, 0.6]))
    criterion = criterion or str(random.choice(CRITERIA))
    y = random.integers(random.integers(2, 5), size=n_rows)
    y = y * 1.5 if criterion == "squared_error" else np.array([*"pqrs"], object)[y]
    weights = None
    if random.random() < 0.5 if weighted is None else weighted:
        weights = random.choice([0, 0.3, 1, 1, 2.5], n_rows)
        weights[0] = 1.7
    model = model_for(
        criterion,
        missing=missing or str(random.choice(POLICIES)),
        categorical=str(random.choice(["binary", "multiway"])),
        min_samples_leaf=int(random.choice([1, 1, 2, 3])),
    )
    return Case(model, pd.DataFrame(columns), y, weights)


def cases(**fixed):
    return seeds.map(lambda seed: make_case(seed, **fixed))


def strangers(X, count=40):
    """New rows: values in new combinations, on thresholds, missing, and never seen."""
    random, columns = np.random.default_rng(0), {}
    for name, cells in X.items():
        if cells.dtype.kind == "f":
            extra = [np.nan, -9.0, 9.0, *np.round(np.arange(6) * 0.7 - 0.65, 2)]
            columns[name] = random.choice([*cells.unique(), *extra], count)
        else:
            columns[name] = random.choice(np.array([*"abcdef", "new", None], object), count)
    return pd.DataFrame(columns)


def assert_same_tree(one, other, ignore=()):
    """Node numbers may differ: a cut leaves holes in them."""
    tables = [
        model.nodes().drop(columns=["node", "parent", *ignore], errors="ignore")
        for model in (one, other)
    ]
    for table in tables:
        if "class_weights" in table:
            table["class_weights"] = [tuple(np.round(each, 8)) for each in table["class_weights"]]
    pd.testing.assert_frame_equal(*tables, check_dtype=False, rtol=1e-8, atol=1e-12)
