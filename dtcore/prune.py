"""Pruning: grow the tree in full, then cut back the branches that do not earn their leaves."""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.metrics import losses
from dtcore.tree.routing import every_visit
from dtcore.tree.splits import TIE
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree


class Cut(NamedTuple):
    """One branch made a leaf, as things stand when its turn comes.

    Under cost-complexity a cost is impurity × share of the training weight. Under reduced
    error it is the number of validation rows got wrong, or their summed squared error.
    """

    node: int
    leaves: int  # under the node, before the cut
    cost_as_branch: float
    cost_as_leaf: float
    alpha: float  # (cost_as_leaf − cost_as_branch) / (leaves − 1)
    leaves_after: int  # of the whole tree
    cost_after: float  # of the whole tree
    reason: str


@dataclass(frozen=True, eq=False)
class Pruning:
    """The cuts in order. Every stage is a mask over `tree`, so node numbers never change."""

    tree: Tree
    cost: float  # of the whole tree, before any cut
    cuts: list[Cut]
    stop: Stop

    def after(self, n_cuts: int | None = None) -> Tree:
        """The tree after the first cuts; by default after all."""
        return self.tree.cut(np.array([cut.node for cut in self.cuts[:n_cuts]], np.intp), self.stop)


class Path(NamedTuple):
    """Each `ccp_alpha` at which the tree changes, and the tree that it leaves."""

    ccp_alphas: Floats
    impurities: Floats
    n_leaves: Ints


class Links(NamedTuple):
    """For each node: the alpha that collapses it, and what that adds and removes."""

    alpha: Floats  # infinity at a leaf, and at a node that only falls with one above it
    added_cost: Floats
    removed_leaves: Ints


def weakest_links(tree: Tree) -> Links:
    """Work up from the leaves, keeping for each node the cuts that come before its own.

    A cut's alpha is the cost that it adds for each leaf that it removes. A cut below with an
    alpha as high as the node's own never gets its turn, so the node's cut takes it over.
    """
    added_cost: list[float] = (tree.decrease / tree.weight.take(tree.root)).tolist()
    removed: list[int] = (tree.splits.n_branches - 1).tolist()
    alpha, parent = np.full(len(removed), np.inf), tree.parent.tolist()
    below: dict[int, list[tuple[float, int]]] = {}  # heaps, with the highest alpha on top
    for node in tree.is_split.nonzero()[0][::-1].tolist():
        cuts = below.pop(node, [])
        while cuts and -cuts[0][0] >= added_cost[node] / removed[node] * (1 - TIE):
            _, taken = heapq.heappop(cuts)
            added_cost[node] += added_cost[taken]
            removed[node] += removed[taken]
            alpha[taken] = np.inf
        alpha[node] = own = added_cost[node] / removed[node]
        heapq.heappush(cuts, (-own, node))
        fewer, more = sorted([cuts, below.get(parent[node], [])], key=len)
        for cut in fewer:
            heapq.heappush(more, cut)
        below[parent[node]] = more
    return Links(alpha, np.array(added_cost), np.array(removed))


def leaf_costs(tree: Tree) -> Floats:
    """What each node would cost as a leaf: its impurity × its share of the tree's weight."""
    costs: Floats = tree.impurity * tree.weight / tree.weight.take(tree.root)
    return costs


def cut_at_alpha(tree: Tree, ccp_alpha: float, links: Links | None = None) -> Tree:
    """Make every cut whose alpha is at most `ccp_alpha`. At 0 nothing is cut."""
    if ccp_alpha <= 0:
        return tree
    alpha = (links or weakest_links(tree)).alpha
    return tree.cut(alpha <= ccp_alpha * (1 + TIE), Stop.CCP_ALPHA)


def cut_at_gamma(tree: Tree, gamma: float | None) -> Tree:
    """XGBoost's rule: a split that gains under gamma goes, unless a split below it stays."""
    if not gamma:
        return tree
    stays = tree.is_split & (tree.gain * tree.weight >= gamma * (1 - TIE))
    for nodes in tree.by_depth[:0:-1]:
        stays[tree.parent[nodes][stays[nodes]]] = True
    return tree.cut(~stays, Stop.GAMMA)


