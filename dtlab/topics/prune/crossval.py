"""Cross-validation, on the training rows alone, of alpha and of depth."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dtcore.curves import Scores, alpha_scores, score_grid
from dtcore.kernels.arrays import Floats, Ints
from dtcore.prune import cost_complexity, cut_at_alpha, pruning_path
from dtcore.tree.splits import TIE
from dtcore.tree.structure import Tree
from dtlab.data import limits
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of

MOST_ALPHAS = 40
DEEPEST = 20
# Folds, by the work of one depth of the tree.
FOLDS = ((100_000, 10), (2_000_000, 5), (np.inf, 3))


@dataclass(frozen=True, eq=False)
class Curve:
    """Settings from the largest tree to the smallest."""

    settings: list[Any]
    leaves: Ints  # of the tree grown on all the training rows
    train: Floats
    errors: Floats  # settings × folds

    @property
    def mean(self) -> Floats:
        mean: Floats = self.errors.mean(axis=1)
        return mean

    @property
    def standard_error(self) -> Floats:
        spread: Floats = self.errors.std(axis=1, ddof=1) / np.sqrt(self.errors.shape[1])
        return spread

    @property
    def best(self) -> int:
        return self._smallest_within(self.mean.min())

    @property
    def ceiling(self) -> float:
        return float(self.mean[self.best] + self.standard_error[self.best])

    @property
    def chosen(self) -> int:
        """The one-standard-error rule: the smallest tree that is about as good as the best."""
        return self._smallest_within(self.ceiling)

    def _smallest_within(self, error: float) -> int:
        return int((self.mean <= error * (1 + TIE)).nonzero()[0][-1])


@cached
def alpha_curve(lab: Lab) -> Curve:
    """The lab's tree must have a split."""
    alphas, leaves = typical_alphas(scene_of(lab).tree)
    return _curve(alphas, leaves, alpha_scores(*_trial(lab), alphas))


def alpha_in_use(lab: Lab, grown: Lab) -> float:
    """The lab's `ccp_alpha` or, until one is set, the one that the rule chooses for `grown`."""
    if alpha := lab.settings["ccp_alpha"]:
        return float(alpha)
    curve = alpha_curve(grown)
    return float(curve.settings[curve.chosen])


@cached
def depth_curve(lab: Lab) -> Curve:
    tree = scene_of(lab).tree
    depths = list(range(min(tree.height, DEEPEST), -1, -1))
    leaves = np.array([len(tree.cut_at_depth(depth).leaves) for depth in depths])
    scores = score_grid(*_trial(lab), depths, [lab.settings["min_samples_leaf"]])
    return _curve(depths, leaves, Scores._make(each[:, 0] for each in scores))


def typical_alphas(tree: Tree) -> tuple[list[float], Ints]:
    """For each tree on the pruning path, a short alpha from the middle of those that give it."""
    starts, _, leaves = pruning_path(cost_complexity(tree))
    kept = np.arange(len(starts))
    if len(kept) > MOST_ALPHAS:  # evenly by ratio of size, which keeps all the smallest trees
        sizes = np.geomspace(1, leaves[0], MOST_ALPHAS)
        kept = np.unique(np.abs(leaves - sizes[:, None]).argmin(axis=1))
    ends = np.append(starts[1:], 4 * starts[-1])
    # Never 0, which as `ccp_alpha` means that none is chosen. So a split that gains nothing is cut.
    alphas = [_short_between(starts[i] or ends[i] / 4, ends[i]) for i in kept]
    return alphas, np.append(len(cut_at_alpha(tree, alphas[0]).leaves), leaves[kept[1:]])


def _short_between(low: float, high: float) -> float:
    middle = float(np.sqrt(low * high))
    shorter = (float(f"{middle:.{count}g}") for count in range(2, 16))
    return next((alpha for alpha in shorter if low < alpha < high * (1 - 2 * TIE)), middle)


def _trial(lab: Lab) -> tuple[Any, Any, Any, int]:
    """The model, its rows (shuffled, as a file may be sorted) and the number of folds."""
    dataset = lab.dataset
    rows = np.random.default_rng(lab.seed).permutation(lab.split.train)
    folds = next(count for most, count in FOLDS if limits.level_work(dataset) < most)
    model = lab.but(max_depth=limits.depth_limit(dataset, lab.settings["max_depth"])).estimator()
    return model, dataset.features.iloc[rows], dataset.target.iloc[rows], min(folds, len(rows))


def _curve(settings: list[Any], leaves: Ints, scores: Scores) -> Curve:
    return Curve(settings, leaves, scores.train_loss.mean(axis=1), scores.validation_loss)
