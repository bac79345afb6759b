"""What each category holds at each node, for the stacked bars."""

import numpy as np

from dtcore.inputs.features import MISSING
from dtcore.inputs.statistics import Gradients
from dtcore.kernels.arrays import Array, Ints
from dtcore.kernels.segments import Segments
from dtcore.record.replay import frontier_of
from dtlab.lab.scene import Scene
from dtlab.player.growth_spec import CategoryCells
from dtlab.player.packing import pack

MOST_BARS = 30  # of one column at one node: the heaviest


def category_bars(scene: Scene, nodes: Ints) -> dict[int, CategoryCells]:
    """For each category column: its cells, by node and then by code. A missing value's code is -1.

    A cell holds its weight and its class weights, or for regression its weight and its mean.
    Under XGBoost the mean gives way to the value that a leaf of those rows would have.
    """
    problem = scene.fitted.problem
    columns = problem.features.is_category.nonzero()[0].tolist()
    if not columns:
        return {}
    wanted = np.zeros(len(scene.tree.stop), bool)
    wanted[nodes] = True
    frontier = frontier_of(problem, scene.tree, wanted)
    weights, y = frontier.entry_weights(), problem.task.y.take(frontier.rows)
    n_classes = len(scene.class_names)
    owners = frontier.entries.spread(nodes.searchsorted(frontier.nodes))  # skips an empty leaf
    statistics = scene.criterion.statistics
    padding = statistics.reg_lambda if isinstance(statistics, Gradients) else 0
    bars: dict[int, CategoryCells] = {}
    for column in columns:
        values = problem.features.values[column].take(frontier.rows)
        span = problem.features.n_categories[column] + 1
        codes = np.where(values == MISSING, span - 1, values).astype(np.intp)
        cells, cell = np.unique(owners * span + codes, return_inverse=True)
        weight = np.bincount(cell, weights)
        held: Array
        if n_classes:
            held = np.bincount(cell * n_classes + y, weights, len(cells) * n_classes)
        else:
            held = np.bincount(cell, y if weights is None else y * weights) / (weight + padding)
        order = np.lexsort((-weight, cells // span))
        kept = np.sort(order[Segments.of_equal(cells // span).ranks() < MOST_BARS])
        cells, weight, held = cells[kept], weight[kept], held.reshape(-1, n_classes or 1)[kept]
        bars[column] = {
            "first": pack(cells.searchsorted(np.arange(len(nodes) + 1) * span)),
            "code": pack((cells + 1) % span - 1),
            "weight": pack(weight.round(2)),
            "held": pack(held),
        }
    return bars
