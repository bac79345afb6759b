"""Impurity: how mixed a group of rows is.

Each function takes a group's summed statistics along the first axis, and its size `n` (a weight,
if the rows have weights). Any further axes hold more groups, so one call measures every branch
of every candidate.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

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


def of_counts(criterion: Impurity, counts: ArrayLike) -> Floats:
    """A class criterion, from the counts alone."""
    lines = np.asarray(counts, np.float64)
    return criterion(lines, add_up(lines))


CLASS_CRITERIA: dict[str, Impurity] = {"gini": gini, "entropy": entropy, "gain_ratio": entropy}
NUMBER_CRITERIA: dict[str, Impurity] = {"squared_error": variance}
