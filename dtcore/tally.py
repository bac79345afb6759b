"""Exact sums of the rows' statistics.

Floats round differently when added in another order. So each statistic is counted in whole
multiples of a tiny unit (about 2⁻⁶¹ of its node's total), and whole numbers add exactly. Two
questions that part the rows alike then get the very same gain, whatever else is being searched.
"""

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.segments import Segments

_BITS = 61
_SMALLEST_EXPONENT = -1022


class Tally:
    """The statistics of each entry of a level."""

    def __init__(self, entries: Segments) -> None:
        self.entries = entries
        self.n_statistics = 0
        self._parts: list[tuple[int, Ints | None, Ints | None]] = []
        self._units: list[tuple[slice, Floats]] = []

    def add(self, amounts: Floats | None) -> None:
        """One more statistic. None counts 1 for each entry."""
        self.add_one_of(1, None, amounts)

    def add_one_of(self, count: int, which: Ints | None, amounts: Floats | None) -> None:
        """`count` more statistics, of which each entry adds to one alone."""
        first, whole = self.n_statistics, None
        self.n_statistics += count
        if amounts is not None:
            _, exponent = np.frexp(self.entries.sum(np.abs(amounts)))
            unit = np.ldexp(1.0, np.maximum(exponent - _BITS, _SMALLEST_EXPONENT))
            whole = np.ceil(amounts / self.entries.spread(unit)).astype(np.int64)
            self._units.append((slice(first, first + count), unit))
        self._parts.append((first, which, whole))

    def sum_by(self, bins: Ints, n_bins: int, entries: Ints) -> Ints:
        """Add each of `entries` to its bin. The result is statistics × bins."""
        sums = np.zeros((self.n_statistics, n_bins), np.int64)
        for first, which, whole in self._parts:
            cells = bins if which is None else (which * n_bins).take(entries) + bins
            np.add.at(sums[first:].ravel(), cells, 1 if whole is None else whole.take(entries))
        return sums

    def to_floats(self, sums: Ints, nodes: Ints, within: Segments | None = None) -> Floats:
        """Whole sums as real amounts. The last axis follows `nodes`, spread over `within`."""
        amounts = sums.astype(np.float64)
        for statistics, units in self._units:
            unit = units.take(nodes)
            amounts[statistics] *= unit if within is None else within.spread(unit)
        return amounts
