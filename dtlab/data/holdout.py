"""Set rows aside for validation and for a final test, seeded and stratified."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtlab.data.dataset import Dataset
from dtlab.data.errors import DataError

Rows = NDArray[np.intp]

SMALL_TABLE = 30  # up to this many rows, all of them train by default
DEFAULT_HOLDOUT = 0.4
QUANTILE_BANDS = 10


@dataclass(frozen=True, eq=False)
class RowSplit:
    """Sorted row positions. Every row is in exactly one of the three."""

    train: Rows
    validation: Rows
    test: Rows


def default_share(n_rows: int) -> float:
    return 0.0 if n_rows <= SMALL_TABLE else DEFAULT_HOLDOUT


def split_rows(dataset: Dataset, seed: int = 0, holdout: float | None = None) -> RowSplit:
    """Hold out a share of the rows, halved between validation and test.

    Every class keeps a training row, even if that holds out fewer rows than were asked for.
    A split that came with the table stands, whatever the seed and the share.
    """
    if dataset.parts is not None:
        parts = ("train", "validation", "test")
        return RowSplit(*(np.flatnonzero(dataset.parts == part) for part in parts))
    rows = np.arange(len(dataset.target))
    if holdout is None:
        holdout = default_share(len(rows))
    if not 0 <= holdout < 1:
        raise DataError(f"The held-out share must be at least 0 and below 1, not {holdout}.")
    strata, rng = _strata(dataset), np.random.default_rng(seed)
    train, held = _draw(rows, strata, round(holdout * len(rows)), rng)
    # Dealing alternately, stratum by stratum, halves each stratum to within one row.
    dealt = _shuffled_by_stratum(held, strata, rng)
    return RowSplit(train, np.sort(dealt[::2]), np.sort(dealt[1::2]))


def resplits(
    dataset: Dataset, split: RowSplit, repeats: int, seed: int = 0
) -> list[tuple[Rows, Rows]]:
    """`repeats` (train, validation) pairs: the split's own, then new draws from the same rows."""
    strata, rng = _strata(dataset), np.random.default_rng([seed, 1])
    pool = np.sort(np.concatenate([split.train, split.validation]))
    others = [_draw(pool, strata, len(split.validation), rng) for _ in range(repeats - 1)]
    return [(split.train, split.validation), *others][:repeats]


def _strata(dataset: Dataset) -> Rows:
    """A number for each row: its class, or its quantile band of a numeric target."""
    if dataset.task == "classification":
        return pd.factorize(dataset.target)[0]
    size = len(dataset.target)
    rank = np.argsort(np.argsort(dataset.target.to_numpy(), kind="stable"))
    return rank * min(QUANTILE_BANDS, max(1, size // 5)) // size


def _shuffled_by_stratum(rows: Rows, strata: Rows, rng: np.random.Generator) -> Rows:
    shuffled = rng.permutation(rows)
    return shuffled[np.argsort(strata[shuffled], kind="stable")]


def _draw(rows: Rows, strata: Rows, count: int, rng: np.random.Generator) -> tuple[Rows, Rows]:
    """(kept, drawn): `count` rows drawn in proportion to the strata, never a stratum's last."""
    ordered = _shuffled_by_stratum(rows, strata, rng)
    stratum = strata[ordered]
    size = np.bincount(stratum)[stratum]
    rank = np.arange(len(ordered)) - np.searchsorted(stratum, stratum)
    # Each stratum is spread evenly over 0..1, so any head of the queue is in proportion.
    queue = np.argsort((rank + 0.5) / size, kind="stable")
    drawn = queue[rank[queue] < size[queue] - 1][:count]
    return np.sort(np.delete(ordered, drawn)), np.sort(ordered[drawn])
