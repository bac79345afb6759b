"""Check y and the row weights."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtcore.inputs.features import sorted_categories
from dtcore.inputs.params import refuse
from dtcore.kernels.arrays import Array, Floats, Ints

_SPREAD = 1e-100, 1e100  # outside this, squares no longer fit in a float


class Classes(NamedTuple):
    classes: Array
    y: Ints  # each row's position in `classes`


class Numbers(NamedTuple):
    y: Floats


Task = Classes | Numbers  # what is predicted


def read_target(y: Any, n_rows: int) -> Array:
    if y is None:
        raise ValueError("A tree requires y to be passed, but the target y is None.")
    target = np.asarray(y)
    if target.dtype.kind == "U" and isinstance(y, list | tuple):
        target = np.asarray(y, dtype=object)  # NumPy would turn a missing value into the text "nan"
    if target.ndim == 2 and target.shape[1] == 1:
        target = target[:, 0]
    if target.ndim != 1:
        raise ValueError(f"y must be one column, but its shape is {target.shape}.")
    if len(target) != n_rows:
        raise ValueError(f"X has {n_rows} rows but y has {len(target)}; they must match.")
    if not n_rows:
        raise ValueError("X and y have no rows; at least one is needed.")
    if target.dtype.kind == "c":
        raise ValueError("Complex data not supported: y holds complex numbers.")
    missing = pd.isna(target)
    if missing.any():
        raise ValueError(
            f"y has a missing value (NaN) at row {missing.argmax()}; drop rows with no target."
        )
    if target.dtype.kind == "f" and np.isinf(target).any():
        raise ValueError(f"y holds infinity at row {np.isinf(target).argmax()}; it must be finite.")
    return target


def read_classes(y: Any, n_rows: int) -> tuple[Array, Ints]:
    target = read_target(y, n_rows)
    if target.dtype.kind == "f" and (target % 1).any():
        raise ValueError(
            "Unknown label type: y holds continuous numbers. Use DecisionTreeRegressor, "
            "or give the classes as text or whole numbers."
        )
    return sorted_categories(target)


def read_numbers(y: Any, n_rows: int) -> Floats:
    target = read_target(y, n_rows)
    if target.dtype.kind in "mM":
        raise ValueError("y must hold numbers for regression, not dates or durations.")
    try:
        numbers = target.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"y must hold numbers for regression ({error}). Use DecisionTreeClassifier for classes."
        ) from error
    spread = float(numbers.max()) - float(numbers.min())
    if spread and not _SPREAD[0] < spread < _SPREAD[1]:
        raise ValueError(f"y spans {spread:g}; rescale it to span between 1e-100 and 1e100.")
    return numbers


def read_weights(sample_weight: Any, n_rows: int) -> Floats:
    if sample_weight is None:
        return np.ones(n_rows)
    try:
        weights = np.array(sample_weight, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"sample_weight must hold numbers: {error}") from error
    if weights.ndim == 0:
        weights = np.full(n_rows, weights)
    if weights.shape != (n_rows,):
        raise refuse("sample_weight's shape", weights.shape, f"({n_rows},), one for each row")
    usable = (weights == 0) | ((weights > _SPREAD[0]) & (weights < _SPREAD[1]))
    if not usable.all():
        raise refuse("sample_weight", float(weights[~usable][0]), "0, or from 1e-100 to 1e100")
    if not weights.any():
        raise ValueError(
            "sample_weight is zero for every row; at least one weight must be above 0."
        )
    return weights


def weigh_classes(class_weight: Any, classes: Array, y: Ints, weights: Floats) -> Floats:
    """Row weights times class weights. "balanced" gives every class the same total."""
    if class_weight is None:
        return weights
    if isinstance(class_weight, str) and class_weight == "balanced":
        totals = np.bincount(y, weights, len(classes))
        factors = totals.sum() / np.count_nonzero(totals) / np.where(totals > 0, totals, 1)
    elif isinstance(class_weight, Mapping):
        names = classes.tolist()
        strangers = [name for name in class_weight if name not in names]
        if strangers and not all(name in class_weight for name in names):
            raise ValueError(f"class_weight names {strangers}, but the classes are {names}.")
        try:
            factors = read_weights([class_weight.get(name, 1) for name in names], len(names))
        except ValueError as error:
            raise ValueError(str(error).replace("sample_weight", "class_weight")) from error
    else:
        raise refuse("class_weight", class_weight, "None, 'balanced' or a {class: weight} dict")
    weighted: Floats = weights * factors.take(y)
    if not weighted.any():
        raise ValueError("class_weight and sample_weight leave every row with zero weight.")
    return weighted