def cost_complexity(tree: Tree) -> Pruning:
    """Cut the weakest link again and again, until only the root is left."""
    links, as_leaf = weakest_links(tree), leaf_costs(tree)
    start = cost = float(as_leaf[tree.leaves].sum())
    n_leaves, cuts = len(tree.leaves), []
    for node in links.alpha.argsort(kind="stable")[: np.isfinite(links.alpha).sum()].tolist():
        added, removed = float(links.added_cost[node]), int(links.removed_leaves[node])
        cost, n_leaves, leaf = cost + added, n_leaves - removed, float(as_leaf[node])
        branch = leaf - added if leaf - added > TIE * leaf else 0.0
        reason = "it adds the least impurity for each leaf removed" if added else "it gains nothing"
        cuts.append(Cut(node, removed + 1, branch, leaf, added / removed, n_leaves, cost, reason))
    return Pruning(tree, start, cuts, Stop.CCP_ALPHA)


def pruning_path(pruning: Pruning) -> Path:
    """Cuts that tie are one step of the path."""
    steps = [(0.0, pruning.cost, len(pruning.tree.leaves))]
    for cut in pruning.cuts:
        if cut.alpha > steps[-1][0] * (1 + TIE):
            steps.append((cut.alpha, cut.cost_after, cut.leaves_after))
        elif cut.alpha:
            steps[-1] = (steps[-1][0], cut.cost_after, cut.leaves_after)
    return Path(*map(np.array, zip(*steps, strict=True)))


class PruneDecision(NamedTuple):
    """One branch weighed against a single leaf, as things stand when its turn comes."""

    node: int
    is_cut: bool
    leaves: int  # under the node
    as_branch: float
    as_leaf: float
    cuts: int  # made so far, this one included
    reached: float = 0.0  # validation rows, under reduced error

    @property
    def alpha(self) -> float:
        return (self.as_leaf - self.as_branch) / (self.leaves - 1)


def reduced_error(tree: Tree, values: Floats, y: Array) -> Pruning:
    """From the deepest splits up, cut each that does no better on validation rows than a leaf.

    `values` is as `Features.encode` gives. A shared row counts in fractions.
    """
    return reduced_error_verdicts(tree, values, y)[0]


def reduced_error_verdicts(
    tree: Tree, values: Floats, y: Array
) -> tuple[Pruning, list[PruneDecision]]:
    """That pruning, and the verdict of every split, whether it was cut or kept."""
    visits, count = every_visit(tree, values), len(tree.stop)
    loss = losses(y.take(visits.rows), tree.prediction.take(visits.nodes), tree.classes is None)
    as_leaf = np.bincount(visits.nodes, loss * visits.parts(), count).astype(np.float64).tolist()
    reached = np.bincount(visits.nodes, visits.parts(), count).tolist()
    as_branch, leaves = as_leaf.copy(), [1] * count
    start = cost = float(sum(as_leaf[leaf] for leaf in tree.leaves))
    n_leaves, verdicts = len(tree.leaves), []
    cuts: list[Cut] = []
    splits = tree.is_split.nonzero()[0]
    for node in splits[(-tree.depth[splits]).argsort(kind="stable")].tolist():
        leaf, children = as_leaf[node], tree.children(node)
        branch, under = sum(as_branch[c] for c in children), sum(leaves[c] for c in children)
        is_cut = leaf <= branch * (1 + TIE)
        verdict = PruneDecision(
            node, is_cut, under, branch, leaf, len(cuts) + is_cut, reached[node]
        )
        verdicts.append(verdict)
        if not is_cut:
            as_branch[node], leaves[node] = branch, under
            continue
        if not reached[node]:
            reason = "no validation row reaches it"
        else:
            reason = "a leaf does better" if leaf < branch * (1 - TIE) else "a leaf does as well"
        cost, n_leaves = max(0.0, cost + leaf - branch), n_leaves - under + 1
        cuts.append(Cut(node, under, branch, leaf, verdict.alpha, n_leaves, cost, reason))
    return Pruning(tree, start, cuts, Stop.REDUCED_ERROR), verdicts
