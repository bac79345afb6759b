"""Each column in sorted order within each node. Sorted once, then kept in order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dtcore.arrays import Flags, Floats, Ints
from dtcore.data import Features
from dtcore.level import Level
from dtcore.segments import Segments, stable_order

BLOCK_VALUES = 32_000  # this many at a time stay in the processor's cache
_FEW_BRANCHES = 6  # with more, sorting again is quicker than a pass for each branch


@dataclass(slots=True)
class SortedColumns:
    order: Ints  # columns × entries: the level's entries, by node and then by value
    values: Floats  # the values in that order
    held: Ints | None = None  # lines × nodes: the column in each line, where it differs by node

    @classmethod
    def of(cls, features: Features, level: Level) -> "SortedColumns":
        values = features.values.take(level.rows, axis=1)
        order = np.empty(values.shape, np.int32)
        owners = level.entries.owners()
        for block in blocks(*values.shape):
            by_value: Ints = values[block].argsort(axis=1)
            if len(level) > 1:
                by_value = _along(by_value, stable_order(owners.take(by_value), len(level)))
            order[block] = by_value
            values[block] = _along(values[block], by_value)
        return cls(order, values)

    def only(self, drawn: Flags, entries: Segments) -> "SortedColumns":
        """Each node's drawn columns. A node with fewer is padded with columns that do not vary."""
        count = max(1, int(drawn.sum(axis=0).max()))
        held = (~drawn).argsort(axis=0, kind="stable")[:count]
        cells = entries.spread(held * entries.n_items) + np.arange(entries.n_items)
        return SortedColumns(self.order.take(cells), self.values.take(cells), held)

    def follow(
        self, features: Features, children: Level, source: Ints, branch: Ints
    ) -> "SortedColumns":
        """The columns of the next level. Rows picked out of a sorted list are still sorted.

        The children's entries come branch by branch, from `source` in this level.
        """
        n_branches = int(branch[-1]) + 1
        if n_branches > _FEW_BRANCHES:
            return SortedColumns.of(features, children)
        n_columns, n_entries = self.order.shape
        moves_to = np.full((n_branches, n_entries), -1, np.int32)
        moves_to[branch, source] = np.arange(len(source))
        edges = branch.searchsorted(np.arange(n_branches + 1)).tolist()
        order = np.empty((n_columns, len(source)), np.int32)
        values = np.empty(order.shape)
        for block in blocks(n_columns, n_entries):
            old_order = self.order[block].astype(np.intp)
            for moves, start, end in zip(moves_to, edges, edges[1:], strict=False):
                moved = moves.take(old_order).ravel()
                going = (moved >= 0).nonzero()[0].reshape(len(old_order), end - start)
                order[block, start:end] = moved.take(going)
                values[block, start:end] = self.values[block].take(going)
        return SortedColumns(order, values)


def blocks(n_columns: int, n_entries: int) -> Iterator[slice]:
    width = max(1, BLOCK_VALUES // n_entries)
    return (slice(first, min(first + width, n_columns)) for first in range(0, n_columns, width))


def _along(table: Ints | Floats, order: Ints) -> Ints:
    """Reorder each line of a table by its own line of `order`."""
    starts = np.arange(0, table.size, table.shape[1])
    return table.take(order + starts[:, None])  # type: ignore[return-value]
