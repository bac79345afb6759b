"""Quicker ways to the gain of two-way questions, for Gini and the variance.

Both impurities are sums of squares, so most of `Scorer.gain`'s formula cancels. Each function
takes the summed words of the candidates' left branches.
"""

import numpy as np

from dtcore.inputs.statistics import ClassCounts, Moments
from dtcore.kernels.arrays import Floats, Ints
from dtcore.kernels.exact_sums import Tally, for_multiplying
from dtcore.search.candidates import Candidates


def gain_of_two_sums(
    statistics: ClassCounts | Moments, tally: Tally, found: Candidates, words: Ints
) -> Floats:
    """gain = (ad − bc)² ÷ (left weight × right weight × weight²), and twice that for Gini.

    a and b are the left branch's two sums, and c and d the right's: the counts of two classes,
    or the weight and Σ y. ad − bc is 0 when both branches are mixed alike.
    """
    left, totals = tally.wholes(words)[:2], tally.wholes(found.totals)[:2]
    right = found.pairs.spread(totals)
    right -= left
    (a, b), (c, d) = for_multiplying(left), for_multiplying(right)
    weight = statistics.weight(totals.astype(np.float64))

    difference = a * d
    difference -= b * c
    gain: Floats = difference.astype(np.float64, copy=False)
    if isinstance(statistics, ClassCounts):  # one division, so that equal gains round alike
        a += b
        c += d
        a *= c  # now the left weight × the right
        divisor = found.pairs.spread(weight * weight / 2)
        divisor *= a
    else:
        gain *= found.pairs.spread(tally.unit_ratio(found.node) / weight)
        divisor = np.multiply(a, c, out=a)
    gain *= gain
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
