"""Which rows train and which validate."""

from typing import Any

import numpy as np
import pandas as pd

from dtcore.inputs.params import is_whole, refuse
from dtcore.kernels.arrays import Array, Ints

Fold = tuple[Ints, Ints]  # positions of the training rows, and of the validation rows


def read_folds(cv: Any, X: Any, y: Array, stratify: bool, groups: Any = None) -> list[Fold]:
    """From a number of folds, an object with `split`, or (train, validation) pairs."""
    if is_whole(cv, 2) and cv <= len(y):
        fold = _stratified(y, cv) if stratify else _consecutive(len(y), cv)
        return [((fold != k).nonzero()[0], (fold == k).nonzero()[0]) for k in range(cv)]
    if hasattr(cv, "get_n_splits"):
        cv = cv.split(X, y, groups)
    if isinstance(cv, str) or not np.iterable(cv) or not (pairs := list(cv)):
        allowed = f"a number of folds from 2 to {len(y)}, a splitter, or (train, validation) pairs"
        raise refuse("cv", cv, allowed)
    return [(_positions(train, len(y)), _positions(rest, len(y))) for train, rest in pairs]


def _consecutive(n_rows: int, n_folds: int) -> Ints:
    return np.sort(np.arange(n_rows) % n_folds)


def _stratified(y: Array, n_folds: int) -> Ints:
    """Deal the rows out class by class, to find how many of each class each fold gets."""
    codes = pd.factorize(y)[0]
    by_class = codes.argsort(kind="stable")
    dealt = np.arange(len(y)) % n_folds
    fold = np.empty(len(y), np.intp)
    fold[by_class] = dealt[np.lexsort((dealt, codes[by_class]))]
    return fold


def _positions(rows: Any, n_rows: int) -> Ints:
    try:
        positions: Ints = np.arange(n_rows)[list(rows) if isinstance(rows, tuple) else rows]
    except IndexError as error:
        raise ValueError(f"cv must give row positions below {n_rows}: {error}") from error
    if positions.ndim != 1 or not len(positions):
        raise ValueError("cv must give each fold at least one training and one validation row.")
    return positions
