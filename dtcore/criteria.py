"""Criteria: how mixed a group of rows is, and how questions are ranked.

An impurity takes a group's summed statistics along the first axis, and its size `n` (a weight,
if the rows have weights). Any further axes hold more groups, so one call measures every branch
of every candidate.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dtcore.inputs.statistics import ClassCounts, Gradients, Moments
from dtcore.kernels.arrays import Floats, add_up

Impurity = Callable[[Floats, Floats], Floats]

_TINY = np.finfo(np.float64).tiny


def gini(counts: Floats, n: Floats) -> Floats:
    """1 − Σ p²: the chance that two rows drawn at random differ in class."""
    purity = add_up(np.square(counts))
    purity /= np.square(n)
    return 1.0 - purity


def entropy(counts: Floats, n: Floats) -> Floats:
    """−Σ p log₂ p: the bits needed, on average, to name a row's class."""
    return add_up(information(counts / n))


def information(shares: Floats) -> Floats:
    """−p log₂ p, which is 0 at p = 0."""
    return 0.0 - shares * np.log2(shares + _TINY)


def error_rate(counts: Floats, n: Floats) -> Floats:
    """1 − max p: the share of rows that the commonest class gets wrong."""
    impurity: Floats = 1.0 - counts.max(axis=0) / n
    return impurity


def variance(sums: Floats, n: Floats) -> Floats:
    """The mean of the squares less the square of the mean."""
    _, total, total_of_squares = sums
    mean = total / n
    impurity: Floats = total_of_squares / n - mean * mean
    return impurity


def similarity(sums: Floats, n: Floats, reg_lambda: float = 0.0) -> Floats:
    """(Σ y)² ÷ (n + λ): how much of Σ y² one value for the whole group takes away."""
    removed: Floats = np.square(sums[1])
    removed /= n + reg_lambda if reg_lambda else n
    return removed


def penalised_error(sums: Floats, n: Floats, reg_lambda: float) -> Floats:
    """What is left of Σ y², for each unit of weight. At λ = 0 it is the variance."""
    impurity: Floats = (sums[2] - similarity(sums, n, reg_lambda)) / n
    return impurity


def of_counts(impurity: Impurity, counts: ArrayLike) -> Floats:
    """An impurity of classes, from the counts alone."""
    lines = np.asarray(counts, np.float64)
    return impurity(lines, add_up(lines))


class Formula(NamedTuple):
    """An impurity as it is written out: `start`, and then `sign` and `term` for each class.

    A term may hold {p}, the class's share. Over rows it may hold {less_mean}, such as "− 3.5".
    """

    start: str
    sign: str
    term: str
    over: Literal["classes", "the commonest class", "rows"] = "classes"


@dataclass(frozen=True)
class Criterion:
    """All that the search and the app know of one way to score questions."""

    name: str  # in parameters and links
    label: str  # in menus
    impurity_name: str  # in sentences
    impurity: Impurity
    formula: Formula
    statistics: ClassCounts | Moments = ClassCounts()  # noqa: RUF009, as it holds nothing
    by_ratio: bool = False  # the score is the gain ÷ the split information, not the gain
    # If n × impurity is Σ y² less this, the search needs no squares: they cancel in a gain.
    similarity: Impurity | None = None

    @property
    def is_sum_of_squares(self) -> bool:
        """Whether the shortcuts in `search/shortcuts.py` give its gain."""
        return self.impurity in (gini, variance)

    @property
    def is_second_order(self) -> bool:
        """Whether it is XGBoost's, whose score is the gain × the node's weight."""
        return isinstance(self.statistics, Gradients)

    @property
    def score_name(self) -> str:
        return "gain ratio" if self.by_ratio else "gain"

    def score(self, gain: Floats, split_information: Floats | None) -> Floats:
        """What questions are ranked by."""
        return gain / split_information if self.by_ratio and split_information is not None else gain


GINI = Criterion("gini", "Gini", "Gini", gini, Formula("1", "−", "({p})²"))
ENTROPY = Criterion("entropy", "Entropy", "entropy", entropy, Formula("", "−", "{p} log₂ {p}"))
GAIN_RATIO = replace(ENTROPY, name="gain_ratio", label="Gain ratio", by_ratio=True)
ERROR_RATE = Criterion(
    "error_rate", "Error rate", "error rate", error_rate,
    Formula("1", "−", "{p}", "the commonest class"),
)  # fmt: skip
SQUARED_ERROR = Criterion(
    "squared_error", "Squared error", "variance", variance,
    Formula("", "Σ", "(y {less_mean})²", "rows"), Moments(), similarity=similarity,
)  # fmt: skip


def second_order(reg_lambda: float) -> Criterion:
    """XGBoost's gain: the branches' similarity less the node's."""
    return Criterion(
        "second_order", "Second-order gain", "similarity",
        partial(penalised_error, reg_lambda=reg_lambda), SQUARED_ERROR.formula,
        Gradients(reg_lambda), similarity=partial(similarity, reg_lambda=reg_lambda),
    )  # fmt: skip


# What the models, the commands and the app offer.
CRITERIA = {each.name: each for each in (GINI, ENTROPY, GAIN_RATIO, SQUARED_ERROR)}


def _on(statistics: type) -> dict[str, Criterion | Impurity]:
    """A program may add to these: a criterion, or just an impurity."""
    return {name: c for name, c in CRITERIA.items() if isinstance(c.statistics, statistics)}


CLASS_CRITERIA, NUMBER_CRITERIA = _on(ClassCounts), _on(Moments)
