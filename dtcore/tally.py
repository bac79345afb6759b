"""Exact sums of the rows' statistics.

Floats round differently when added in another order. So each statistic is counted in whole
multiples of a tiny unit (about 2⁻⁶¹ of its node's total), and whole numbers add exactly. Two
questions that part the rows alike then get the very same gain, whatever else is being searched.
"""

from collections.abc import Callable

import numpy as np

from dtcore.arrays import Array, Floats, Ints
from dtcore.segments import Segments

_BITS = 61
_SMALLEST_EXPONENT = -1022


class Tally:
    """The statistics of each entry of a level."""

    def __init__(self, entries: Segments, by_ticket: Callable[[Array], Array]) -> None:
        self.entries, self._by_ticket = entries, by_ticket
        self.n_statistics = 0
        self._parts: list[tuple[slice, Ints | None, Ints | None]] = []
        self._units: list[tuple[slice, Floats]] = []

    def add(self, amounts: Floats | None) -> None:
        """One more statistic. None counts 1 for each entry."""
        self.add_one_of(1, None, amounts)

    def add_one_of(self, count: int, which: Ints | None, amounts: Floats | None) -> None:
        """`count` more statistics, of which each entry adds to one alone."""
        statistics, whole = slice(self.n_statistics, self.n_statistics + count), None
        self.n_statistics += count
        if amounts is not None:
            _, exponent = np.frexp(self.entries.sum(np.abs(amounts)))
            unit = np.ldexp(1.0, np.maximum(exponent - _BITS, _SMALLEST_EXPONENT))
            whole = self._by_ticket(np.ceil(amounts / self.entries.spread(unit)).astype(np.int64))
            self._units.append((statistics, unit))
        self._parts.append((statistics, None if which is None else self._by_ticket(which), whole))

    def sum_by(self, bins: Ints | None, n_bins: int, tickets: Ints) -> Ints:
        """Statistics × bins: each ticket's entry added to its bin, or with no `bins` on its own."""
        make = np.empty if bins is None else np.zeros
        sums: Ints = make((self.n_statistics, n_bins), np.int64 if self._units else np.int32)
        one = sums.dtype.type(1)
        for statistics, which, whole in self._parts:
            amounts, part = one if whole is None else whole.take(tickets), sums[statistics]
            if bins is not None:
                cells = bins if which is None else which.take(tickets) * np.intp(n_bins) + bins
                np.add.at(part.ravel(), cells, amounts)
            elif which is None:
                part[:] = amounts
            else:
                part[:] = which.take(tickets) == np.arange(len(part), dtype=which.dtype)[:, None]
                if whole is not None:
                    part *= amounts
        return sums

    def to_amounts(self, sums: Array, nodes: Ints, within: Segments | None = None) -> Floats:
        """Turn units into real amounts; floats in place. The last axis is `nodes` over `within`."""
        amounts = sums.astype(np.float64, copy=False)
        for statistics, units in self._units:
            unit = units.take(nodes)
            amounts[statistics] *= unit if within is None else within.spread(unit)
        return amounts
