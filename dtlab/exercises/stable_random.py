"""Random draws that no upgrade can change, because a hand-in holds seeds and not questions."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class StableRandom:
    """Draw n is the SHA-256 of the seed's parts and n. NumPy does not promise to keep a stream."""

    def __init__(self, *seed: str | int) -> None:
        self._seed = ":".join(map(str, seed))
        self._drawn = 0

    def between(self, low: int, high: int) -> int:
        """A whole number, with both ends included."""
        self._drawn += 1
        digest = hashlib.sha256(f"{self._seed}:{self._drawn}".encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def several(self, count: int, low: int, high: int) -> list[int]:
        return [self.between(low, high) for _ in range(count)]

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """Without replacement, in the order drawn."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
