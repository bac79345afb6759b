"""`max_leaf_nodes`: spend a budget of leaves on the splits that help most."""

import heapq

import numpy as np

from dtcore.splits import TIE
from dtcore.stopping import Stop
from dtcore.tree import Tree


def best_first_order(tree: Tree, max_leaves: int, root: int = 0) -> list[int]:
    """The nodes in the order that they split: always the leaf with most weight × gain."""
    scale = tree.weight[root] * (tree.impurity[root] or 1) * TIE
    order: list[int] = []
    waiting = [(0.0, root)] if tree.is_split[root] else []
    n_leaves = 1
    while waiting and n_leaves < max_leaves:
        _, node = heapq.heappop(waiting)
        children = tree.children(node)
        if n_leaves + len(children) - 1 > max_leaves:
            continue
        order.append(node)
        n_leaves += len(children) - 1
        for child in children:
            if tree.is_split[child]:  # rounded, so that a tie goes to the lower number
                heapq.heappush(
                    waiting, (-round(tree.weight[child] * tree.gain[child] / scale), child)
                )
    return order


def keep_best_first(tree: Tree, max_leaves: int | None) -> Tree:
    if max_leaves is None:
        return tree
    unsplit = np.ones(len(tree.stop), bool)
    for root in (tree.parent < 0).nonzero()[0].tolist():
        unsplit[best_first_order(tree, max_leaves, root)] = False
    return tree.cut(unsplit, Stop.MAX_LEAF_NODES)
