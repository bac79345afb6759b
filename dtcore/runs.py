"""Rows with equal values can never be parted, so they are summed before any question is tried."""

from dataclasses import dataclass, replace

import numpy as np

from dtcore.arrays import Flags, Floats, Ints
from dtcore.data import GAP
from dtcore.presort import SortedColumns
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
    value: Floats  # for each run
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
        value, sums = self.value.take(kept), self.sums.take(kept, axis=1)
        return Runs(self.column[keep], self.node[keep], pairs, value, sums, gaps)

    def reordered(self, order: Ints) -> "Runs":
        return replace(self, value=self.value.take(order), sums=self.sums.take(order, axis=1))


def sum_runs(columns: SortedColumns, block: slice, tally: Tally) -> Runs:
    """Sum the statistics of each run in a block of columns."""
    values, node_starts = columns.values[block], tally.entries.starts
    starts_run = changes(values)
    starts_run[:, node_starts] = True
    n_runs, run = int(np.count_nonzero(starts_run)), None
    first_runs = (np.arange(0, values.size, values.shape[1])[:, None] + node_starts).ravel()
    value = values.ravel()
    if n_runs < values.size:  # some values repeat
        starts_run[0, 0] = False  # so that counting the starts numbers the runs from 0
        run = starts_run.astype(np.intp).ravel()
        first_runs = run.cumsum(out=run).take(first_runs)
        starts_run[0, 0] = True
        value = value.take(starts_run.ravel().nonzero()[0])
    sums = tally.sum_by(run, n_runs, columns.order[block].ravel())

    pairs = Segments.starting_at(first_runs, n_runs)
    line, node = np.divmod(np.arange(len(pairs)), len(node_starts))
    column = line + block.start if columns.held is None else columns.held[block].ravel()
    return _set_gaps_aside(Runs(column, node, pairs, value, sums, None))


def _set_gaps_aside(runs: Runs) -> Runs:
    last = runs.pairs.ends - 1  # gaps sort last
    has_gaps = runs.value.take(last) == GAP
    if not has_gaps.any():
        return runs
    known = (runs.value != GAP).nonzero()[0]
    sizes = runs.pairs.sizes - has_gaps
    keep = sizes > 0
    gaps = runs.sums.take(last[keep], axis=1) * has_gaps[keep]
    value, sums = runs.value.take(known), runs.sums.take(known, axis=1)
    return Runs(runs.column[keep], runs.node[keep], Segments(sizes[keep]), value, sums, gaps)
