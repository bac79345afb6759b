"""Whole numbers used as bits: packed pairs, subsets and random keys."""

import numpy as np

from dtcore.kernels.arrays import Array, Ints

MOST_RANKS = 2**31
_ID_BITS = 32
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def pack(ranks: Ints, entry_ids: Ints | int) -> None:
    """Turn 64-bit ranks into *cells*, in place. A cell sorts by its rank and carries its id."""
    ranks <<= _ID_BITS
    ranks += entry_ids


def ranks_of(cells: Ints) -> Ints:
    return cells >> _ID_BITS


def entry_ids_of(cells: Ints) -> Ints:
    ids: Ints = cells & (2**_ID_BITS - 1)
    return ids


def in_subset(number: Ints, item: Ints | int) -> Ints:
    """1 if an item is in the subset with this number, or else 0. Every subset holds item 0."""
    return (2 * number + 1) >> item & 1


def child_keys(keys: Array, number: Ints) -> Array:
    """SplitMix64: a well-scrambled key from a key and a small number."""
    mixed = keys + (number.astype(np.uint64) + np.uint64(1)) * _GOLDEN
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    scrambled: Array = mixed ^ (mixed >> np.uint64(31))
    return scrambled


def lots(keys: Array, count: int) -> Array:
    """Count × keys: random numbers for each key, unrelated to its children's keys."""
    return child_keys(~keys, np.arange(count)[:, None])
