"""Scores for every depth and leaf size, over repeated splits of the rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.curves import score_grid
from dtcore.kernels.arrays import Floats
from dtlab.data import limits
from dtlab.data.holdout import resplits
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.settings import DEEPEST, DEPTH_STOPS, LEAF_STOPS

REPEATS = 8
FEWEST_REPEATS = 3
FEW_LEAF_SIZES = (1, 3, 10, 30, 100)
WORK = 6_000_000  # one depth's work × trees; past it, fewer leaf sizes and then fewer repeats
LEAST_MARGIN = 0.02  # a smaller shortfall is not worth a learner's notice
Setting = tuple[int, int]  # positions among the depths and the leaf sizes
_EVERY_DEPTH = (*range(DEEPEST + 1), None)


@dataclass(frozen=True, eq=False)
class Sweep:
    """Accuracy, or R², as depths × leaf sizes × splits. The first split is the one on screen."""

    depths: list[int | None]
    leaf_sizes: list[float]
    train: Floats
    validation: Floats
    here: Setting  # the lab's own depth and leaf size

    @property
    def repeats(self) -> int:
        return int(self.train.shape[2])

    @cached_property
    def mean_train(self) -> Floats:
        return np.asarray(self.train.mean(axis=2))

    @cached_property
    def mean_validation(self) -> Floats:
        return np.asarray(self.validation.mean(axis=2))

    @cached_property
    def best(self) -> Setting:
        return self.best_of(slice(None), slice(None))

    def best_of(self, depths: slice, sizes: slice) -> Setting:
        """The highest mean validation score; in a tie, the shallowest, then the largest leaves."""
        scores = np.full_like(self.mean_validation, -np.inf)
        scores[depths, sizes] = self.mean_validation[depths, sizes].round(12)
        depth, size = np.unravel_index(scores[:, ::-1].argmax(), scores.shape)
        return int(depth), len(self.leaf_sizes) - 1 - int(size)

    @property
    def best_depth(self) -> Setting:
        """The peak of the curve along depth, at the lab's own leaf size."""
        return self.best_of(slice(None), slice(self.here[1], self.here[1] + 1))

    @property
    def best_leaf_size(self) -> Setting:
        return self.best_of(slice(self.here[0], self.here[0] + 1), slice(None))

    @cached_property
    def margin(self) -> float:
        """Scores closer than this count as equal. It is wider where the splits disagree more."""
        shortfalls = self.validation[self.best] - self.validation
        standard_errors = shortfalls.std(axis=2, ddof=1) / np.sqrt(self.repeats)
        return max(LEAST_MARGIN, float(np.median(standard_errors)))


def sweep_of(lab: Lab) -> Sweep:
    depth, size = lab.settings["max_depth"], lab.settings["min_samples_leaf"]
    base = lab.but(max_depth=None, min_samples_leaf=1)
    work = limits.level_work(lab.dataset)
    usual = LEAF_STOPS if work * len(LEAF_STOPS) * REPEATS <= WORK else FEW_LEAF_SIZES
    repeats = int(np.clip(WORK // (work * len(usual)), FEWEST_REPEATS, REPEATS))
    scores, sizes = _scores(base, usual, repeats), list[float](usual)
    if size not in sizes:
        place = int(np.searchsorted(sizes, size if size >= 1 else size * len(lab.split.train)))
        scores = np.insert(scores, place, _scores(base, (size,), repeats)[:, :, 0], axis=2)
        sizes.insert(place, size)
    depths = [each for each in _EVERY_DEPTH if each in (*DEPTH_STOPS, depth, None)]
    train, validation = scores[:, [_EVERY_DEPTH.index(each) for each in depths]]
    return Sweep(depths, sizes, train, validation, (depths.index(depth), sizes.index(size)))


@cached
def _scores(lab: Lab, leaf_sizes: tuple[float, ...], repeats: int) -> Floats:
    dataset = lab.dataset
    splits = resplits(dataset, lab.split, repeats, lab.seed)
    depths = [limits.depth_limit(dataset, depth) for depth in _EVERY_DEPTH]
    found = score_grid(
        lab.estimator(), dataset.features, dataset.target, splits, depths, leaf_sizes
    )
    return np.array([found.train, found.validation])
