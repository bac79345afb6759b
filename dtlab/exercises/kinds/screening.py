"""Quick sums that turn away unsuitable numbers. Most draws are, and a fit takes milliseconds.

They only choose the question. Its answer always comes from a fitted tree.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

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
    found, n, ones = [], len(y), sum(y)
    before = impurity("gini", n - ones, ones)
    for name, x in columns.items():
        rows, seen = sorted(zip(x, y, strict=True)), 0
        for left in range(1, n):
            (low, label), (high, _) = rows[left - 1], rows[left]
            seen += label
            if low < high:
                yes = impurity("gini", left - seen, seen)
                no = impurity("gini", n - left - ones + seen, ones - seen)
                gain = before - (left * yes + (n - left) * no) / n
                found.append(
                    ScreenedCut(
                        name, (low + high) / 2, ScreenedGain(gain, [left, n - left], [yes, no])
                    )
                )
    return found


def highest(gains: Sequence[float]) -> list[int]:
    """The places of the best, with any that tie."""
    top = max(gains, default=0.0)
    return [at for at, gain in enumerate(gains) if gain > top - _TIE]


def branches(columns: Mapping[str, Sequence[int]], y: Sequence[int], depth: int) -> list[Branch]:
    """The nodes that split in a Gini tree of at most this depth, root first."""
    if not depth or len(set(y)) < 2 or not (found := cuts(columns, y)):
        return []
    name, threshold, scored = found[highest([cut.scored.gain for cut in found])[0]]
    below, as_branch = [], 0.0
    for passes, n, mix in zip((True, False), *scored[1:], strict=True):
        rows = [at for at, value in enumerate(columns[name]) if (value <= threshold) == passes]
        part = {each: [x[at] for at in rows] for each, x in columns.items()}
        under = branches(part, [y[at] for at in rows], depth - 1)
        as_branch += under[0].as_branch if under else n * mix
        below += under
    as_leaf = len(y) * impurity("gini", len(y) - sum(y), sum(y))
    return [Branch(as_leaf, as_branch, len(below) + 2), *below]
