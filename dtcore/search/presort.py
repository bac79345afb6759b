"""Each column in sorted order within each node. Sorted once, then kept in order.

Columns with few values are left out while the nodes are large: counting them is quicker.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from dtcore import effort
from dtcore.inputs.features import Features
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.bits import MOST_RANKS, entry_ids_of, pack
from dtcore.search.frontier import Frontier

BLOCK_VALUES = 80_000  # few enough to stay in cache, and enough to be worth a NumPy call
_FEW_BRANCHES = 6  # with more, sorting again is quicker than a pass for each branch
_CLOSED = 255
LEAST_COUNTED = 1500  # entries; fewer are not worth a NumPy call for each column
_FEW_VALUES = 256
_BINS_AN_ENTRY = 4  # with more, most bins stay empty


@dataclass(slots=True)
class SortedColumns:
    """Each entry is given an id when the columns are sorted, and keeps it on its way down.

    A *cell* packs a value's rank above its entry's id, so that both move in one step.
    """

    cells: Ints  # lines × entries, by node and then by value
    distinct: Floats  # the value that each rank stands for
    entry_ids: Ints  # of each entry of the frontier
    n_ids: int
    held: Ints  # lines × nodes: the column in each line. Lines × 1 if all nodes have the same.
    counted: Ints  # the columns that are not sorted

    @classmethod
    def of(
        cls, features: Features, frontier: Frontier, drawn: Flags | None = None
    ) -> "SortedColumns":
        """Sort the columns that need it, or each node's `drawn` ones (columns × nodes)."""
        if frontier.fractions is not None:
            effort.sharing(len(frontier.rows), len(features.columns))
        ranks, distinct = features.ranked
        entries, entry_ids = frontier.entries, np.arange(len(frontier.rows))
        is_counted = _worth_counting(features, frontier) & (drawn is None)
        if drawn is None:
            held = (~is_counted).nonzero()[0][:, None]
        else:  # a node with fewer is padded with columns that do not vary
            held = (~drawn).argsort(axis=0, kind="stable")[: max(1, drawn.sum(axis=0).max())]
        # Lifting each node's ranks above the last node's lets one sort serve many nodes.
        at_once = MOST_RANKS // len(distinct)
        pack(lift := np.arange(len(frontier)) % at_once * len(distinct), 0)
        lift = entries.spread(lift)
        stretches = list(pairwise([*entries.starts[::at_once].tolist(), None]))
        cells = np.empty((len(held), len(entry_ids)), np.int64)
        for block in blocks(*cells.shape):
            some = cells[block]
            if drawn is None:
                some[:] = ranks[held[block, 0]].take(frontier.rows, axis=1)
            else:
                some[:] = ranks.take(entries.spread(held[block] * features.n_rows) + frontier.rows)
            pack(some, lift + entry_ids)
            for start, end in stretches:
                some[:, start:end].sort(axis=1)
            some -= lift
        return cls(cells, distinct, entry_ids, len(entry_ids), held, is_counted.nonzero()[0])

    @classmethod
    def of_table(cls, features: Features) -> "SortedColumns":
        return cls.of(features, Frontier.of_roots(np.ones((1, features.n_rows))))

    def for_root(self, features: Features, root: Frontier) -> "SortedColumns":
        """A copy of the whole table's columns for one tree, which may leave some rows out."""
        columns = replace(self, cells=self.cells.copy())
        if len(root.rows) == self.n_ids:
            return columns
        return columns.follow(features, root, root.rows, np.zeros_like(root.rows))

    def by_entry_id(self, per_entry: Array) -> Array:
        arranged = np.empty((len(per_entry), self.n_ids), per_entry.dtype)
        for line, values in zip(arranged, per_entry, strict=True):
            line[self.entry_ids] = values
        return arranged

    def follow(
        self, features: Features, children: Frontier, source: Ints, branch: Ints
    ) -> "SortedColumns":
        """The columns of the next frontier. Rows picked out of a sorted list are still sorted.

        The children's entries come branch by branch, from `source` in this frontier, whose own
        cells are used up.
        """
        n_branches = int(branch[-1]) + 1
        if n_branches > _FEW_BRANCHES or children.fractions is not None:  # shares need new ids
            return SortedColumns.of(features, children)
        if len(self.counted) and not _worth_counting(features, children)[self.counted].all():
            return SortedColumns.of(features, children)
        if not len(self.cells):
            return replace(self, cells=np.empty((0, len(source)), np.int64))
        entry_ids = self.entry_ids.take(source)
        branch_of = np.full(self.n_ids, _CLOSED, np.uint8)
        branch_of[entry_ids] = branch
        # No block is written before it is read, so the old memory serves again.
        n_columns = len(self.cells)
        cells = self.cells.ravel()[: n_columns * len(source)].reshape(n_columns, -1)
        for block in blocks(*self.cells.shape):
            old = self.cells[block]
            goes = branch_of.take(entry_ids_of(old), mode="wrap").ravel()
            going = [old.take((goes == n).nonzero()[0], mode="clip") for n in range(n_branches)]
            np.concatenate([each.reshape(len(old), -1) for each in going], 1, out=cells[block])
        return replace(self, cells=cells, entry_ids=entry_ids)


def _worth_counting(features: Features, frontier: Frontier) -> Flags:
    n_values, n_entries = features.values_of_columns.sizes, len(frontier.rows)
    most = min(_FEW_VALUES, _BINS_AN_ENTRY * n_entries // len(frontier))
    return n_values <= (most if n_entries >= LEAST_COUNTED else 0)


def blocks(n_columns: int, column_size: int) -> Iterator[slice]:
    width = max(1, BLOCK_VALUES // column_size)
    return (slice(first, min(first + width, n_columns)) for first in range(0, n_columns, width))
