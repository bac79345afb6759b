"""Try every question at every node of a frontier: list them, sum their branches, score them."""

from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from dtcore import effort
from dtcore.inputs.targets import Classes
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.search.candidates import MAX_EXHAUSTIVE_CATEGORIES, Candidates, cuts, multiway, subsets
from dtcore.search.frontier import Frontier
from dtcore.search.gains import Scored, Scorer
from dtcore.search.missing_values import place_missing
from dtcore.search.presort import SortedColumns, blocks
from dtcore.search.problem import Problem
from dtcore.search.runs import Runs, count_runs, join_equal, rows_in_order, set_missing_aside

Enumerate = Callable[[Runs, Flags | int], tuple[Candidates, Ints, Flags]]


class Search:
    """The search of one frontier."""

    def __init__(
        self, problem: Problem, frontier: Frontier, columns: SortedColumns, working: bool = False
    ) -> None:
        self.problem, self.columns, self.frontier = problem, columns, frontier
        n_columns, n_entries = len(columns.cells) + len(columns.counted), len(frontier.rows)
        n_sums = len(problem.task.classes) if isinstance(problem.task, Classes) else 2
        if frontier.fractions is not None:
            effort.sharing(n_entries, n_columns + n_sums)
        effort.working(n_entries * n_columns * n_sums)
        self.scorer = Scorer(problem, frontier, working)

    def scored(self) -> Iterator[Scored]:
        for block in self.runs():
            for enumerate_, runs in self._by_form(block):
                if len(runs) and (scored := self.score(enumerate_, runs)):
                    yield scored

    def runs(self) -> Iterator[Runs]:
        """The runs of all the columns, a block at a time."""
        for runs in chain(self._sorted_runs(), self._counted_runs()):
            yield set_missing_aside(runs) if self.problem.features.has_missing else runs

    def _sorted_runs(self) -> Iterator[Runs]:
        if not len(self.columns.cells):
            return
        features, words = self.problem.features, self.columns.by_entry_id(self.scorer.tally.words)
        for block in blocks(len(self.columns.cells), self.scorer.tally.words.size):
            rows = rows_in_order(self.columns, block, self.frontier.entries, words)
            yield join_equal(rows) if features.repeats[self.columns.held[block]].any() else rows

    def _counted_runs(self) -> Iterator[Runs]:
        features, words = self.problem.features, self.scorer.tally.words
        counted = self.columns.counted
        if not len(counted):
            return
        n_bins = len(self.frontier) * features.values_of_columns.sizes[counted].max()
        for block in blocks(len(counted), len(words) * n_bins):
            yield count_runs(features, counted[block], self.frontier, words)

    def score(self, enumerate_: Enumerate, runs: Runs) -> Scored | None:
        """List the questions of one form, place the missing values, and score them."""
        policy = self.problem.settings.missing
        ask_missing = runs.has_missing if policy == "learn" and runs.missing is not None else 0
        found, words, asked = enumerate_(runs, ask_missing)
        if not len(found.pairs):
            return None
        missing = None if runs.missing is None else runs.missing.compress(asked, axis=1)
        if missing is not None:
            words = place_missing(policy, found, words, missing, self.scorer.weight_of)
        return self.scorer.score(found, words, missing if policy == "fractional" else None)

    def _by_form(self, runs: Runs) -> list[tuple[Enumerate, Runs]]:
        """Which kind of question each pair asks."""
        if not self.problem.features.has_categories:
            return [(cuts, runs)]
        is_category = self.problem.features.is_category.take(runs.column)
        if self.problem.settings.categorical == "multiway":
            return [(cuts, runs.select(~is_category)), (multiway, runs.select(is_category))]
        has_choices = is_category & (runs.pairs.sizes > 2)
        has_choices &= ~self.problem.features.is_ordered.take(runs.column)
        if not has_choices.any():
            return [(cuts, runs)]
        totals = self.scorer.read(runs.pairs.sum(runs.sums), runs.node)
        try_all = has_choices & (runs.pairs.sizes <= MAX_EXHAUSTIVE_CATEGORIES)
        try_all &= ~self._orders_exactly(runs, totals)
        in_order = self._order_categories(runs, has_choices & ~try_all, totals)
        if not try_all.any():
            return [(cuts, in_order)]
        return [(cuts, in_order.select(~try_all)), (subsets, runs.select(try_all))]

    def _orders_exactly(self, runs: Runs, totals: Floats) -> Flags:
        """Breiman's shortcut fails if a subset is barred, or missing values follow a fixed rule."""
        exact: Flags = ~self.scorer.may_bar.take(runs.node)
        if runs.missing is not None:
            totals = totals + self.scorer.read(runs.missing, runs.node)
            exact &= ~runs.has_missing | (self.problem.settings.missing == "learn")
        return exact & self.problem.criterion.statistics.orders_exactly(totals)

    def _order_categories(self, runs: Runs, reorder: Flags, totals: Floats) -> Runs:
        """Line categories up by their targets, so that they can be cut like numbers."""
        pairs, run = runs.pairs.select(reorder)
        sums = self.scorer.read(runs.sums.take(run, axis=1), pairs.spread(runs.node[reorder]))
        key = self.problem.criterion.statistics.category_key(
            sums, pairs.spread(totals.compress(reorder, axis=1))
        )
        order = np.arange(len(runs.cell))
        order[run] = run.take(np.lexsort((key.round(10), pairs.owners())))
        return runs.reordered(order)
