"""Each method as a list of verdicts: one branch, weighed against a single leaf."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.metrics import losses
from dtcore.prune import Pruning, cost_complexity, leaf_costs, reduced_error
from dtcore.tree import Tree
from dtcore.walk import every_visit
from dtlab.scene import Scene

MOST_STEPS = 300
BUNDLES = 40


class Verdict(NamedTuple):
    node: int
    is_cut: bool
    leaves: int  # under the node, when its turn comes
    as_branch: float
    as_leaf: float
    cuts: int  # made so far, this one included
    reached: float = 0.0  # validation rows, under reduced error

    @property
    def alpha(self) -> float:
        return (self.as_leaf - self.as_branch) / (self.leaves - 1)


def by_weakest_link(tree: Tree) -> tuple[Pruning, list[Verdict]]:
    pruning = cost_complexity(tree)
    return pruning, [
        Verdict(cut.node, True, cut.leaves, cut.cost_as_branch, cut.cost_as_leaf, made)
        for made, cut in enumerate(pruning.cuts, 1)
    ]


def by_reduced_error(scene: Scene, rows: Ints) -> tuple[Pruning, list[Verdict]]:
    """Every split, deepest first: those that are kept teach as much as those that are cut."""
    tree, values, truth = scene.tree, scene.values.take(rows, axis=1), scene.truth(rows)
    pruning = reduced_error(tree, values, truth)
    visits, count = every_visit(tree, values), len(tree.stop)
    loss = losses(truth[visits.rows], tree.prediction[visits.nodes], tree.classes is None)
    reached = np.bincount(visits.nodes, visits.parts(), count)
    as_leaf = np.bincount(visits.nodes, loss * visits.parts(), count).astype(np.float64)

    # Everything under a split is settled before its turn, and stays so.
    leaves, as_branch = np.ones(count, np.intp), as_leaf.copy()
    cut_nodes, verdicts, made = {cut.node for cut in pruning.cuts}, [], 0
    splits = tree.is_split.nonzero()[0]
    for node in splits[(-tree.depth[splits]).argsort(kind="stable")].tolist():
        children, is_cut = list(tree.children(node)), node in cut_nodes
        under, branch = int(leaves[children].sum()), float(as_branch[children].sum())
        if not is_cut:
            leaves[node], as_branch[node] = under, branch
        made += is_cut
        leaf, here = float(as_leaf[node]), float(reached[node])
        verdicts.append(Verdict(node, is_cut, under, branch, leaf, made, here))
    return pruning, verdicts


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
