"""Errors for every depth and leaf size, over repeated splits of the rows."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from dtcore.curves import score_grid
from dtcore.kernels.arrays import Floats
from dtlab.data import limits
from dtlab.data.errors import LimitError
from dtlab.data.holdout import resplits
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.settings import DEEPEST, DEPTH_STOPS, LEAF_STOPS
from dtlab.views.numbers import performance_text

REPEATS = 8
FEWEST_REPEATS = 3
FEW_LEAF_SIZES = (1, 3, 10, 30, 100)
WORK = 6_000_000  # one depth's work × trees; past it, fewer leaf sizes and then fewer repeats
LEAST_MARGIN = 0.02  # of `Sweep.unit`: a smaller shortfall is not worth a learner's notice
NOTICED_RISE = 0.1  # but in a mean squared error, this share of the lowest one is
Setting = tuple[int, int]  # positions among the depths and the leaf sizes
_EVERY_DEPTH = (*range(DEEPEST + 1), None)
_text = lru_cache(4096)(performance_text)  # every position of the sliders words the same scores


@dataclass(frozen=True, eq=False)
class Sweep:
    """Shares of rows wrong, or mean squared errors, as depths × leaf sizes × splits.

    The first split is the one on screen.
    """

    depths: list[int | None]
    leaf_sizes: list[float]
    train: Floats
    validation: Floats
    here: Setting  # the lab's own depth and leaf size
    held_out_name: str
    regression: bool

    @property
    def is_whole(self) -> bool:
        """Whether it reaches the tree with no depth limit, which may be too much work."""
        return self.depths[-1] is None

    @property
    def repeats(self) -> int:
        return int(self.train.shape[2])

    @cached_property
    def mean_train(self) -> Floats:
        return np.asarray(self.train.mean(axis=2))

    @cached_property
    def mean_validation(self) -> Floats:
        return np.asarray(self.validation.mean(axis=2))

    @property
    def unit(self) -> float:
        """Errors are judged as shares of this, so that the target's units do not matter.

        For numbers it is the error of a single leaf.
        """
        return (float(self.mean_validation[0, 0]) if self.regression else 0) or 1

    def text(self, error: float) -> str:
        return _text(error, self.regression)

    @cached_property
    def best(self) -> Setting:
        return self.best_of(slice(None), slice(None))

    def best_of(self, depths: slice, sizes: slice) -> Setting:
        """The lowest mean validation error; in a tie, the shallowest, then the largest leaves."""
        errors = np.full_like(self.mean_validation, np.inf)
        errors[depths, sizes] = (self.mean_validation[depths, sizes] / self.unit).round(12)
        depth, size = np.unravel_index(errors[:, ::-1].argmin(), errors.shape)
        return int(depth), len(self.leaf_sizes) - 1 - int(size)

    @property
    def best_depth(self) -> Setting:
        """The best point of the curve along depth, at the lab's own leaf size."""
        return self.best_of(slice(None), slice(self.here[1], self.here[1] + 1))

    @property
    def best_leaf_size(self) -> Setting:
        return self.best_of(slice(self.here[0], self.here[0] + 1), slice(None))

    @cached_property
    def margin(self) -> float:
        """Errors closer than this count as equal. It is wider where the splits disagree more."""
        margin = LEAST_MARGIN * self.unit
        if self.regression:
            margin = min(margin, NOTICED_RISE * float(self.mean_validation[self.best]))
        if self.repeats > 1:
            shortfalls = self.validation - self.validation[self.best]
            standard_errors = shortfalls.std(axis=2, ddof=1) / np.sqrt(self.repeats)
            margin = max(margin, float(np.median(standard_errors)))
        return margin + 1e-9 * self.unit


def sweep_of(lab: Lab) -> Sweep:
    depth, size = lab.settings["max_depth"], lab.settings["min_samples_leaf"]
    base = lab.but(max_depth=None, min_samples_leaf=1)
    work = limits.level_work(lab.dataset)
    usual = LEAF_STOPS if work * len(LEAF_STOPS) * REPEATS <= WORK else FEW_LEAF_SIZES
    repeats = int(np.clip(WORK // (work * len(usual)), FEWEST_REPEATS, REPEATS))
    if lab.dataset.parts is not None:  # a shuffle would train on the course's own held-out rows
        repeats = 1
    errors, sizes = _affordable(base, usual, repeats), list[float](usual)
    if size not in sizes:
        place = int(np.searchsorted(sizes, size if size >= 1 else size * len(lab.split.train)))
        own = _affordable(base, (size,), repeats)[:, : errors.shape[1], 0]
        errors = np.insert(errors[:, : own.shape[1]], place, own, axis=2)
        sizes.insert(place, size)
    reached = _EVERY_DEPTH[: errors.shape[1]]
    if depth not in reached:
        raise LimitError(
            "Sharing this table's rows with missing values among the branches is too much work "
            f"past depth {reached[-1]}. Choose that depth or less, or another way to handle "
            "missing values (the setting named missing)."
        )
    depths = [each for each in reached if each in (*DEPTH_STOPS, depth, None)]
    train, validation = errors[:, [_EVERY_DEPTH.index(each) for each in depths]]
    here = depths.index(depth), sizes.index(size)
    regression = lab.dataset.task == "regression"
    return Sweep(depths, sizes, train, validation, here, lab.dataset.held_out_name, regression)


@cached
def _affordable(lab: Lab, leaf_sizes: tuple[float, ...], repeats: int) -> Floats:
    """Errors at every depth, or at as many as fit the limit on shared rows."""
    with suppress(LimitError):
        return _errors(lab, _EVERY_DEPTH, leaf_sizes, repeats)
    # The shares multiply at each depth, so the early tries cost little.
    errors = _errors(lab, _EVERY_DEPTH[:2], leaf_sizes, repeats)
    with suppress(LimitError):
        for count in range(3, len(_EVERY_DEPTH)):
            errors = _errors(lab, _EVERY_DEPTH[:count], leaf_sizes, repeats)
    return errors


def _errors(
    lab: Lab, asked: tuple[int | None, ...], leaf_sizes: tuple[float, ...], repeats: int
) -> Floats:
    dataset = lab.dataset
    splits = resplits(dataset, lab.split, repeats, lab.seed)
    depths = [limits.depth_limit(dataset, depth) for depth in asked]
    found = score_grid(
        lab.estimator(), dataset.features, dataset.target, splits, depths, leaf_sizes
    )
    return np.array([found.train_loss, found.validation_loss])
