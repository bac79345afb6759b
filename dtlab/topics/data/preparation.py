"""What a course does to a table before fitting: classes from a number, orders, a given split."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from dtlab.data.errors import DataError
from dtlab.data.given_split import marks_split
from dtlab.data.reading import ReadOptions

MOST_ORDERED = 50  # categories, which are put in order by hand
MOST_PARTS = 3  # training, validation and test

SplitMark = tuple[str, str]  # a column, and its value in the training rows


@dataclass(frozen=True)
class HeldOutFile:
    """A course's own test file."""

    name: str
    data: bytes
    options: ReadOptions


@dataclass(frozen=True)
class Preparation:
    cuts: tuple[float, ...] = ()
    classes: tuple[str, ...] = ()
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # lowest category first
    split: SplitMark | None = None
    test: HeldOutFile | None = None

    def uncut(self) -> "Preparation":
        return replace(self, cuts=(), classes=())

    def renamed(self, names: Mapping[str, str]) -> "Preparation":
        """`names` gives each column's new name."""
        orders = {names.get(column, column): order for column, order in self.orders.items()}
        split = (names.get(self.split[0], self.split[0]), self.split[1]) if self.split else None
        return replace(self, orders=orders, split=split)


def read_cuts(text: str) -> tuple[float, ...]:
    cuts = set()
    for word in re.sub(r",(\s|$)|;", " ", text).split():
        try:
            cut = float(word.replace("−", "-"))
        except ValueError:
            cut = math.nan
        if not math.isfinite(cut):
            raise DataError(
                f"“{word}” is not a plain number. Type decimals with a point, and put a space "
                "between two cuts, as in 4.5 8."
            )
        cuts.add(cut)
    return tuple(sorted(cuts))


def split_marks(frame: pd.DataFrame, target: str) -> list[SplitMark]:
    """Every way in which a column could mark the training rows, the likely columns first."""
    columns = [
        column
        for name, column in frame.items()
        if name != target and 2 <= column.nunique() <= MOST_PARTS and not column.hasnans
    ]
    columns.sort(key=lambda column: not marks_split(column))
    return [(str(each.name), value) for each in columns for value in each.astype("str").unique()]
