"""Impurity: how mixed a group of rows is.

Each function takes a group's summed statistics along the first axis. Any further axes hold
more groups, so one call measures every branch of every candidate.
"""

from collections.abc import Callable

import numpy as np

from dtcore.arrays import Floats, add_up

Impurity = Callable[[Floats], Floats]

_TINY = np.finfo(np.float64).tiny


def gini(counts: Floats) -> Floats:
    """1 − Σ p²: the chance that two rows drawn at random differ in class."""
    purity = add_up(np.square(counts))
    purity /= np.square(add_up(counts))
    return 1.0 - purity


def entropy(counts: Floats) -> Floats:
    """−Σ p log₂ p: the bits needed, on average, to name a row's class."""
    shares = counts / add_up(counts)
    return add_up(information(shares))


def information(shares: Floats) -> Floats:
    """−p log₂ p, which is 0 at p = 0."""
    return 0.0 - shares * np.log2(shares + _TINY)


def error_rate(counts: Floats) -> Floats:
    """1 − max p: the share of rows that the commonest class gets wrong."""
    impurity: Floats = 1.0 - counts.max(axis=0) / add_up(counts)
    return impurity


def variance(sums: Floats) -> Floats:
    """The mean of the squares less the square of the mean."""
    weight, total, total_of_squares = sums
    mean = total / weight
    impurity: Floats = total_of_squares / weight - mean * mean
    return impurity


CLASS_CRITERIA: dict[str, Impurity] = {"gini": gini, "entropy": entropy, "gain_ratio": entropy}
NUMBER_CRITERIA: dict[str, Impurity] = {"squared_error": variance}
