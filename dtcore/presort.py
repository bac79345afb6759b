"""Each column in sorted order within each node. Sorted once, then kept in order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from dtcore.arrays import Array, Flags, Floats, Ints
from dtcore.data import Features
from dtcore.level import Level
from dtcore.segments import Segments, along, stable_order

BLOCK_VALUES = 50_000  # few enough to stay in cache, and enough to be worth a NumPy call
_FEW_BRANCHES = 6  # with more, sorting again is quicker than a pass for each branch
_TICKET_BITS = 32
_CLOSED = 255


@dataclass(slots=True)
class SortedColumns:
    """Each entry is given a *ticket* when the columns are sorted, and keeps it on its way down.

    A *cell* packs a value's rank above its entry's ticket, so that both move in one step.
    """

    cells: Ints  # columns × entries, by node and then by value
    distinct: Floats  # the value that each rank stands for
    tickets: Ints  # of each entry of the level
    n_tickets: int
    held: Ints | None = None  # lines × nodes: the column in each line, where it differs by node

    @classmethod
    def of(cls, features: Features, level: Level) -> "SortedColumns":
        ranks, distinct = features.ranked
        tickets, owners = np.arange(len(level.rows)), level.entries.owners()
        cells = np.empty((len(ranks), len(tickets)), np.int64)
        for block in blocks(*cells.shape):
            some = ranks[block].take(level.rows, axis=1).astype(np.int64) << _TICKET_BITS | tickets
            some.sort(axis=1)
            if len(level) > 1:
                some = along(some, stable_order(owners.take(tickets_of(some)), len(level)))
            cells[block] = some
        return cls(cells, distinct, tickets, len(tickets))

    def by_ticket(self, per_entry: Array) -> Array:
        arranged = np.empty(self.n_tickets, per_entry.dtype)
        arranged[self.tickets] = per_entry
        return arranged

    def only(self, drawn: Flags, entries: Segments) -> "SortedColumns":
        """Each node's drawn columns. A node with fewer is padded with columns that do not vary."""
        count = max(1, int(drawn.sum(axis=0).max()))
        held = (~drawn).argsort(axis=0, kind="stable")[:count]
        places = entries.spread(held * entries.n_items) + np.arange(entries.n_items)
        return replace(self, cells=self.cells.take(places), held=held)

    def follow(
        self, features: Features, children: Level, source: Ints, branch: Ints
    ) -> "SortedColumns":
        """The columns of the next level. Rows picked out of a sorted list are still sorted.

        The children's entries come branch by branch, from `source` in this level.
        """
        n_branches = int(branch[-1]) + 1
        if n_branches > _FEW_BRANCHES or children.fractions is not None:  # shares need new tickets
            return SortedColumns.of(features, children)
        tickets = self.tickets.take(source)
        branch_of = np.full(self.n_tickets, _CLOSED, np.uint8)
        branch_of[tickets] = branch
        edges = branch.searchsorted(np.arange(n_branches + 1)).tolist()
        cells = np.empty((len(self.cells), len(source)), np.int64)
        for block in blocks(*self.cells.shape):
            old = self.cells[block]
            goes = branch_of.take(tickets_of(old)).ravel()
            for number in range(n_branches):
                going = old.take((goes == number).nonzero()[0])
                cells[block, edges[number] : edges[number + 1]] = going.reshape(len(old), -1)
        return SortedColumns(cells, self.distinct, tickets, self.n_tickets)


def ranks_of(cells: Ints) -> Ints:
    ranks: Ints = cells >> _TICKET_BITS
    return ranks


def tickets_of(cells: Ints) -> Ints:
    tickets: Ints = cells & (2**_TICKET_BITS - 1)
    return tickets


def blocks(n_columns: int, n_entries: int) -> Iterator[slice]:
    width = max(1, BLOCK_VALUES // n_entries)
    return (slice(first, min(first + width, n_columns)) for first in range(0, n_columns, width))
