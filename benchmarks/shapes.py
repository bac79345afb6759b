"""Generated tables of many shapes."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets

from dtcore.kernels.arrays import Floats

Table = tuple[Any, Any]


def classes(rows: int, columns: int, seed: int, n_classes: int = 2) -> Table:
    informative = max(2, min(columns // 2, 20))
    X, y = datasets.make_classification(
        rows, columns, n_informative=informative, n_classes=n_classes, random_state=seed
    )
    return X, y


def moons(rows: int, seed: int) -> Table:
    X, y = datasets.make_moons(rows, noise=0.35, random_state=seed)
    return X, y


def numbers(rows: int, columns: int, seed: int) -> Table:
    X, y = datasets.make_friedman1(rows, columns, noise=1, random_state=seed)
    return X, y


def few_values(rows: int, columns: int, seed: int) -> Table:
    X, y = classes(rows, columns, seed)
    return X.round().clip(-2, 2), y


def rounded(rows: int, columns: int, seed: int) -> Table:
    """About 150 distinct values a column, as measurements usually have."""
    X, y = classes(rows, columns, seed)
    return X.round(1), y


def rare_class(rows: int, columns: int, seed: int) -> Table:
    X, y = datasets.make_classification(
        rows, columns, n_informative=columns // 2, weights=[0.9], random_state=seed
    )
    return X, y


def weights(rows: int, seed: int) -> Floats:
    return np.random.default_rng(seed).uniform(0.5, 2, rows)


def with_missing(rows: int, columns: int, seed: int) -> Table:
    X, y = classes(rows, columns, seed)
    return np.where(np.random.default_rng(seed).random(X.shape) < 0.1, np.nan, X), y


def categories(rows: int, columns: int, seed: int) -> Table:
    """Half the columns become text with 3 to 12 categories, in no useful order."""
    X, y = classes(rows, columns, seed)
    frame, rng = pd.DataFrame(X).add_prefix("c"), np.random.default_rng(seed)
    for name in frame.columns[::2]:
        names = rng.permutation(list("abcdefghijkl"))[: rng.integers(3, 13)].tolist()
        frame[name] = pd.qcut(frame[name], len(names), labels=names).astype(str)
    return frame, y
