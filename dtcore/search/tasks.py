"""What is predicted. A task turns rows into statistics that add up.

Classes give a weighted count for each class. Numbers give weight, sum and sum of squares.
Because these add, a branch's statistics are just the sum of its rows'.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtcore.criteria import Impurity, of_counts
from dtcore.kernels.arrays import Array, Floats, Ints, add_up
from dtcore.kernels.exact_sums import Statistic
from dtcore.search.frontier import Frontier


class Summary(NamedTuple):
    """What each node of a frontier holds."""

    n_rows: Floats
    weight: Floats
    impurity: Floats
    value: Floats  # nodes × classes: class weights. For numbers one column: the mean.
    class_rows: Floats  # like `value`, but rows, not weights


@dataclass(frozen=True, eq=False)
class Classes:
    classes: Array
    y: Ints  # each row's position in `classes`
    impurity: Impurity

    def summarise(self, frontier: Frontier) -> Summary:
        n_classes = len(self.classes)
        cell = frontier.entries.owners() * n_classes + self.y.take(frontier.rows)

        def counted(weights: Floats | None) -> Floats:
            counts = np.bincount(cell, weights, len(frontier) * n_classes)
            return counts.reshape(-1, n_classes).astype(np.float64)

        rows = counted(frontier.fractions)
        value = rows if frontier.weights is None else counted(frontier.entry_weights())
        weight = value.sum(axis=1)
        impurity = of_counts(self.impurity, value.T / weight)
        return Summary(frontier.n_rows(), weight, impurity, value, rows)

    def statistics(self, frontier: Frontier) -> list[Statistic]:
        return [Statistic(frontier.entry_weights(), len(self.classes), self.y.take(frontier.rows))]

    @staticmethod
    def weight(sums: Array) -> Array:
        return add_up(sums)

    @staticmethod
    def orders_exactly(sums: Floats) -> Array:
        """Whether sorting the categories by `category_key` is sure to reach the best subset."""
        exact: Array = (sums > 0).sum(axis=0) <= 2
        return exact

    @staticmethod
    def category_key(sums: Floats, node_sums: Floats) -> Floats:
        """Categories richest in the node's commonest class come first."""
        commonest = (node_sums / add_up(node_sums)).round(12).argmax(axis=0)
        key: Floats = -sums[commonest, np.arange(len(commonest))] / add_up(sums)
        return key


@dataclass(frozen=True, eq=False)
class Numbers:
    y: Floats
    impurity: Impurity

    def summarise(self, frontier: Frontier) -> Summary:
        means, statistics = self._centred(frontier)
        sums = frontier.entries.sum(statistics)
        n_rows, weight = frontier.n_rows(), sums[0]
        return Summary(n_rows, weight, self.impurity(sums, weight), means[:, None], n_rows[:, None])

    def statistics(self, frontier: Frontier) -> list[Statistic]:
        _, (_, total, squares) = self._centred(frontier)
        return [Statistic(frontier.entry_weights()), Statistic(total), Statistic(squares)]

    def _centred(self, frontier: Frontier) -> tuple[Floats, Floats]:
        """Measure y from its node's mean, so that a large offset costs no precision."""
        entries, y = frontier.entries, self.y.take(frontier.rows)
        weights = frontier.entry_weights()
        if weights is None:
            weights = np.ones(len(y))
        first = y.take(entries.starts)  # starting here keeps a constant target's mean exact
        y = y - entries.spread(first)
        mean = entries.sum(weights * y) / entries.sum(weights)
        y -= entries.spread(mean)
        return first + mean, np.array([weights, weights * y, weights * y * y])

    @staticmethod
    def weight(sums: Array) -> Array:
        total: Array = sums[0]
        return total

    @staticmethod
    def orders_exactly(sums: Floats) -> Array:
        return np.ones(sums.shape[1], bool)

    @staticmethod
    def category_key(sums: Floats, node_sums: Floats) -> Floats:
        """Categories in order of their mean, in standard deviations."""
        key: Floats = sums[1] / sums[0] / np.sqrt(node_sums[2] / node_sums[0])
        return key


Task = Classes | Numbers
