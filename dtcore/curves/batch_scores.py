"""Score trees that grew together, each on its own rows, from one walk."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from dtcore.kernels.arrays import Floats, Ints
from dtcore.metrics import losses
from dtcore.search.problem import Problem
from dtcore.tree.routing import Visits, arrivals, outputs, walk
from dtcore.tree.structure import Tree, likeliest


class BatchScorer:
    """Some rows for each tree of a batch. A loss is an error rate, or a mean squared error."""

    def __init__(self, problem: Problem, tree: Tree, rows: Sequence[Ints]) -> None:
        self.tree, self.y, self.values = tree, problem.task.y, problem.features.values
        self.sizes = np.array([len(each) for each in rows])
        self.start = Visits(np.concatenate(rows), np.arange(len(rows)).repeat(self.sizes), None)
        self.answers = self._answers(tree.output)

    @cached_property
    def arrived(self) -> Visits:
        return arrivals(self.tree, self.values, self.start)

    def loss_of_cuts(self, cuts: Iterable[Tree]) -> Floats:
        """Cuts × trees, for any cut-back forms of the batch."""
        arrived = self.arrived
        if arrived.fractions is None:
            totals = [self._total(arrived.rows, cut.stand_in[arrived.nodes]) for cut in cuts]
        else:
            totals = self._totals_of_votes(cuts, arrived)
        loss: Floats = np.array(totals) / self.sizes
        return loss

    def loss_by_depth(self, depths: Sequence[int | None]) -> Floats:
        """Depths × trees. At each depth, the rows still moving answer from where they stand."""
        tree = self.tree
        if tree.shares_missing:
            return self.loss_of_cuts(map(tree.cut_at_depth, depths))
        settled, totals = np.zeros(len(self.sizes)), []
        for (rows, nodes, _), goes_on in walk(tree, self.values, self.start):
            totals.append(settled + self._total(rows, nodes))
            settled += self._total(rows[~goes_on], nodes[~goes_on])
        loss: Floats = np.array(totals)[capped(depths, len(totals) - 1)] / self.sizes
        return loss

    def _answers(self, output: Floats) -> Floats | Ints:
        return output[:, 0] if self.tree.classes is None else likeliest(output)

    def _total(self, rows: Ints, nodes: Ints) -> Floats:
        loss = losses(self.y.take(rows), self.answers.take(nodes), self.tree.classes is None)
        return np.bincount(self.tree.root.take(nodes), loss, len(self.sizes)).astype(np.float64)

    def _totals_of_votes(self, cuts: Iterable[Tree], arrived: Visits) -> list[Floats]:
        """A shared row's parts vote before it is marked. A *seat* is one row in one tree."""
        n_rows = len(self.y)
        seats, seat = np.unique(
            self.tree.root.take(arrived.nodes) * n_rows + arrived.rows, return_inverse=True
        )
        asked = seats.searchsorted(self.start.nodes * n_rows + self.start.rows)
        y, totals = self.y.take(self.start.rows), []
        times = np.bincount(asked)[:, None]  # a row may be listed more than once
        for cut in cuts:
            votes = outputs(cut, arrived._replace(rows=seat), len(seats)) / times
            loss = losses(y, self._answers(votes).take(asked), cut.classes is None)
            totals.append(np.bincount(self.start.nodes, loss).astype(np.float64))
        return totals


def capped(depths: Sequence[int | None], height: int) -> list[int]:
    return [height if depth is None else min(depth, height) for depth in depths]


def count_leaves(tree: Tree) -> Ints:
    return np.bincount(tree.root[tree.leaves], minlength=tree.n_trees)


def leaves_by_depth(tree: Tree, depths: Sequence[int | None]) -> Ints:
    """Depths × trees. Each split adds one leaf fewer than it has branches, at the next depth."""
    added = np.zeros((len(tree.by_depth), tree.n_trees), np.intp)
    splits = tree.is_split
    np.add.at(
        added, (tree.depth[splits] + 1, tree.root[splits]), tree.splits.n_branches[splits] - 1
    )
    leaves: Ints = 1 + added.cumsum(axis=0)[capped(depths, len(added) - 1)]
    return leaves
