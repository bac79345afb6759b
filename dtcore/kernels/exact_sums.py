"""The rows' statistics as 64-bit whole numbers, called *words*, which add exactly.

Floats round differently when added in another order. So an amount is counted in whole multiples
of a tiny unit (about 2⁻⁶¹ of its node's total). Two questions that part the rows alike then get
the very same gain, whatever else is being searched.

Plain counts need no unit, and are small enough to share a word. In decimal: write 12 cats and
7 dogs as 012007, add 003040, and 015047 has added up both kinds at once.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dtcore.kernels.arrays import Array, Floats, Ints, add_up
from dtcore.kernels.segments import Segments

_BITS = 61
_SMALLEST_EXPONENT = -1022
_MOST_COUNTED = 2**32 - 1
_MOST_SMALL = 2  # bytes in the field of a small count, whose products fit 32 bits


class Statistic(NamedTuple):
    """What each entry adds: to one sum, or to just one of several."""

    amounts: Floats | None  # None: 1 each
    n_sums: int = 1
    which: Ints | None = None


class Tally(NamedTuple):
    """The entries' statistics as words, and the way back."""

    words: Ints  # words × entries
    n_sums: int
    field: np.dtype[Any]  # the part of a word that holds one sum
    units: Floats | None  # sums × nodes; None for plain counts

    @classmethod
    def of(cls, entries: Segments, statistics: Sequence[Statistic]) -> "Tally":
        largest = max(_largest_count(entries, statistic) for statistic in statistics)
        if largest <= _MOST_COUNTED:
            return _sharing_words(entries, statistics, np.min_scalar_type(int(largest)))
        return _in_units(entries, statistics)

    def wholes(self, words: Ints) -> Array:
        """Read summed words exactly, each in its own unit: the first axis becomes the sums."""
        if self.units is not None:
            return words
        if self.n_sums == 2 and self.field.itemsize <= _MOST_SMALL and np.little_endian:
            return _two_small_counts(words[0], 8 * self.field.itemsize)
        fields = words[..., None].view(self.field)[..., : self.n_sums]
        fields = fields.transpose(0, -1, *range(1, words.ndim)).astype(np.float64, order="C")
        return fields.reshape(len(fields) * fields.shape[1], *words.shape[1:])[: self.n_sums]

    def amounts(self, words: Ints, nodes: Ints | None) -> Floats:
        """The same as plain amounts. `nodes` labels the last axis."""
        amounts = self.wholes(words).astype(np.float64, order="C", copy=False)
        if self.units is not None and nodes is not None:
            units = self.units.take(nodes, axis=1)
            amounts *= units if words.ndim == 2 else units[:, None]
        return amounts

    def unit_ratio(self, nodes: Ints) -> Floats | float:
        """The second sum's unit ÷ the first's."""
        return 1.0 if self.units is None else (self.units[1] / self.units[0]).take(nodes)

    def squares_and_sum(self, words: Ints, n_sums: int) -> tuple[Floats, Floats]:
        """Σ whole² and Σ whole, over the first sums."""
        if n_sums == self.n_sums and self.field.itemsize <= _MOST_SMALL:
            return _squares_and_sum_in_place(words, self.field)
        squares, total = np.zeros(words.shape[1]), np.zeros(words.shape[1])
        for line in self.wholes(words)[:n_sums]:  # one at a time, to stay in cache
            whole = line.astype(np.float64)
            total += whole
            squares += np.square(whole, out=whole)
        return squares, total


def for_multiplying(wholes: Array) -> Array:
    """In a type that holds their products. Small counts stay as they are, which is quicker."""
    return wholes.astype(np.float64) if wholes.dtype == np.int64 else wholes


def _two_small_counts(word: Ints, bits: int) -> Ints:
    both, counts = word.astype(np.uint32), np.empty((2, *word.shape), np.uint32)
    np.bitwise_and(both, 2**bits - 1, out=counts[0])
    np.right_shift(both, bits, out=counts[1])
    return counts.view(np.int32)


def _squares_and_sum_in_place(words: Ints, field: np.dtype[Any]) -> tuple[Floats, Floats]:
    """With the counts still in their words. Σ count fits one field, so Σ count² fits two."""
    bits, wide = 8 * field.itemsize, np.dtype(f"u{2 * field.itemsize}")
    squares = np.zeros_like(words[0]).view(wide)
    for two_counts in words.view(wide):
        for count in two_counts & (2**bits - 1), two_counts >> bits:
            squares += np.square(count, out=count)
    return _add_fields(squares, 2 * bits), _add_fields(add_up(words), bits)


def _add_fields(words: Array, bits: int) -> Floats:
    """In decimal: 012007 × 001001 = 12019007, and 019 is 12 + 7. This uses the words up."""
    unsigned = words.view(np.uint64)
    unsigned *= (2**64 - 1) // (2**bits - 1)
    unsigned >>= 64 - bits
    return unsigned.view(np.int64).astype(np.float64)


def _largest_count(entries: Segments, statistic: Statistic) -> float:
    """The most that a node can add up to; infinite unless these are plain counts."""
    amounts, _, which = statistic
    if amounts is None:
        return float(entries.sizes.max())
    repeats_rows = which is not None and (amounts == np.rint(amounts)).all()  # as bagging does
    return float(entries.sum(amounts).max()) if repeats_rows else np.inf


def _sharing_words(
    entries: Segments, statistics: Sequence[Statistic], field: np.dtype[Any]
) -> Tally:
    n_sums = sum(statistic.n_sums for statistic in statistics)
    ones, parts = _ones(n_sums, field), []
    for statistic in statistics:
        parts.append(_words(entries, ones[:, : statistic.n_sums], statistic))
        ones = ones[:, statistic.n_sums :]
    return Tally(sum(parts[1:], parts[0]), n_sums, field, None)


def _in_units(entries: Segments, statistics: Sequence[Statistic]) -> Tally:
    field, parts, units = np.dtype(np.int64), [], []
    for amounts, n_sums, which in statistics:
        unit, whole = np.ones(len(entries)), None
        if amounts is not None:
            _, exponent = np.frexp(entries.sum(np.abs(amounts)))
            unit = np.ldexp(1.0, np.maximum(exponent - _BITS, _SMALLEST_EXPONENT))
            whole = np.ceil(amounts / entries.spread(unit))
        parts.append(_words(entries, _ones(n_sums, field), Statistic(whole, n_sums, which)))
        units += [unit] * n_sums
    return Tally(np.concatenate(parts), len(units), field, np.array(units))


def _words(entries: Segments, ones: Ints, statistic: Statistic) -> Ints:
    amounts, _, which = statistic
    words = ones.repeat(entries.n_items, axis=1) if which is None else ones.take(which, axis=1)
    if amounts is not None:
        words *= amounts.astype(np.int64)
    return words


@cache
def _ones(n_sums: int, field: np.dtype[Any]) -> Ints:
    """Words × sums: what adds 1 to each sum."""
    per_word = 8 // field.itemsize
    n_fields = -(-n_sums // per_word) * per_word
    return np.eye(n_sums, n_fields, dtype=field).view(np.int64).T.copy()
