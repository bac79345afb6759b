"""Overfitting, traced to leaves and rows."""

from typing import NamedTuple

from dtcore.kernels.arrays import Ints
from dtcore.metrics import losses
from dtlab.lab.scene import Scene

TINY_LEAF = 2


class LastDepth(NamedTuple):
    """The rows that the tree's deepest questions put right, and those that they put wrong."""

    fixed: Ints
    broke: Ints


def tiny_leaves(scene: Scene) -> Ints:
    leaves = scene.tree.leaves[scene.tree.n_rows[scene.tree.leaves] > 0]
    tiny: Ints = leaves[scene.tree.n_rows[leaves] <= TINY_LEAF + 1e-9]
    return tiny


def last_depth(scene: Scene, rows: Ints) -> LastDepth:
    shallower = scene.with_tree(scene.tree.cut_at_depth(max(0, scene.tree.height - 1)))
    truth, regression = scene.truth(rows), not scene.class_names
    now, before = (losses(truth, each.predict(rows), regression) for each in (scene, shallower))
    return LastDepth(rows[now < before], rows[now > before])
