"""A model's answers on many copies of some rows, each copy with one column changed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np

from dtcore.kernels.arrays import Array, Floats

MOST_ROWS, MOST_CELLS = 16_384, 4_000_000  # in one stack of copies


def stacked(
    answer: Callable[[Floats], Array], values: Floats, changes: Iterable[tuple[int, Floats | float]]
) -> Iterator[Array]:
    """The answers for each (column, new values) in turn. `values` is columns × rows.

    Copies are asked about together, since each call must visit every tree of an ensemble.
    """
    n_rows, waiting = values.shape[1], iter(changes)
    at_once = max(1, min(MOST_ROWS // n_rows, MOST_CELLS // values.size))
    while batch := list(islice(waiting, at_once)):
        copies = np.tile(values, len(batch))
        for copy, (column, new) in enumerate(batch):
            copies[column, copy * n_rows : (copy + 1) * n_rows] = new
        yield from np.split(answer(copies), len(batch))
