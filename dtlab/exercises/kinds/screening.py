"""Quick sums that turn away unsuitable numbers. Most draws are, and a fit takes milliseconds.

They only choose the question. Its answer always comes from a fitted tree.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from dtcore import textbook
from dtcore.criteria import CRITERIA, entropy, of_counts

_TIE = 1e-9


class ScreenedGain(NamedTuple):
    """Named as the columns of `candidates()` are, so that one rule can judge either."""

    gain: float
    branch_rows: list[int]
    branch_impurities: list[float]

    @property
    def split_information(self) -> float:
        return float(of_counts(entropy, self.branch_rows))


class ScreenedCut(NamedTuple):
    feature: str
    threshold: float
    scored: ScreenedGain


class Branch(NamedTuple):
    """A node that splits. A cost is Gini × rows."""

    as_leaf: float
    as_branch: float
    leaves: int


@lru_cache(maxsize=4096)
def impurity(criterion: str, *counts: int) -> float:
    return float(of_counts(CRITERIA[criterion].impurity, counts))


def score(criterion: str, branches: Sequence[Sequence[int]]) -> ScreenedGain:
    """Of a split, from the rows of each class in each branch."""
    sizes = [sum(counts) for counts in branches]
    impurities = [impurity(criterion, *counts) for counts in branches]
    after = sum(n * each for n, each in zip(sizes, impurities, strict=True)) / sum(sizes)
    before = impurity(criterion, *map(sum, zip(*branches, strict=True)))
    return ScreenedGain(before - after, sizes, impurities)


def cuts(columns: Mapping[str, Sequence[int]], y: Sequence[int]) -> list[ScreenedCut]:
    """Every threshold for classes 0 and 1, by Gini, in the order of `candidates()`."""
    rows, found = list(zip(*columns.values(), strict=True)), []
    for column, (name, values) in enumerate(columns.items()):
        for threshold in textbook.thresholds(values):
            _, left, _, right = textbook.split(rows, y, column, threshold)
            scored = score("gini", [_counts(left), _counts(right)])
            found.append(ScreenedCut(name, threshold, scored))
    return found


def highest(gains: Sequence[float]) -> list[int]:
    """The places of the best, with any that tie."""
    top = max(gains, default=0.0)
    return [at for at, gain in enumerate(gains) if gain > top - _TIE]


def branches(columns: Mapping[str, Sequence[int]], y: Sequence[int], depth: int) -> list[Branch]:
    """The nodes that split in a Gini tree of at most this depth, root first."""
    rows = list(zip(*columns.values(), strict=True))
    return _branches(textbook.grow(rows, y, depth), rows, y)


def _branches(
    tree: textbook.Fork | textbook.Leaf, rows: textbook.Rows, y: textbook.Labels
) -> list[Branch]:
    if isinstance(tree, textbook.Leaf):
        return []
    left_rows, left, right_rows, right = textbook.split(rows, y, tree.column, tree.threshold)
    below, as_branch = [], 0.0
    for child, its_rows, its_y in ((tree.left, left_rows, left), (tree.right, right_rows, right)):
        under = _branches(child, its_rows, its_y)
        as_branch += under[0].as_branch if under else _cost(its_y)
        below += under
    return [Branch(_cost(y), as_branch, len(below) + 2), *below]


def _counts(y: textbook.Labels) -> tuple[int, int]:
    return y.count(0), y.count(1)


def _cost(y: textbook.Labels) -> float:
    return len(y) * impurity("gini", *_counts(y))
