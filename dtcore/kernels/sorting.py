"""Sorts that are quicker than NumPy's own for the arrays that a fit meets."""

import numpy as np

from dtcore.kernels.arrays import Floats, Ints
from dtcore.kernels.segments import changes


def stable_order(labels: Ints, n_labels: int) -> Ints:
    """Sort by label, keeping equal labels in order. Small integer types sort in linear time."""
    if n_labels == 2:
        return np.concatenate([(labels == 0).nonzero()[0], (labels == 1).nonzero()[0]])
    return labels.astype(np.min_scalar_type(n_labels)).argsort(kind="stable")


def rank_lines(table: Floats) -> tuple[Ints, Floats]:
    """Number the distinct values of each line in order, counting on from the line before."""
    order = _rough_order(table)
    order += np.arange(0, table.size, table.shape[1])[:, None]
    in_order = table.take(order)
    for line in np.flatnonzero((in_order[:, 1:] < in_order[:, :-1]).any(axis=1)):
        mended = in_order[line].argsort(kind="stable")  # quick on what is nearly sorted
        order[line], in_order[line] = order[line, mended], in_order[line, mended]
    is_new = changes(in_order)
    ranks = np.empty(table.size, np.int32)
    ranks[order.ravel()] = is_new.astype(np.int32).cumsum(dtype=np.int32) - 1
    return ranks.reshape(table.shape), in_order[is_new]


def _rough_order(table: Floats) -> Ints:
    """Each line's order, but for values that differ only in their last few bits.

    Those bits give way to the value's position, because `sort` is much quicker than `argsort`.
    """
    bits, positions = table.view(np.int64), 2 ** table.shape[1].bit_length() - 1
    keys: Ints = bits >> 63
    keys &= 2**63 - 1
    keys ^= bits  # a negative float's bits count downwards
    keys &= ~positions
    keys |= np.arange(table.shape[1])
    keys.sort(axis=1)
    keys &= positions
    return keys
