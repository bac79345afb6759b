"""Which columns a node may ask about, under `max_features`.

A node's draw depends only on the seed and its path from the root, so that growing a tree
deeper never changes the nodes above.
"""

import numpy as np

from dtcore.inputs.features import MISSING
from dtcore.kernels.arrays import Array, Flags, Ints
from dtcore.search.frontier import Frontier
from dtcore.search.problem import Problem

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def root_keys(problem: Problem) -> Array:
    seed = child_keys(np.array([problem.settings.seed], np.uint64), np.zeros(1, int))
    return child_keys(seed, np.array(problem.streams or [0] * len(problem.weights)))


def child_keys(keys: Array, number: Ints) -> Array:
    """SplitMix64: a well-scrambled key from a key and a small number."""
    mixed = keys + (number.astype(np.uint64) + np.uint64(1)) * _GOLDEN
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    scrambled: Array = mixed ^ (mixed >> np.uint64(31))
    return scrambled


def draw_columns(problem: Problem, level: Frontier, keys: Array) -> Flags:
    """Columns × nodes: `max_features` of the columns that vary within each node."""
    count, varies = problem.settings.max_features, _varies(problem, level)
    assert count is not None
    lot = child_keys(~keys, np.arange(len(varies))[:, None])
    lot[~varies] = np.iinfo(np.uint64).max
    drawn: Flags = varies & (lot <= np.sort(lot, axis=0)[count - 1])
    return drawn


def _varies(problem: Problem, level: Frontier) -> Flags:
    features, entries = problem.features, level.entries
    if not features.has_repeats and not features.has_missing:
        return np.broadcast_to(entries.sizes > 1, (len(features.columns), len(level)))
    all_ranks, distinct = features.ranked
    ranks = all_ranks.take(level.rows, axis=1)
    lowest = entries.min(ranks)
    if problem.settings.missing != "learn" and features.has_missing:
        ranks[distinct.take(ranks) == MISSING] = -1
    varies: Flags = lowest < entries.max(ranks)
    return varies
