"""A tree together with what it was grown from and the record of how."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from dtcore.growing.best_first import keep_best_first
from dtcore.growing.grow import grow
from dtcore.inputs.params import Settings
from dtcore.kernels.arrays import Ints
from dtcore.prune import cut_at_alpha, cut_at_gamma
from dtcore.record.blocks import Record
from dtcore.record.imported import with_winners_of
from dtcore.record.replay import CandidateTable, replay
from dtcore.search.problem import Problem
from dtcore.tree.structure import Tree


@dataclass(frozen=True, eq=False)
class Fitted:
    problem: Problem
    grown: Tree  # before `cut_back`
    tree: Tree
    record: Record | None
    # For each node split by hand: the position of that question among its candidates, or -1.
    picked: Mapping[int, int] = field(default_factory=dict)
    imported: bool = False  # scikit-learn chose the questions

    @classmethod
    def of(cls, problem: Problem, keep_record: bool = True) -> "Fitted":
        record = Record(len(problem.features.columns)) if keep_record else None
        grown = grow(problem, record)
        return cls(problem, grown, cut_back(grown, problem.settings), record)

    def at_depth(self, max_depth: int | None) -> "Fitted":
        """What a fit with this lower `max_depth` gives, with no new search."""
        problem = replace(
            self.problem, settings=replace(self.problem.settings, max_depth=max_depth)
        )
        grown = self.grown.cut_at_depth(max_depth)
        return replace(self, problem=problem, grown=grown, tree=cut_back(grown, problem.settings))

    def candidates(self, nodes: Ints | list[int]) -> CandidateTable:
        found = replay(self.problem, self.tree, self.record, np.asarray(nodes, np.intp))
        for node, position in self.picked.items():
            here = (found.node == node).nonzero()[0]
            found.chosen[here] = (np.arange(len(here)) == position) & self.tree.is_split[node]
        return with_winners_of(self.tree, found) if self.imported else found


def cut_back(tree: Tree, settings: Settings) -> Tree:
    """Apply the limits that need the whole tree."""
    tree = cut_at_gamma(keep_best_first(tree, settings.max_leaf_nodes), settings.gamma)
    return cut_at_alpha(tree, settings.ccp_alpha)
