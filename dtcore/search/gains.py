"""Try every question at every node of a frontier: enumerate, sum, score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from dtcore.criteria import information
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.exact_sums import Statistic, Tally
from dtcore.search.candidates import MAX_EXHAUSTIVE_CATEGORIES, Candidates, cuts, multiway, subsets
from dtcore.search.frontier import Frontier
from dtcore.search.missing_values import place_missing
from dtcore.search.presort import SortedColumns, blocks
from dtcore.search.problem import Problem
from dtcore.search.runs import Runs, join_equal, rows_in_order, set_missing_aside

Enumerate = Callable[[Runs, Flags | int], tuple[Candidates, Ints, Flags]]
SUMS_AT_ONCE = 40_000  # few enough for the arithmetic on them to stay in cache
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
    """The search of one frontier."""

    def __init__(
        self,
        problem: Problem,
        frontier: Frontier,
        columns: SortedColumns,
        show_working: bool = False,
    ) -> None:
        self.problem, self.task, self.settings = problem, problem.task, problem.settings
        self.show_working = show_working
        self.has_categories = problem.features.has_categories
        self.min_rows = problem.min_samples_leaf.take(frontier.roots)
        self.may_bar = self.min_rows > 1  # for each node: whether a branch can be too small
        if frontier.fractions is not None:
            self.may_bar |= frontier.entries.min(frontier.fractions) < 1
        self.counts_rows = show_working or self.may_bar.any()
        statistics = self.task.statistics(frontier)
        self.statistics = slice(-1 if self.counts_rows else None)
        if self.counts_rows:
            statistics.append(Statistic(frontier.fractions))
        self.columns, self.entries = columns, frontier.entries
        self.tally = Tally.of(frontier.entries, statistics)
        self.words = columns.by_entry_id(self.tally.words)

    def scored(self) -> Iterator[Scored]:
        for block in blocks(*self.columns.cells.shape):
            for enumerate_, runs in self._by_form(self.runs(block)):
                scored = self.score(enumerate_, runs)
                if scored is not None:
                    yield scored

    def runs(self, block: slice) -> Runs:
        runs = rows_in_order(self.columns, block, self.entries, self.words)
        if self.problem.features.has_repeats:
            runs = join_equal(runs)
        return set_missing_aside(runs) if self.problem.features.has_missing else runs

    def score(self, enumerate_: Enumerate, runs: Runs) -> Scored | None:
        """gain = impurity before − the mean impurity of the branches, weighted by their size."""
        if not len(runs):
            return None
        policy, weight_of, impurity_of = self.settings.missing, self.task.weight, self.task.impurity
        ask_missing = runs.has_missing if policy == "learn" and runs.missing is not None else 0
        found, words, asked = enumerate_(runs, ask_missing)
        if not len(found.pairs):
            return None
        missing = None if runs.missing is None else runs.missing.compress(asked, axis=1)
        if missing is not None:
            words = place_missing(
                policy, found, words, missing, lambda s: weight_of(self._floats(s))
            )
        left_out = missing if policy == "fractional" else None

        pairs, tally = found.pairs, self.tally
        nodes = None if tally.units is None else found.to_branches(pairs.spread(found.node))
        parted = self._floats(found.totals(words), found.node)
        parted_weight = weight_of(parted)
        before = impurity_of(parted, parted_weight)
        after = self._mixed(found, words, nodes)
        after /= pairs.spread(parted_weight)
        gain = np.subtract(pairs.spread(before), after, out=after)
        by_ratio = self.settings.criterion == "gain_ratio"
        if not (self.counts_rows or by_ratio or left_out is not None):
            return Scored(found, gain, None, None, None)

        sums = tally.amounts(words, nodes)
        sums, rows = sums[self.statistics], sums[-1]
        weight, node_weight = weight_of(sums), parted_weight
        if left_out is not None:  # C4.5 scores the known rows, and scales by their share
            unknown = tally.amounts(left_out, found.node)
            node_weight = parted_weight + weight_of(unknown[self.statistics])
            gain *= pairs.spread(parted_weight / node_weight)
            rows = rows + weight * found.to_branches(pairs.spread(unknown[-1] / parted_weight))

        split_information = barred = working = None
        if by_ratio:
            shares = weight / found.to_branches(pairs.spread(node_weight))
            split_information = found.over_branches(information(shares))
            split_information += pairs.spread(information(1 - parted_weight / node_weight))
        if self.counts_rows:
            least = pairs.spread(self.min_rows.take(found.node) - ROW_ROUNDING)
            barred = found.any_branch(rows < found.to_branches(least))
        if self.show_working:
            working = Working(sums, weight, impurity_of(sums, weight), rows, before)
        return Scored(found, gain, split_information, barred, working)

    def _mixed(self, found: Candidates, words: Ints, nodes: Ints | None) -> Floats:
        """For each candidate, the sum over its branches of weight × impurity."""
        step = SUMS_AT_ONCE // (2 * self.tally.n_sums) + 1 if found.branches is None else words.size
        mixed = []
        for first in range(0, words.shape[-1], step):
            some = slice(first, first + step)
            sums = self._floats(words[..., some], None if nodes is None else nodes[some])
            weight = self.task.weight(sums)
            each = self.task.impurity(sums, weight)
            each *= weight
            mixed.append(found.over_branches(each))
        return np.concatenate(mixed)

    def _floats(self, words: Ints, nodes: Ints | None = None) -> Floats:
        return self.tally.amounts(words, nodes)[self.statistics]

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
        try_all = has_choices & (runs.pairs.sizes <= MAX_EXHAUSTIVE_CATEGORIES)
        try_all &= ~self._orders_exactly(runs, totals)
        in_order = self._order_categories(runs, has_choices & ~try_all, totals)
        if not try_all.any():
            return [(cuts, in_order)]
        return [(cuts, in_order.select(~try_all)), (subsets, runs.select(try_all))]

    def _orders_exactly(self, runs: Runs, totals: Floats) -> Flags:
        """Breiman's shortcut fails if a subset is barred, or missing values follow a fixed rule."""
        exact: Flags = ~self.may_bar.take(runs.node)
        if runs.missing is not None:
            totals = totals + self._floats(runs.missing, runs.node)
            exact &= ~runs.has_missing | (self.settings.missing == "learn")
        return exact & self.task.orders_exactly(totals)

    def _order_categories(self, runs: Runs, reorder: Flags, totals: Floats) -> Runs:
        """Line categories up by their targets, so that they can be cut like numbers."""
        pairs, run = runs.pairs.select(reorder)
        sums = self._floats(runs.sums.take(run, axis=1), pairs.spread(runs.node[reorder]))
        key = self.task.category_key(sums, pairs.spread(totals.compress(reorder, axis=1)))
        order = np.arange(len(runs.cell))
        order[run] = run.take(np.lexsort((key.round(10), pairs.owners())))
        return runs.reordered(order)
