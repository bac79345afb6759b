"""Rows with equal values can never be parted, so they are summed before any question is tried."""

from dataclasses import dataclass, replace

import numpy as np

from dtcore.inputs.features import MISSING, Features
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.bits import entry_ids_of, pack, ranks_of
from dtcore.kernels.segments import Segments, kept, running_sums, sums_up_to
from dtcore.search.frontier import Frontier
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
        missing = None if self.missing is None else self.missing.compress(keep, axis=1)
        pairs = Segments(self.pairs.sizes[keep])
        return self.keeping(keep, pairs, self.pairs.spread(keep), missing)

    def keeping(self, keep: Flags, pairs: Segments, runs: Flags, missing: Ints | None) -> "Runs":
        cell, sums = kept(self.cell[None], runs)[0], kept(self.sums, runs)
        return Runs(self.column[keep], self.node[keep], pairs, cell, self.distinct, sums, missing)

    def reordered(self, order: Ints) -> "Runs":
        return replace(self, cell=self.cell.take(order), sums=self.sums.take(order, axis=1))


def rows_in_order(columns: SortedColumns, block: slice, entries: Segments, words: Ints) -> Runs:
    """A block of columns with each row as a run. `words` holds the statistics of each entry id."""
    cells = columns.cells[block]
    column = columns.held[block]
    column = column.repeat(len(entries) // column.shape[1], axis=1).ravel()
    node = np.arange(len(entries))[None].repeat(len(cells), axis=0).ravel()
    sums = words.take(entry_ids_of(cells).ravel(), axis=1)
    pairs = Segments(entries.sizes.take(node))
    return Runs(column, node, pairs, cells.ravel(), columns.distinct, sums, None)


def join_equal(rows: Runs) -> Runs:
    ranks, ends_run = ranks_of(rows.cell), np.empty(len(rows.cell), bool)
    np.not_equal(ranks[:-1], ranks[1:], out=ends_run[:-1])
    ends_run[rows.pairs.ends - 1] = True
    if ends_run.all():
        return rows
    lasts = ends_run.nonzero()[0]
    pairs = Segments.starting_at(lasts.searchsorted(rows.pairs.starts), len(lasts))
    sums = sums_up_to(running_sums(rows.sums), lasts)
    return Runs(rows.column, rows.node, pairs, rows.cell.take(lasts), rows.distinct, sums, None)


def count_runs(features: Features, columns: Ints, frontier: Frontier, words: Ints) -> Runs:
    """The runs of columns with few values, with no sorting: each entry is added to a bin.

    Every pair has a bin for each value of its column. Those that are not left empty are its runs.
    """
    (ranks, distinct), n_nodes = features.ranked, len(frontier)
    column, node = columns.repeat(n_nodes), np.tile(np.arange(n_nodes), len(columns))
    bins = Segments(features.values_of_columns.sizes.take(column))
    rank_to_bin = bins.starts - features.values_of_columns.starts.take(column)
    sums = np.zeros((len(words), bins.n_items), np.int64)
    for index, of_nodes in zip(
        columns, rank_to_bin.astype(ranks.dtype).reshape(-1, n_nodes), strict=True
    ):
        bin_of = frontier.entries.spread(of_nodes)
        bin_of += ranks[index].take(frontier.rows)
        for line, amounts in zip(sums, words, strict=True):
            np.add.at(line, bin_of, amounts)
    filled = np.flatnonzero(sums.any(axis=0))
    pairs = Segments.starting_at(filled.searchsorted(bins.starts), len(filled))
    pack(cell := filled - pairs.spread(rank_to_bin), 0)
    return Runs(column, node, pairs, cell, distinct, sums.take(filled, axis=1), None)


def set_missing_aside(runs: Runs) -> Runs:
    last = runs.pairs.ends - 1  # missing values sort last
    has_missing = runs.distinct.take(ranks_of(runs.cell.take(last))) == MISSING
    if not has_missing.any():
        return runs
    is_known = np.ones(len(runs.cell), bool)
    is_known[last] = ~has_missing
    sizes = runs.pairs.sizes - has_missing
    keep = sizes > 0
    missing = runs.sums.take(last[keep], axis=1) * has_missing[keep]
    return runs.keeping(keep, Segments(sizes[keep]), is_known, missing)
