"""Quicker ways to the gain of two-way questions, for Gini and the variance.

Both impurities are sums of squares, so most of `Scorer.gain`'s formula cancels. Each function
takes the summed words of the candidates' left branches.
"""

import numpy as np

from dtcore.inputs.statistics import ClassCounts, Moments
from dtcore.kernels.arrays import Floats, Ints
from dtcore.kernels.exact_sums import Tally
from dtcore.search.candidates import Candidates


def gain_of_two_sums(
    statistics: ClassCounts | Moments, tally: Tally, found: Candidates, left: Ints
) -> Floats:
    """gain = (aB − bA)² ÷ (left weight × right weight × weight²), and twice that for Gini.

    a and b are the left branch's two sums, and A and B the parent's: the counts of two classes,
    or the weight and Σ y. aB − bA is 0 when the branch is mixed just as its parent is.
    """
    each = found.pairs.spread
    sums, totals = tally.wholes(left)[:2], tally.wholes(found.totals)[:2]
    left_weight, weight = statistics.weight(sums), statistics.weight(totals)
    right_weight = each(weight)
    right_weight -= left_weight
    a, b = sums.astype(np.float64, copy=False)
    totals = totals * tally.unit_ratio(found.node)

    gain: Floats = found.pairs.times(totals[1], a)
    gain -= found.pairs.times(totals[0], b)
    gain *= gain
    divisor = np.square(weight, dtype=np.float64) / (
        2 if isinstance(statistics, ClassCounts) else 1
    )
    divisor = found.pairs.times(divisor, left_weight)
    divisor *= right_weight
    gain /= divisor
    return gain


def gini_gain(n_classes: int, tally: Tally, found: Candidates, left: Ints) -> Floats:
    """gain = (left's Σ count² ÷ its weight + right's − parent's) ÷ parent's weight"""
    gain, weight = tally.squares_and_sum(left, n_classes)
    gain /= weight
    squares, weight = tally.squares_and_sum(found.right_of(left), n_classes)
    squares /= weight
    gain += squares
    squares, weight = tally.squares_and_sum(found.totals, n_classes)
    gain -= found.pairs.spread(squares / weight)
    gain /= found.pairs.spread(weight)
    return gain
