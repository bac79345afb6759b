"""Try every question at every node of a level: enumerate, sum, score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from dtcore.arrays import Array, Flags, Floats, Ints
from dtcore.candidates import MAX_EXHAUSTIVE_LEVELS, Candidates, cuts, multiway, subsets
from dtcore.criteria import information
from dtcore.gaps import place_gaps
from dtcore.level import Level
from dtcore.presort import SortedColumns, blocks
from dtcore.problem import Problem
from dtcore.runs import Runs, set_gaps_aside, sum_runs
from dtcore.segments import Segments
from dtcore.tally import Tally

Enumerate = Callable[[Runs, Flags | int], tuple[Candidates, Floats, Flags]]
ROW_ROUNDING = 1e-9  # fractions of rows may add up to 4.999999999999999


@dataclass(slots=True)
class Working:
    """The arithmetic behind some gains. Branch arrays are laid out as in `Candidates`."""

    sums: Floats
    weight: Floats
    impurity: Floats
    rows: Floats
    before: Floats  # for each pair: the impurity of the rows that were parted


@dataclass(slots=True)
class Scored:
    candidates: Candidates
    gain: Floats
    split_information: Floats | None  # for gain ratio alone
    barred: Flags | None  # by min_samples_leaf; None where it cannot bar any
    working: Working | None


class Search:
    """The search of one level."""

    def __init__(
        self, problem: Problem, level: Level, columns: SortedColumns, show_working: bool = False
    ) -> None:
        self.problem, self.task, self.settings = problem, problem.task, problem.settings
        self.show_working = show_working
        self.has_categories = problem.features.has_categories
        self.min_rows = problem.min_samples_leaf.take(level.roots)
        self.columns, self.tally = columns, Tally(level.entries, columns.by_ticket)
        self.task.count(level, self.tally)
        self.statistics = slice(self.tally.n_statistics)
        self.may_bar = self.min_rows > 1  # for each node: whether a branch can be too small
        if level.fractions is not None:
            self.may_bar |= level.entries.min(level.fractions) < 1
        self.counts_rows = show_working or self.may_bar.any()
        if self.counts_rows:
            self.tally.add(level.fractions)

    def scored(self) -> Iterator[Scored]:
        for block in blocks(*self.columns.cells.shape):
            for enumerate_, runs in self._by_form(self.runs(block)):
                scored = self.score(enumerate_, runs)
                if scored is not None:
                    yield scored

    def runs(self, block: slice) -> Runs:
        runs = sum_runs(self.columns, block, self.tally)
        return set_gaps_aside(runs) if self.problem.features.has_gaps else runs

    def score(self, enumerate_: Enumerate, runs: Runs) -> Scored | None:
        """gain = impurity before − the mean impurity of the branches, weighted by their size."""
        if not len(runs):
            return None
        policy, weight_of, impurity_of = self.settings.missing, self.task.weight, self.task.impurity
        ask_missing = runs.has_gaps if policy == "learn" and runs.gaps is not None else 0
        found, whole, asked = enumerate_(runs, ask_missing)
        if not len(found.pairs):
            return None
        gaps = None if runs.gaps is None else runs.gaps.compress(asked, axis=1)
        if gaps is not None:
            whole = place_gaps(policy, found, whole, gaps, lambda s: weight_of(s[self.statistics]))
        left_out = gaps if policy == "fractional" else None

        pairs, within = found.pairs, found.branches or found.pairs
        parted = self._floats(found.totals(whole), found.node)
        sums = self.tally.to_amounts(whole, found.node, within)
        weight, impurity = weight_of(sums[self.statistics]), impurity_of(sums[self.statistics])
        before, parted_weight = impurity_of(parted), weight_of(parted)
        after = found.over_branches(weight * impurity)
        after /= pairs.spread(parted_weight)
        gain = np.subtract(pairs.spread(before), after, out=after)

        rows, node_weight = sums[-1], parted_weight
        if left_out is not None:  # C4.5 scores the known rows, and scales by their share
            unknown = self.tally.to_amounts(left_out, found.node)
            node_weight = parted_weight + weight_of(unknown[self.statistics])
            gain *= pairs.spread(parted_weight / node_weight)
            rows = rows + weight * found.to_branches(pairs.spread(unknown[-1] / parted_weight))

        split_information = barred = working = None
        if self.settings.criterion == "gain_ratio":
            shares = weight / found.to_branches(pairs.spread(node_weight))
            split_information = found.over_branches(information(shares))
            split_information += pairs.spread(information(1 - parted_weight / node_weight))
        if self.counts_rows:
            least = pairs.spread(self.min_rows.take(found.node) - ROW_ROUNDING)
            barred = found.any_branch(rows < found.to_branches(least))
        if self.show_working:
            working = Working(sums[self.statistics], weight, impurity, rows, before)
        return Scored(found, gain, split_information, barred, working)

    def _floats(self, whole: Array, nodes: Ints, within: Segments | None = None) -> Floats:
        return self.tally.to_amounts(whole, nodes, within)[self.statistics]

    def _by_form(self, runs: Runs) -> list[tuple[Enumerate, Runs]]:
        """Which kind of question each pair asks."""
        if not self.has_categories:
            return [(cuts, runs)]
        is_category = self.problem.features.is_category.take(runs.column)
        if self.settings.categorical == "multiway":
            return [(cuts, runs.select(~is_category)), (multiway, runs.select(is_category))]
        has_choices = is_category & (runs.pairs.sizes > 2)
        if not has_choices.any():
            return [(cuts, runs)]
        totals = self._floats(runs.pairs.sum(runs.sums), runs.node)
        try_all = has_choices & (runs.pairs.sizes <= MAX_EXHAUSTIVE_LEVELS)
        try_all &= ~self._orders_exactly(runs, totals)
        in_order = self._order_categories(runs, has_choices & ~try_all, totals)
        if not try_all.any():
            return [(cuts, in_order)]
        return [(cuts, in_order.select(~try_all)), (subsets, runs.select(try_all))]

    def _orders_exactly(self, runs: Runs, totals: Floats) -> Flags:
        """Breiman's shortcut holds only while no subset is barred and gaps sway none unduly."""
        exact: Flags = ~self.may_bar.take(runs.node)
        if runs.gaps is not None:
            totals = totals + self._floats(runs.gaps, runs.node)
            exact &= ~runs.has_gaps | (self.settings.missing == "learn")
        return exact & self.task.orders_exactly(totals)

    def _order_categories(self, runs: Runs, reorder: Flags, totals: Floats) -> Runs:
        """Line categories up by their targets, so that they can be cut like numbers."""
        pairs, run = runs.pairs.select(reorder)
        sums = self._floats(runs.sums.take(run, axis=1), runs.node[reorder], pairs)
        key = self.task.category_key(sums, pairs.spread(totals.compress(reorder, axis=1)))
        order = np.arange(len(runs.rank))
        order[run] = run.take(np.lexsort((key.round(10), pairs.owners())))
        return runs.reordered(order)
