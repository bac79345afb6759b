"""The small tables that a function is tried on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from dtlab.exercises.stable_random import StableRandom

CLASSES = ("cat", "dog", "rat")
Row = tuple[float, ...]


@dataclass(frozen=True)
class Case:
    rows: tuple[Row, ...]
    labels: tuple[int, ...]  # positions in CLASSES
    threshold: float = 0.0  # for a function that is given a question, with `column`
    column: int = 0
    max_depth: int | None = None
    min_samples_leaf: int = 1

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def size(self) -> tuple[int, int, int]:
        limits = (self.max_depth is not None) + self.min_samples_leaf
        return len(self.rows), self.width, limits

    def values(self, column: int) -> list[float]:
        return [row[column] for row in self.rows]

    def only(self, kept: Sequence[int]) -> "Case":
        rows, labels = (self.rows[i] for i in kept), (self.labels[i] for i in kept)
        return replace(self, rows=tuple(rows), labels=tuple(labels))

    def sides(
        self, column: int, threshold: float, strictly: bool = False
    ) -> tuple[list[int], list[int]]:
        """The positions of the rows that go left, and of those that go right."""
        values = self.values(column)
        left = [i for i, v in enumerate(values) if (v < threshold if strictly else v <= threshold)]
        return left, [i for i in range(len(values)) if i not in left]

    def smaller(self) -> Iterator["Case"]:
        """The same with one row, one column or one limit less."""
        count = len(self.rows)
        for dropped in range(count if count > 1 else 0):
            yield self.only([i for i in range(count) if i != dropped])
        for gone in range(self.width if self.width > 1 else 0):
            rows = tuple(row[:gone] + row[gone + 1 :] for row in self.rows)
            yield replace(self, rows=rows, column=max(0, self.column - (gone <= self.column)))
        if self.max_depth is not None:
            yield replace(self, max_depth=None)
        if self.min_samples_leaf > 1:
            yield replace(self, min_samples_leaf=1)


@cache
def tables() -> tuple[Case, ...]:
    """They hold repeats, ties, 0, negative numbers and fractions, where bugs like to hide."""
    dice, found = StableRandom("checker"), []
    for number in range(120):
        count, width = (1, 2, 3, 4, 5, 6, 7, 8, 9, 9)[number // 12], 1 + number % 3
        low, high, unit = dice.pick([(1, 9, 1), (1, 9, 1), (1, 3, 1), (-3, 3, 1), (0, 9, 0.25)])
        rows = tuple(tuple(v * unit for v in dice.several(width, low, high)) for _ in range(count))
        labels = tuple(dice.several(count, 0, 2 if number % 4 == 3 else 1))
        column = dice.between(0, width - 1)
        threshold = dice.pick(rows)[column] + dice.pick([0, unit / 2])
        depth, least = dice.pick([None, 1, 2, 3]), dice.pick([1, 1, 2, 3])
        found.append(Case(rows, labels, threshold, column, depth, least))
    found += [
        Case(((1,), (1,)), (0, 1)),
        Case(((-1,), (1,)), (0, 1)),
        Case(((1,), (2,), (3,)), (0, 1, 2), 1.5),
        Case(((0, 0), (0, 1), (1, 0), (1, 1)), (0, 1, 1, 0)),
    ]
    return tuple(sorted(found, key=lambda case: case.size))
