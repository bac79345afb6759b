"""`max_leaf_nodes`: spend a budget of leaves on the splits that help most."""

import heapq

import numpy as np

from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.search.frontier import Frontier
from dtcore.tree.splits import TIE
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree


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


class Budget:
    """Tells, while a tree grows depth by depth, which splits `best_first_order` cannot reach.

    A split waits for its ancestors, so its *priority* is the least help on its path, and every
    split of higher priority goes before it. More depth can only lengthen that queue.
    """

    def __init__(self, max_leaves: int, root_impurity: Floats) -> None:
        self.n_splits, n_trees = max_leaves - 1, len(root_impurity)
        self.rounding = 2 * TIE * np.where(root_impurity > 0, root_impurity, 1)
        # For each node so far:
        self.priority = np.full(n_trees, np.inf)  # its parent's
        self.certain = np.ones(n_trees, bool)  # no multiway split above it, which may be skipped
        # For each split that is certain to take its turn:
        self.queue, self.queue_root = np.empty(0), np.empty(0, np.intp)

    def out_of_reach(
        self, frontier: Frontier, depth: int, helps: Floats, n_branches: Ints
    ) -> Flags:
        """`helps` is each node's share of the weight × its gain."""
        priority = np.minimum(helps, self.priority[frontier.nodes])
        certain = self.certain[frontier.nodes] & (n_branches == 2)
        self.queue = np.append(self.queue, priority[certain])
        self.queue_root = np.append(self.queue_root, frontier.roots[certain])
        ahead = np.empty(len(frontier), np.intp)
        for root in np.unique(frontier.roots):
            mine, queue = frontier.roots == root, np.sort(self.queue[self.queue_root == root])
            tied_with = priority[mine] + self.rounding[root]
            ahead[mine] = len(queue) - queue.searchsorted(tied_with, "right")
        too_late: Flags = (n_branches > 0) & (np.maximum(ahead, depth) >= self.n_splits)

        left_to_right = frontier.nodes.argsort()  # as the children are numbered
        parent = left_to_right.repeat((n_branches * ~too_late)[left_to_right])
        self.priority = np.append(self.priority, priority[parent])
        self.certain = np.append(self.certain, certain[parent])
        return too_late
