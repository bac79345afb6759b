"""The steps of the main loop, and what they remember from one depth to the next."""

from collections.abc import Callable

import numpy as np

from dtcore.growing.best_first import Budget
from dtcore.growing.column_sampling import draw_columns, root_keys
from dtcore.growing.stopping import stop_after_search, stop_before_search
from dtcore.growing.writer import TreeWriter
from dtcore.inputs.statistics import Summary
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.bits import child_keys
from dtcore.kernels.segments import Segments
from dtcore.kernels.sorting import stable_order
from dtcore.record.blocks import Record
from dtcore.search.choose import add_empty_branches, choose, winning_splits
from dtcore.search.frontier import Frontier
from dtcore.search.gains import Scored
from dtcore.search.presort import SortedColumns
from dtcore.search.problem import Problem
from dtcore.search.splitter import Search
from dtcore.tree.splits import Splits
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree

# Lets a person choose in the algorithm's place, by changing a frontier's splits, gains and stops.
Overrule = Callable[[Frontier, Splits, Floats, Ints], None]
# Says which of a frontier's nodes to search, though a stopping rule holds there.
Insist = Callable[[Frontier], Flags]


class Growth:
    """A tree while it grows."""

    columns: SortedColumns
    # For each node of the current frontier:
    impurity: Floats
    weight: Floats
    share: Floats  # of its tree's weight
    keys: Array  # its random key

    def __init__(
        self,
        problem: Problem,
        record: Record | None,
        overrule: Overrule | None,
        insist: Insist | None = None,
    ) -> None:
        self.problem, self.record, self.overrule, self.insist = problem, record, overrule, insist
        self.features, self.settings = problem.features, problem.settings
        self.writer = TreeWriter(problem)
        self.root_weight = problem.weights.sum(axis=1)
        self.depth = 0
        self.budget: Budget | None = None
        self.draws = self.settings.max_features is not None
        self.came_from: tuple[Ints, Ints] | None = None  # each entry's old place, and its branch

    def plant(self) -> Frontier:
        """Put all the rows in the root."""
        if self.draws:
            self.keys = root_keys(self.problem)
        roots = Frontier.of_roots(self.problem.weights)
        if (most := self.settings.max_leaf_nodes) is not None:
            self.budget = Budget(most, self.problem.summarise(roots).impurity)
        return roots

    def close_finished(self, frontier: Frontier) -> Frontier:
        """Make leaves of the nodes that need no search, and return the others."""
        if not frontier:
            return frontier
        summary = self.problem.summarise(frontier)
        stop = stop_before_search(self.settings, summary, self.depth)
        if self.insist is not None:
            stop[self.insist(frontier)] = 0
        self.writer.add_nodes(frontier, summary, stop)
        return self._keep_open(frontier, summary, stop == 0)

    def _keep_open(self, frontier: Frontier, summary: Summary, is_open: Flags) -> Frontier:
        frontier, kept = frontier.select(is_open)
        self.impurity, self.weight = summary.impurity[is_open], summary.weight[is_open]
        self.share = self.weight / self.root_weight.take(frontier.roots)
        if self.draws:
            self.keys = self.keys[is_open]
        elif self.came_from is not None:
            self.came_from = self.came_from[0].take(kept), self.came_from[1].take(kept)
        return frontier

    def score_every_question(self, frontier: Frontier) -> list[Scored]:
        self.columns = self._sorted_columns(frontier)
        batches = list(Search(self.problem, frontier, self.columns).scored())
        if self.record is not None:
            self.record.keep(frontier, batches)
        return batches

    def _sorted_columns(self, frontier: Frontier) -> SortedColumns:
        """The columns that these nodes may ask about, each in order of value."""
        if self.draws:
            drawn = draw_columns(self.problem, frontier, self.keys)
            self.writer.add_draws(frontier, drawn)
            return SortedColumns.of(self.features, frontier, drawn)
        if self.came_from is not None:
            return self.columns.follow(self.features, frontier, *self.came_from)
        if self.problem.presorted is not None:
            return self.problem.presorted.for_root(self.features, frontier)
        return SortedColumns.of(self.features, frontier)

    def choose_best(self, frontier: Frontier, batches: list[Scored]) -> Splits:
        choice = choose(self.problem.criterion, batches, len(self.features.columns), self.impurity)
        stop = stop_after_search(self.settings, choice, self.weight, self.share)
        splits = winning_splits(self.features, batches, choice, stop == 0)
        if self.settings.categorical == "multiway":
            multiway = (splits.route_start >= 0).nonzero()[0]
            add_empty_branches(self.problem, splits, multiway, frontier.roots)
        if self.budget is not None:
            helps = self.share * np.maximum(choice.gain, 0)
            too_late = self.budget.out_of_reach(frontier, self.depth, helps, splits.n_branches)
            splits.n_branches[too_late], stop[too_late] = 0, Stop.MAX_LEAF_NODES.value
        if self.overrule is not None:
            self.overrule(frontier, splits, choice.gain, stop)
        self.writer.add_splits(frontier, splits, choice.gain, stop)
        return splits

    def send_rows_down(self, frontier: Frontier, splits: Splits) -> Frontier:
        """The next frontier: all the first branches, then all the second, and so on."""
        first_child = self.writer.number_children(frontier, splits)
        asking = splits.n_branches > 0
        asked, source = frontier.entries.select(asking)
        parent = asked.spread(asking.nonzero()[0])
        cell = asked.spread(splits.column[asking] * self.features.n_rows)
        cell += frontier.rows.take(source)
        branch, moved, shared = splits.route(parent, self.features.values.take(cell))
        if moved is not None:
            source, parent = source.take(moved), parent.take(moved)

        order = stable_order(branch, int(splits.n_branches.max()))
        source, parent, branch = source.take(order), parent.take(order), branch.take(order)
        child = first_child.take(parent) + branch
        entries = Segments.of_equal(child)
        parent, nodes = parent.take(entries.starts), child.take(entries.starts)
        children = frontier.regroup(nodes, frontier.roots.take(parent), entries, source)
        if shared is not None:
            self.writer.add_shares(children, _share_missing(children, parent, shared.take(order)))
        if self.draws:
            self.keys = child_keys(self.keys.take(parent), branch.take(entries.starts))
        self.came_from = source, branch
        self.depth += 1
        return children

    def finish(self) -> Tree:
        return self.writer.tree()


def _share_missing(children: Frontier, parent: Ints, shared: Array) -> Floats:
    """Give each child a part of every shared row, in proportion to its known weight."""
    weights = children.entry_weights()
    known = children.entries.sum(np.where(shared, 0.0, 1.0 if weights is None else weights))
    shares: Floats = known / np.bincount(parent, known).take(parent)
    part = np.where(shared, children.entries.spread(shares), 1.0)
    children.fractions = part if children.fractions is None else children.fractions * part
    return shares
