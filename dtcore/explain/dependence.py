"""Partial dependence: how a model's answer moves with one column, all else as it is."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from dtcore.explain.variants import stacked
from dtcore.inputs.features import MISSING, Features, Kind
from dtcore.inputs.params import is_whole, refuse
from dtcore.kernels.arrays import Array, Floats


class Answerer(Protocol):
    @property
    def features_(self) -> Features: ...
    def outputs(self, values: Floats) -> Floats: ...


class Dependence(NamedTuple):
    """An output is a class's probability, in the order of `classes_`, or the one number."""

    grid: Array  # the values tried: categories, numbers, or dates as seconds since 1970
    individual: Floats  # grid × rows × outputs
    average: Floats  # grid × outputs


def partial_dependence(
    model: Answerer, X: Any, feature: int | str, *, grid_resolution: int = 30
) -> Dependence:
    """Give every row the same value of one column, and average the answers. Repeat for each value.

    The values are those in `X`: every category, or at most `grid_resolution` quantiles.
    """
    if not is_whole(grid_resolution, 2):
        raise refuse("grid_resolution", grid_resolution, "a whole number from 2")
    columns, values = model.features_.columns, model.features_.encode(X)
    names = [column.name for column in columns]
    index = names.index(feature) if isinstance(feature, str) and feature in names else feature
    if isinstance(index, str) or not is_whole(index, 0) or index >= len(names):
        raise refuse("feature", feature, "the name or the position of a column")

    is_category = columns[index].kind is Kind.CATEGORY
    known = values[index][(values[index] != MISSING) & np.isfinite(values[index])]
    if is_category:
        known = known[(known >= 0) & (known < len(columns[index].categories))]
    tried = np.unique(known)
    if not len(tried):
        raise ValueError(f"Column {names[index]!r} has no value to try.")
    if len(tried) > grid_resolution and not is_category:
        tried = np.unique(np.quantile(known, np.linspace(0, 1, grid_resolution), method="nearest"))

    individual = np.array(list(stacked(model.outputs, values, ((index, each) for each in tried))))
    grid = np.array(columns[index].categories, object)[tried.astype(int)] if is_category else tried
    return Dependence(grid, individual, individual.mean(axis=1))
