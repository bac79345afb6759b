"""Rows travelling down a tree, all at once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from dtcore import effort
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.tree.structure import Tree

BATCH_ROWS = 16_384  # their values stay in cache from one depth to the next


class Visits(NamedTuple):
    """Rows at nodes. A row whose missing value was shared is at several nodes, in fractions."""

    rows: Ints
    nodes: Ints
    fractions: Floats | None  # None when all are whole

    def take(self, index: Ints) -> "Visits":
        fractions = None if self.fractions is None else self.fractions.take(index)
        return Visits(self.rows.take(index), self.nodes.take(index), fractions)

    def part(self, some: slice) -> "Visits":
        fractions = None if self.fractions is None else self.fractions[some]
        return Visits(self.rows[some], self.nodes[some], fractions)

    def parts(self) -> Floats:
        return np.ones(len(self.rows)) if self.fractions is None else self.fractions

    @classmethod
    def at_root(cls, n_rows: int) -> "Visits":
        return cls(np.arange(n_rows), np.zeros(n_rows, np.intp), None)

    @classmethod
    def joined(cls, visits: Iterable["Visits"]) -> "Visits":
        each = list(visits)
        whole = all(visit.fractions is None for visit in each)
        return cls(
            np.concatenate([visit.rows for visit in each]),
            np.concatenate([visit.nodes for visit in each]),
            None if whole else np.concatenate([visit.parts() for visit in each]),
        )


def walk(tree: Tree, values: Floats, start: Visits | None = None) -> Iterator[tuple[Visits, Flags]]:
    """Where the rows are at each depth, and which of them go on.

    `values` is columns × rows, as `Features.encode` gives. Rows start at node 0 by default.
    """
    n_rows = values.shape[1]
    visits = Visits.at_root(n_rows) if start is None else start
    by_row = values.flags.f_contiguous  # as most arrays come; turning one round is slow
    flat = values.ravel("F" if by_row else "C")
    column_start = tree.splits.column * (1 if by_row else n_rows)
    while True:
        effort.working(len(visits.rows))
        goes_on = tree.is_split.take(visits.nodes)
        yield visits, goes_on
        if not goes_on.all():
            visits = visits.take(goes_on.nonzero()[0])
        if not len(visits.rows):
            return
        cells = column_start.take(visits.nodes)
        cells += visits.rows * len(values) if by_row else visits.rows
        asked = flat.take(cells)
        branch, moved, shared = tree.splits.route(visits.nodes, asked)
        if moved is not None:
            visits = visits.take(moved)
        children, fractions = tree.first_child.take(visits.nodes) + branch, visits.fractions
        if shared is not None:
            fractions = visits.parts() * np.where(shared, tree.share.take(children), 1.0)
        visits = Visits(visits.rows, children, fractions)


def every_visit(tree: Tree, values: Floats, start: Visits | None = None) -> Visits:
    """Each row at each node on its way, root first."""
    return Visits.joined(visits for visits, _ in walk(tree, values, start))


def arrivals(tree: Tree, values: Floats, start: Visits | None = None) -> Visits:
    """Each row at the leaf, or leaves, where it ends."""
    start = Visits.at_root(values.shape[1]) if start is None else start
    firsts = range(0, max(1, len(start.rows)), BATCH_ROWS)
    batches = (start.part(slice(first, first + BATCH_ROWS)) for first in firsts)
    ended, n_ended = [], 0
    for batch in batches:
        for visits, goes_on in walk(tree, values, batch):
            ended.append(visits.take((~goes_on).nonzero()[0]))
            n_ended += len(ended[-1].rows)
            if visits.fractions is not None:
                effort.sharing(n_ended)
    return Visits.joined(ended)


def outputs(tree: Tree, arrived: Visits, n_rows: int) -> Floats:
    """Rows × classes: class shares, or one column of means. Fractions of a row vote by size.

    `arrived` may come from the same tree before it was cut back, so one walk serves every cut.
    """
    leaves = tree.stand_in.take(arrived.nodes)
    if arrived.fractions is None:
        return tree.output.take(_by_row(arrived, leaves), axis=0)
    votes = (of_class.take(leaves) * arrived.fractions for of_class in tree.output.T)
    return np.column_stack([np.bincount(arrived.rows, vote, n_rows) for vote in votes])


def predictions(tree: Tree, arrived: Visits, n_rows: int) -> Array:
    if arrived.fractions is None:
        return tree.prediction.take(main_leaves(tree, arrived))
    return tree.decide(outputs(tree, arrived, n_rows))


def main_leaves(tree: Tree, arrived: Visits) -> Ints:
    """Each row's leaf; for a shared row, the one that took most of it."""
    leaves = tree.stand_in.take(arrived.nodes)
    if arrived.fractions is None:
        return _by_row(arrived, leaves)
    cells, cell = np.unique(arrived.rows * len(tree.stop) + leaves, return_inverse=True)
    rows, leaves = np.divmod(cells, len(tree.stop))
    order = np.lexsort((-np.bincount(cell, arrived.fractions).round(12), rows))
    main: Ints = leaves[order[np.unique(rows[order], return_index=True)[1]]]
    return main


def _by_row(arrived: Visits, leaves: Ints) -> Ints:
    by_row = np.empty(len(leaves), np.intp)
    by_row[arrived.rows] = leaves
    return by_row
