"""Collects what each frontier decided, and lays it out as a tree."""

from collections.abc import Iterable

import numpy as np

from dtcore.inputs.statistics import Summary
from dtcore.inputs.targets import Classes
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.search.frontier import Frontier
from dtcore.search.problem import Problem
from dtcore.tree.splits import HEAVIEST, Splits, heaviest
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree


class TreeWriter:
    """Nodes are numbered depth by depth, left to right, so a node's children are consecutive."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.n_nodes = len(problem.weights)
        self._nodes: list[tuple[Array, ...]] = []
        self._splits: list[tuple[Array, ...]] = []
        self._routes: list[Ints] = [np.empty(0, np.int32)]
        self._n_routes = 0
        self._shares: list[tuple[Ints, Floats]] = []
        self._draws: list[tuple[Ints, Flags]] = []

    def add_nodes(self, frontier: Frontier, summary: Summary, stop: Ints) -> None:
        self._nodes.append((frontier.nodes, frontier.roots, stop, *summary))

    def add_draws(self, frontier: Frontier, drawn: Flags) -> None:
        self._draws.append((frontier.nodes, drawn.T))

    def add_splits(self, frontier: Frontier, splits: Splits, gain: Floats, stop: Ints) -> None:
        start = splits.route_start
        if len(splits.routes):
            start = np.where(start < 0, -1, start + self._n_routes)
            self._routes.append(splits.routes)
            self._n_routes += len(splits.routes)
        question = splits.column, splits.n_branches, splits.threshold, splits.missing_branch
        self._splits.append((frontier.nodes, stop, gain, *question, start, splits.has_empty))

    def add_shares(self, children: Frontier, shares: Floats) -> None:
        self._shares.append((children.nodes, shares))

    def number_children(self, frontier: Frontier, splits: Splits) -> Ints:
        """The number of each node's first child."""
        left_to_right = frontier.nodes.argsort()
        counts = splits.n_branches.take(left_to_right)
        ends = self.n_nodes + counts.cumsum()
        first_child: Ints = np.empty_like(ends)
        first_child[left_to_right] = ends - counts
        self.n_nodes = int(ends[-1])
        return first_child

    def tree(self) -> Tree:
        count, n_roots, task = self.n_nodes, len(self.problem.weights), self.problem.task
        splits, gain, stop = (
            Splits.blank(count),
            np.zeros(count),
            np.full(count, Stop.NO_ROWS, np.int8),
        )
        nodes, roots, stops, *summary = _joined(self._nodes)
        root, n_rows, weight, impurity, value, class_rows = (
            _placed(fact, nodes, count) for fact in (roots, *summary)
        )
        stop[nodes] = stops
        sizes = [len(frontier[0]) for frontier in self._nodes]
        depth = _placed(np.arange(len(sizes)).repeat(sizes), nodes, count)

        splits.routes = np.concatenate(self._routes)
        if self._splits:
            nodes, *facts = _joined(self._splits)
            question = splits.column, splits.n_branches, splits.threshold, splits.missing_branch
            arrays: list[Array] = [stop, gain, *question, splits.route_start, splits.has_empty]
            for array, fact in zip(arrays, facts, strict=True):
                array[nodes] = fact
        splits.has_empty &= splits.n_branches > 0

        parent = np.concatenate([np.full(n_roots, -1), np.arange(count).repeat(splits.n_branches)])
        empty = (weight == 0).nonzero()[0]  # no frontier held these
        root[empty], depth[empty] = root[parent[empty]], depth[parent[empty]] + 1
        if not isinstance(task, Classes):
            value[empty] = value[parent[empty]]
        share = np.ones(count)
        share[n_roots:] = weight[n_roots:] / weight[parent[n_roots:]]
        for nodes, shares in self._shares:
            share[nodes] = shares
        saw_missing = splits.missing_branch != HEAVIEST
        asks = splits.n_branches.nonzero()[0]
        if len(asks):
            usual = heaviest(Segments(splits.n_branches[asks]), share[n_roots:])
            splits.missing_branch[asks] = np.where(
                saw_missing[asks], splits.missing_branch[asks], usual
            )

        drawn = None
        if self.problem.settings.max_features is not None:
            drawn = np.zeros((count, len(self.problem.features.columns)), bool)
            for nodes, flags in self._draws:
                drawn[nodes] = flags
        return Tree(
            columns=self.problem.features.columns,
            classes=task.classes if isinstance(task, Classes) else None,
            root=root,
            parent=parent,
            first_child=n_roots + splits.n_branches.cumsum() - splits.n_branches,
            depth=depth,
            n_rows=n_rows,
            weight=weight,
            share=share,
            impurity=np.maximum(impurity, 0),
            value=value,
            class_rows=class_rows,
            splits=splits,
            saw_missing=saw_missing,
            gain=np.maximum(gain, 0),
            drawn=drawn,
            stop=stop,
            stand_in=np.arange(count),
        )


def _placed(fact: Array, nodes: Ints, count: int) -> Array:
    placed = np.zeros((count, *fact.shape[1:]), fact.dtype)
    placed[nodes] = fact
    return placed


def _joined(frontiers: Iterable[tuple[Array, ...]]) -> list[Array]:
    return [np.concatenate(parts) for parts in zip(*frontiers, strict=True)]
