"""The whole algorithm in plain Python. Start reading here.

`rows` is a list of rows, each a list of numbers, and `labels` has the class of each row.
The rest of `dtcore` grows the same trees much faster, and also takes categories and missing values.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf, log2

Label = str | int
Labels = Sequence[Label]
Rows = Sequence[Sequence[float]]
Measure = Callable[[Labels], float]

TIE = 1e-12  # gains this close differ only by rounding


@dataclass
class Leaf:
    label: Label


@dataclass
class Fork:
    """A node that asks whether row[column] <= threshold. Yes leads left."""

    column: int
    threshold: float
    left: "Fork | Leaf"
    right: "Fork | Leaf"


def gini(labels: Labels) -> float:
    """The chance that two rows drawn at random differ in class."""
    shares = [n / len(labels) for n in Counter(labels).values()]
    return 1 - sum(p * p for p in shares)


def entropy(labels: Labels) -> float:
    """The bits needed, on average, to name a row's class."""
    shares = [n / len(labels) for n in Counter(labels).values()]
    return sum(-p * log2(p) for p in shares)


def gain(labels: Labels, left: Labels, right: Labels, impurity: Measure = gini) -> float:
    """How far the impurity falls. A larger branch counts for more."""
    before = impurity(labels)
    left_part = len(left) / len(labels) * impurity(left)
    right_part = len(right) / len(labels) * impurity(right)
    return before - (left_part + right_part)


def thresholds(values: Sequence[float]) -> list[float]:
    """Halfway between each two neighbouring values."""
    distinct = sorted(set(values))
    return [(low + high) / 2 for low, high in pairwise(distinct)]


def split(
    rows: Rows, labels: Labels, column: int, threshold: float
) -> tuple[Rows, Labels, Rows, Labels]:
    """The rows and labels that go left, and those that go right."""
    yes = [i for i, row in enumerate(rows) if row[column] <= threshold]
    no = [i for i, row in enumerate(rows) if row[column] > threshold]
    left_rows, left = [rows[i] for i in yes], [labels[i] for i in yes]
    right_rows, right = [rows[i] for i in no], [labels[i] for i in no]
    return left_rows, left, right_rows, right


def best_split(
    rows: Rows, labels: Labels, impurity: Measure = gini, min_samples_leaf: int = 1
) -> tuple[int, float] | None:
    """The column and threshold that gain most, or None if there are none."""
    best, best_gain = None, -inf
    for column in range(len(rows[0])):
        for threshold in thresholds([row[column] for row in rows]):
            _, left, _, right = split(rows, labels, column, threshold)
            if min(len(left), len(right)) < min_samples_leaf:
                continue
            new_gain = gain(labels, left, right, impurity)
            if new_gain > best_gain + TIE:  # the first keeps a tie
                best, best_gain = (column, threshold), new_gain
    return best


def majority(labels: Labels) -> Label:
    """The commonest class. A tie goes to the one that sorts first."""
    counts = Counter(labels)
    return max(sorted(counts), key=lambda label: counts[label])


def grow(
    rows: Rows,
    labels: Labels,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    impurity: Measure = gini,
    depth: int = 0,
) -> Fork | Leaf:
    """Ask the best question, then grow a tree on each side of it."""
    if len(set(labels)) == 1 or depth == max_depth:
        return Leaf(majority(labels))
    best = best_split(rows, labels, impurity, min_samples_leaf)
    if best is None:
        return Leaf(majority(labels))
    column, threshold = best
    left_rows, left, right_rows, right = split(rows, labels, column, threshold)
    left_tree = grow(left_rows, left, max_depth, min_samples_leaf, impurity, depth + 1)
    right_tree = grow(right_rows, right, max_depth, min_samples_leaf, impurity, depth + 1)
    return Fork(column, threshold, left_tree, right_tree)


def predict(tree: Fork | Leaf, row: Sequence[float]) -> Label:
    """Follow the answers down to a leaf."""
    while isinstance(tree, Fork):
        tree = tree.left if row[tree.column] <= tree.threshold else tree.right
    return tree.label
