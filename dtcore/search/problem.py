"""Everything that a fit starts from."""

from dataclasses import dataclass

from dtcore.inputs.features import Features
from dtcore.inputs.params import Settings
from dtcore.kernels.arrays import Floats, Ints
from dtcore.search.tasks import Task


@dataclass(frozen=True, eq=False)
class Problem:
    """One tree to grow, or many on the same table: a forest, or the folds of a curve."""

    features: Features
    task: Task
    settings: Settings
    weights: Floats  # trees × rows; a row that weighs 0 takes no part in that tree
    min_samples_leaf: Ints  # one for each tree, so that a sweep grows in one pass
    streams: tuple[int, ...] = ()  # each tree's random stream for `max_features`; all 0 by default
