"""Index arithmetic for working on many nodes at once.

One flat array holds the items of many groups, end to end. With sizes (2, 3), the array
[a, b, c, d, e] is the two segments [a, b] and [c, d, e]. Every method works along the last axis.
"""

import numpy as np

from dtcore.kernels.arrays import Array, Flags, Ints

_LONG_STRETCHES = 0.9  # the share of items kept


class Segments:
    """Consecutive, non-empty stretches of a flat array."""

    __slots__ = ("ends", "sizes", "starts")

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.ends: Ints = np.add.accumulate(sizes)
        self.starts: Ints = self.ends - sizes

    @classmethod
    def starting_at(cls, starts: Ints, n_items: int) -> "Segments":
        sizes = np.empty(len(starts), np.intp)
        sizes[:-1] = starts[1:]
        sizes[-1:] = n_items
        return cls(sizes - starts)

    @classmethod
    def of_equal(cls, labels: Array) -> "Segments":
        """A segment for each stretch of equal labels."""
        return cls.starting_at(changes(labels).nonzero()[0], len(labels))

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def n_items(self) -> int:
        return int(self.ends[-1]) if len(self.ends) else 0

    def spread(self, per_segment: Array) -> Array:
        """Give each item its segment's value: [x, y] -> [x, x, y, y, y]."""
        return per_segment.repeat(self.sizes, axis=-1)

    def owners(self) -> Ints:
        """Each item's segment: [0, 0, 1, 1, 1]."""
        return self.spread(np.arange(len(self.sizes)))

    def ranks(self) -> Ints:
        """Each item's place in its segment: [0, 1, 0, 1, 2]."""
        return self.counting_from(0)

    def counting_from(self, firsts: Ints | int) -> Ints:
        """Count up within each segment: firsts [10, 20] -> [10, 11, 20, 21, 22]."""
        counted: Ints = self.spread(firsts - self.starts)
        counted += np.arange(len(counted))
        return counted

    def sum(self, items: Array) -> Array:
        return np.add.reduceat(items, self.starts, axis=-1)

    def max(self, items: Array) -> Array:
        return np.maximum.reduceat(items, self.starts, axis=-1)

    def min(self, items: Array) -> Array:
        return np.minimum.reduceat(items, self.starts, axis=-1)

    def first_best(self, scores: Array, tolerance: Array) -> Ints:
        """Where each segment first comes within its tolerance of its highest score."""
        near_best = (scores >= self.spread(self.max(scores) - tolerance)).nonzero()[0]
        if len(near_best) == len(self.sizes):
            return near_best
        return near_best[near_best.searchsorted(self.starts)]

    def select(self, keep: Flags) -> tuple["Segments", Ints]:
        """The kept segments, and where their items were."""
        return Segments(self.sizes[keep]), self.spread(keep).nonzero()[0]


def changes(values: Array) -> Flags:
    """True at the first value, and wherever one differs from the one before."""
    changed = np.empty(values.shape, bool)
    changed[..., :1] = True
    np.not_equal(values[..., 1:], values[..., :-1], out=changed[..., 1:])
    return changed


def running_sums(lines: Ints) -> Ints:
    """[1, 2, 3] -> [1, 3, 6] on each line.

    The sum of any stretch is then one subtraction, which is exact even if the sums overflowed.
    """
    return np.add.accumulate(lines, axis=1)


def sums_up_to(running: Ints, lasts: Ints) -> Ints:
    """From running sums, the sum of each stretch. One begins where the one before it ends."""
    sums = running.take(lasts, axis=1)
    sums[:, 1:] -= sums[:, :-1]
    return sums


def kept(lines: Array, keep: Flags) -> Array:
    """`lines[:, keep]`, by the quickest way: a mask copies long stretches well, but not short."""
    if len(lines) == 1 and np.count_nonzero(keep) > _LONG_STRETCHES * len(keep):
        line: Array = lines[0][keep]
        return line[None]
    return lines.take(keep.nonzero()[0], axis=1, mode="clip")


def in_turn(firsts: Array, seconds: Array | int) -> Array:
    """[a, b] and [x, y] -> [a, x, b, y]."""
    both = np.empty((*firsts.shape[:-1], 2 * firsts.shape[-1]), firsts.dtype)
    both[..., ::2], both[..., 1::2] = firsts, seconds
    return both
