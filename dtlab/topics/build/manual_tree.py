"""The learner's tree so far, and the node being looked at."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtcore.byhand import Built, Place, build
from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.record.replay import CandidateTable, frontier_of
from dtcore.search.frontier import Frontier
from dtcore.tree.stop_reasons import Stop
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.topics.build.moves import Moves

UNUSED = {"max_features": None, "max_leaf_nodes": None, "ccp_alpha": 0.0}  # whatever the link says


@dataclass(frozen=True)
class View:
    """What the learner has in hand besides the tree. Each field is a URL parameter."""

    at: Place | None = None
    feature: str = ""
    left: tuple[int, ...] = ()  # the codes of the categories sent left so far
    cut: str = ""  # a threshold, as it was typed
    hint: int = 0


@dataclass(frozen=True, eq=False)
class ManualTree:
    moves: Moves  # those that fit the table
    built: Built
    scene: Scene

    @cached_property
    def open_leaves(self) -> list[int]:
        """The leaves that hold different answers, and rows that might be told apart."""
        tree = self.scene.tree
        closed = np.isin(tree.stop[tree.leaves], (Stop.PURE, Stop.IDENTICAL, Stop.NO_ROWS))
        return [int(leaf) for leaf in tree.leaves[~closed]]

    def can_finish(self, place: Place = ()) -> bool:
        """Whether the algorithm has any leaf to look at, at or under a place."""
        tree, limit = self.scene.tree, self.scene.fitted.problem.settings.max_depth
        return any(
            its[: len(place)] == place and (limit is None or len(its) < limit)
            for its, node in self.built.nodes.items()
            if tree.stop[node] == Stop.BY_HAND
        )

    def spot(self, at: Place | None) -> "Spot":
        """The node at a place; failing that, the node of the last move."""
        last = self.moves[-1].place if self.moves else ()
        place = next(each for each in (at, last, ()) if each in self.built.nodes)
        assert place is not None
        return Spot(self, place, self.built.nodes[place])


@dataclass(frozen=True, eq=False)
class Spot:
    """One node, with its training rows and its candidates."""

    work: ManualTree
    place: Place
    node: int

    @property
    def scene(self) -> Scene:
        return self.work.scene

    @cached_property
    def frontier(self) -> Frontier:
        tree = self.scene.tree
        return frontier_of(self.scene.fitted.problem, tree, np.arange(len(tree.stop)) == self.node)

    @cached_property
    def y(self) -> Array:
        return self.scene.fitted.problem.task.y.take(self.frontier.rows)

    @cached_property
    def parts(self) -> Floats:
        """How much of each row is here: less than 1 if it was shared between branches."""
        return np.ones(len(self.y)) if self.frontier.fractions is None else self.frontier.fractions

    @cached_property
    def found(self) -> CandidateTable:
        """Searched even where a limit stopped the algorithm, since limits do not bind a person."""
        fitted, tree = self.scene.fitted, self.scene.tree
        if self.node in self.work.open_leaves:
            stop = np.where(np.arange(len(tree.stop)) == self.node, Stop.BY_HAND, tree.stop)
            fitted = replace(fitted, tree=replace(tree, stop=stop))
        return fitted.candidates([self.node])

    @cached_property
    def best(self) -> int | None:
        """The algorithm's choice among the candidates."""
        return int(self.found.best.argmax()) if self.found.best.any() else None

    def values(self, column: int) -> Floats:
        found: Floats = self.scene.fitted.problem.features.values[column].take(self.frontier.rows)
        return found

    def sums(self, group: Ints, n_groups: int) -> Floats:
        """Groups × classes: rows of each class. For regression: rows, and the sum of their y."""
        if n_classes := len(self.scene.class_names):
            cells = np.bincount(group * n_classes + self.y, self.parts, n_groups * n_classes)
            return cells.reshape(n_groups, n_classes).astype(np.float64)
        each = (self.parts, self.parts * self.y)
        return np.column_stack([np.bincount(group, weights, n_groups) for weights in each])


def greedy(lab: Lab) -> Scene:
    """The algorithm's own tree, under the settings that also apply to one built by hand."""
    return scene_of(lab.but(**UNUSED))


@cached
def manual_tree(lab: Lab, moves: Moves) -> ManualTree:
    """The tree of these moves, up to the first that does not fit the rows."""
    base = greedy(lab)
    problem = base.fitted.problem

    def attempt(count: int) -> Built | None:
        made, columns = moves[:count], problem.features.columns
        try:
            picks = {move.place: move.pick(columns) for move in made if move.column is not None}
            return build(problem, picks, [move.place for move in made if move.column is None])
        except ValueError:
            return None

    count, built = len(moves), attempt(len(moves))
    if built is None:
        count = bisect_left(range(1, count), True, key=lambda n: attempt(n) is None)
        built = attempt(count)
    assert built is not None
    return ManualTree(moves[:count], built, replace(base, fitted=built.fitted))
