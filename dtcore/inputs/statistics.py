"""Targets as statistics that add up, so that a branch's are just the sum of its rows'."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtcore.kernels.arrays import Array, Flags, Floats, add_up
from dtcore.kernels.exact_sums import Statistic
from dtcore.kernels.segments import Segments


class NodeRows(NamedTuple):
    """The rows of some nodes, end to end."""

    nodes: Segments
    y: Array
    weights: Floats | None  # None when all are 1
    n_classes: int


class Summary(NamedTuple):
    """What each node holds."""

    n_rows: Floats
    weight: Floats
    impurity: Floats
    value: Floats  # nodes × classes: class weights. For numbers one column: the mean.
    class_rows: Floats  # like `value`, but rows, not weights


def count_classes(rows: NodeRows, weights: Floats | None) -> Floats:
    """Nodes × classes."""
    cell = rows.nodes.spread(np.arange(len(rows.nodes)) * rows.n_classes) + rows.y
    counts = np.bincount(cell, weights, len(rows.nodes) * rows.n_classes)
    return counts.reshape(-1, rows.n_classes).astype(np.float64, copy=False)


class ClassCounts:
    """The weight of each class."""

    def of_rows(self, rows: NodeRows) -> list[Statistic]:
        return [Statistic(rows.weights, rows.n_classes, rows.y)]

    def of_nodes(self, rows: NodeRows) -> tuple[Floats, Floats, Floats]:
        """Each node's weight, its value, and the sums that its impurity is measured on."""
        value = count_classes(rows, rows.weights)
        weight = value.sum(axis=1)
        return weight, value, value.T / weight

    def weight(self, sums: Floats) -> Floats:
        return add_up(sums)

    def category_key(self, sums: Floats, node_sums: Floats) -> Floats:
        """Categories richest in the node's commonest class come first."""
        commonest = (node_sums / add_up(node_sums)).round(12).argmax(axis=0)
        key: Floats = -sums[commonest, np.arange(len(commonest))] / add_up(sums)
        return key

    def orders_exactly(self, sums: Floats) -> Flags:
        """Whether sorting the categories by `category_key` is sure to reach the best subset."""
        exact: Flags = (sums > 0).sum(axis=0) <= 2
        return exact


class Moments:
    """The weight, and the weighted sums of y and of y². The methods are those of `ClassCounts`."""

    def of_rows(self, rows: NodeRows) -> list[Statistic]:
        _, (_, total, squares) = self.measured(rows)
        return [Statistic(rows.weights), Statistic(total), Statistic(squares)]

    def of_nodes(self, rows: NodeRows) -> tuple[Floats, Floats, Floats]:
        values, moments = self.measured(rows)
        sums = rows.nodes.sum(moments)
        return sums[0], values[:, None], sums

    def measured(self, rows: NodeRows) -> tuple[Floats, Floats]:
        """Each node's value, and each row's three moments.

        y is measured from its node's mean, so that a large offset costs no precision.
        """
        nodes, weights = rows.nodes, np.ones(len(rows.y)) if rows.weights is None else rows.weights
        first = rows.y.take(nodes.starts)  # starting here keeps a constant target's mean exact
        y = rows.y - nodes.spread(first)
        mean = nodes.sum(weights * y) / nodes.sum(weights)
        y -= nodes.spread(mean)
        return first + mean, np.array([weights, weights * y, weights * y * y])

    def weight(self, sums: Floats) -> Floats:
        total: Floats = sums[0]
        return total

    def category_key(self, sums: Floats, node_sums: Floats) -> Floats:
        """Categories in order of their mean, in standard deviations."""
        key: Floats = sums[1] / sums[0] / np.sqrt(node_sums[2] / node_sums[0])
        return key

    def orders_exactly(self, sums: Floats) -> Flags:
        return np.ones(sums.shape[1], bool)


@dataclass(frozen=True)
class Gradients(Moments):
    """XGBoost's statistics. A row weighs its hessian h, and its y is its residual ÷ h.

    So the first two sums are the hessians' and the residuals'. y is not measured from the mean,
    because the penalty λ pulls a node's value towards 0.
    """

    reg_lambda: float

    def measured(self, rows: NodeRows) -> tuple[Floats, Floats]:
        hessians = np.ones(len(rows.y)) if rows.weights is None else rows.weights
        residuals = hessians * rows.y
        values = rows.nodes.sum(residuals) / (rows.nodes.sum(hessians) + self.reg_lambda)
        return values, np.array([hessians, residuals, residuals * rows.y])
