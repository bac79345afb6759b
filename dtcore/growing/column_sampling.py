"""Which columns a node may ask about, under `max_features`.

A node's draw depends only on the seed and its path from the root, so that growing a tree
deeper never changes the nodes above.
"""

import numpy as np

from dtcore.inputs.features import MISSING
from dtcore.kernels.arrays import Array, Flags
from dtcore.kernels.bits import child_keys, lots
from dtcore.search.frontier import Frontier
from dtcore.search.problem import Problem


def root_keys(problem: Problem) -> Array:
    seed = child_keys(np.array([problem.settings.seed], np.uint64), np.zeros(1, int))
    return child_keys(seed, np.array(problem.streams or [0] * len(problem.weights)))


def draw_columns(problem: Problem, frontier: Frontier, keys: Array) -> Flags:
    """Columns × nodes: `max_features` of the columns that vary within each node."""
    count, varies = problem.settings.max_features, _varies(problem, frontier)
    assert count is not None
    lot = lots(keys, len(varies))
    lot[~varies] = np.iinfo(np.uint64).max
    drawn: Flags = varies & (lot <= np.sort(lot, axis=0)[count - 1])
    return drawn


def _varies(problem: Problem, frontier: Frontier) -> Flags:
    features, entries = problem.features, frontier.entries
    if not features.repeats.any() and not features.has_missing:
        return np.broadcast_to(entries.sizes > 1, (len(features.columns), len(frontier)))
    all_ranks, distinct = features.ranked
    ranks = all_ranks.take(frontier.rows, axis=1)
    lowest = entries.min(ranks)
    if problem.settings.missing != "learn" and features.has_missing:
        ranks[distinct.take(ranks) == MISSING] = -1
    varies: Flags = lowest < entries.max(ranks)
    return varies
