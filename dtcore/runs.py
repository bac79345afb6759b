"""Rows with equal values can never be parted, so they are summed before any question is tried."""

from dataclasses import dataclass, replace

import numpy as np

from dtcore.arrays import Flags, Floats, Ints
from dtcore.data import GAP
from dtcore.presort import SortedColumns, ranks_of, tickets_of
from dtcore.segments import Segments, changes
from dtcore.tally import Tally


@dataclass(slots=True)
class Runs:
    """A *run* is the rows of one node that share a value in one column.

    A *pair* is one column at one node. Each pair has its runs in order of value.
    """

    column: Ints  # for each pair
    node: Ints  # for each pair, as a position in the level
    pairs: Segments  # of the runs
    rank: Ints  # for each run
    distinct: Floats  # the value of each rank
    sums: Ints  # statistics × runs
    gaps: Ints | None  # statistics × pairs: the rows with no value. None if there are none.

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def has_gaps(self) -> Flags:
        if self.gaps is None:
            return np.zeros(len(self), bool)
        return self.gaps.any(axis=0)  # type: ignore[return-value]

    def select(self, keep: Flags) -> "Runs":
        if keep.all():
            return self
        pairs, kept = self.pairs.select(keep)
        gaps = None if self.gaps is None else self.gaps.compress(keep, axis=1)
        return self.keeping(keep, pairs, kept, gaps)

    def keeping(self, keep: Flags, pairs: Segments, kept: Ints, gaps: Ints | None) -> "Runs":
        rank, sums = self.rank.take(kept), self.sums.take(kept, axis=1)
        return Runs(self.column[keep], self.node[keep], pairs, rank, self.distinct, sums, gaps)

    def reordered(self, order: Ints) -> "Runs":
        return replace(self, rank=self.rank.take(order), sums=self.sums.take(order, axis=1))


def sum_runs(columns: SortedColumns, block: slice, tally: Tally) -> Runs:
    """Sum the statistics of each run in a block of columns."""
    cells, node_starts = columns.cells[block], tally.entries.starts
    rank = ranks_of(cells)
    starts_run = changes(rank)
    starts_run[:, node_starts] = True
    n_runs, run = int(np.count_nonzero(starts_run)), None
    first_runs = (np.arange(0, cells.size, cells.shape[1])[:, None] + node_starts).ravel()
    if n_runs < cells.size:  # some values repeat
        rank = rank.take(starts_run.ravel().nonzero()[0])
        run = starts_run.astype(np.intp).ravel()
        run[0] = 0  # so that counting the starts numbers the runs from 0
        first_runs = run.cumsum(out=run).take(first_runs)
    sums = tally.sum_by(run, n_runs, tickets_of(cells).ravel())

    pairs = Segments.starting_at(first_runs, n_runs)
    if columns.held is None:
        column = np.arange(block.start, block.stop).repeat(len(node_starts))
    else:
        column = columns.held[block].ravel()
    node = np.arange(len(node_starts))[None].repeat(len(cells), axis=0).ravel()
    return Runs(column, node, pairs, rank.ravel(), columns.distinct, sums, None)


def set_gaps_aside(runs: Runs) -> Runs:
    last = runs.pairs.ends - 1  # gaps sort last
    has_gaps = runs.distinct.take(runs.rank.take(last)) == GAP
    if not has_gaps.any():
        return runs
    is_known = np.ones(len(runs.rank), bool)
    is_known[last] = ~has_gaps
    known, sizes = is_known.nonzero()[0], runs.pairs.sizes - has_gaps
    keep = sizes > 0
    gaps = runs.sums.take(last[keep], axis=1) * has_gaps[keep]
    return runs.keeping(keep, Segments(sizes[keep]), known, gaps)
