"""Each method as a list of verdicts: one branch, weighed against a single leaf."""

import numpy as np

from dtcore.kernels.arrays import Floats, Ints
from dtcore.prune import PruneDecision, Pruning, cost_complexity, leaf_costs, reduced_error_verdicts
from dtcore.tree.structure import Tree
from dtlab.lab.scene import Scene

MOST_STEPS = 100
BUNDLES = 20


def by_weakest_link(tree: Tree) -> tuple[Pruning, list[PruneDecision]]:
    pruning = cost_complexity(tree)
    return pruning, [
        PruneDecision(cut.node, True, cut.leaves, cut.cost_as_branch, cut.cost_as_leaf, made)
        for made, cut in enumerate(pruning.cuts, 1)
    ]


def by_reduced_error(scene: Scene, rows: Ints) -> tuple[Pruning, list[PruneDecision]]:
    """Every split, deepest first: those that are kept teach as much as those that are cut."""
    return reduced_error_verdicts(scene.tree, scene.values.take(rows, axis=1), scene.truth(rows))


def prices(stage: Tree) -> Floats:
    """For each split that stands: the cost that cutting it adds for each leaf removed."""
    as_leaf = leaf_costs(stage)
    sums = stage.sum_of_leaves(np.column_stack([as_leaf, np.ones(len(as_leaf))]))
    added = np.maximum(as_leaf - sums[:, 0], 0)
    return np.where(stage.is_split, added / np.maximum(sums[:, 1] - 1, 1), np.inf)


def stepped(count: int) -> list[int]:
    """The verdicts that get a step. A huge tree's first ones, on its twigs, go by in bundles."""
    if count <= MOST_STEPS:
        return list(range(count))
    single = count - (MOST_STEPS - BUNDLES)
    return [*np.linspace(0, single, BUNDLES, endpoint=False, dtype=int).tolist(),
            *range(single, count)]  # fmt: skip
