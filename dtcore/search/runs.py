"""Rows with equal values can never be parted, so they are summed before any question is tried."""

from dataclasses import dataclass, replace

import numpy as np

from dtcore.inputs.features import MISSING
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.bits import entry_ids_of, ranks_of
from dtcore.kernels.segments import Segments, changes, sums_after
from dtcore.search.presort import SortedColumns


@dataclass(slots=True)
class Runs:
    """A *run* is the rows of one node that share a value in one column.

    A *pair* is one column at one node. Each pair has its runs in order of value.
    """

    column: Ints  # for each pair
    node: Ints  # for each pair, as a position in the frontier
    pairs: Segments  # of the runs
    cell: Ints  # one of each run's cells, which tells its value
    distinct: Floats  # the value of each rank
    sums: Ints  # words × runs, as `Tally` counts them
    missing: Ints | None  # words × pairs: the rows with no value. None if there are none.

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def has_missing(self) -> Flags:
        if self.missing is None:
            return np.zeros(len(self), bool)
        return self.missing.any(axis=0)  # type: ignore[return-value]

    def select(self, keep: Flags) -> "Runs":
        if keep.all():
            return self
        pairs, kept = self.pairs.select(keep)
        missing = None if self.missing is None else self.missing.compress(keep, axis=1)
        return self.keeping(keep, pairs, kept, missing)

    def keeping(self, keep: Flags, pairs: Segments, kept: Ints, missing: Ints | None) -> "Runs":
        cell, sums = self.cell.take(kept), self.sums.take(kept, axis=1)
        return Runs(self.column[keep], self.node[keep], pairs, cell, self.distinct, sums, missing)

    def reordered(self, order: Ints) -> "Runs":
        return replace(self, cell=self.cell.take(order), sums=self.sums.take(order, axis=1))


def rows_in_order(columns: SortedColumns, block: slice, entries: Segments, words: Ints) -> Runs:
    """A block of columns with each row as a run. `words` holds the statistics of each entry id."""
    cells = columns.cells[block]
    if columns.held is None:
        column = np.arange(block.start, block.stop).repeat(len(entries))
    else:
        column = columns.held[block].ravel()
    node = np.arange(len(entries))[None].repeat(len(cells), axis=0).ravel()
    sums = words.take(entry_ids_of(cells).ravel(), axis=1, mode="clip")
    pairs = Segments(entries.sizes.take(node))
    return Runs(column, node, pairs, cells.ravel(), columns.distinct, sums, None)


def join_equal(rows: Runs) -> Runs:
    starts_run = changes(ranks_of(rows.cell))
    starts_run[rows.pairs.starts] = True
    if np.count_nonzero(starts_run) == len(starts_run):
        return rows
    starts = starts_run.nonzero()[0]
    pairs = Segments.starting_at(starts.searchsorted(rows.pairs.starts), len(starts))
    sums = sums_after(rows.sums).take(starts, axis=1) + rows.sums.take(starts, axis=1)
    sums[:, :-1] -= sums[:, 1:]
    return Runs(rows.column, rows.node, pairs, rows.cell.take(starts), rows.distinct, sums, None)


def set_missing_aside(runs: Runs) -> Runs:
    last = runs.pairs.ends - 1  # missing values sort last
    has_missing = runs.distinct.take(ranks_of(runs.cell.take(last))) == MISSING
    if not has_missing.any():
        return runs
    is_known = np.ones(len(runs.cell), bool)
    is_known[last] = ~has_missing
    known, sizes = is_known.nonzero()[0], runs.pairs.sizes - has_missing
    keep = sizes > 0
    missing = runs.sums.take(last[keep], axis=1) * has_missing[keep]
    return runs.keeping(keep, Segments(sizes[keep]), known, missing)
