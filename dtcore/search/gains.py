"""The arithmetic of a question: its gain, its split information, and the rows in its branches."""

from typing import NamedTuple

import numpy as np

from dtcore.criteria import Impurity, information
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.exact_sums import Statistic, Tally
from dtcore.search.candidates import Candidates
from dtcore.search.frontier import Frontier
from dtcore.search.problem import Problem
from dtcore.search.shortcuts import gain_of_two_sums, gini_gain
from dtcore.tree.splits import TIE

SUMS_AT_ONCE = 40_000  # few enough for the arithmetic on them to stay in cache
ROW_ROUNDING = 1e-9  # fractions of rows may add up to 4.999999999999999


class Parent(NamedTuple):
    """For each pair: the rows that its questions part. Shared missing values are not among them."""

    sums: Floats
    weight: Floats
    node_weight: Floats  # with the shared rows
    shared_rows: Floats | None
    impurity: Floats | None = None  # when the working is shown


class Branches(NamedTuple):
    """One item for each branch of each candidate."""

    sums: Floats
    weight: Floats
    impurity: Floats
    rows: Floats


class Scored(NamedTuple):
    candidates: Candidates
    gain: Floats
    split_information: Floats | None = None  # for gain ratio alone
    barred: Flags | None = None  # for a branch too small; None where it cannot bar any
    working: tuple[Parent, Branches] | None = None


class Scorer:
    """Scores candidates at the nodes of one frontier, from the summed words of their branches."""

    def __init__(self, problem: Problem, frontier: Frontier, shows_working: bool) -> None:
        self.criterion, self.shows_working = problem.criterion, shows_working
        self.weight, self.impurity = self.criterion.statistics.weight, self.criterion.impurity
        self.min_rows = problem.min_samples_leaf.take(frontier.roots)
        self.min_rows = np.where(self.min_rows > 1, self.min_rows, 0)  # 1 bars no part of a row
        self.min_weight = problem.settings.min_child_weight
        self.may_bar = (self.min_rows > 0) | (self.min_weight > 0)
        self.counts_rows = shows_working or self.min_rows.any()
        self.has_whole_rows = frontier.fractions is None
        rows = problem.rows_of(frontier)
        self.n_classes, statistics = rows.n_classes, self.criterion.statistics.of_rows(rows)
        if self.criterion.similarity and not (shows_working or problem.features.has_categories):
            del statistics[2]  # Σ y², which otherwise only helps to put categories in order
        # Where rows have weights, a count of the rows comes after the statistics.
        self.has_row_count = self.counts_rows and rows.weights is not None
        self.statistics = slice(-1 if self.has_row_count else None)
        if self.has_row_count:
            statistics.append(Statistic(frontier.fractions))
        self.tally = Tally.of(frontier.entries, statistics)

    def score(self, found: Candidates, words: Ints, shared: Ints | None) -> Scored:
        by_ratio = self.criterion.by_ratio
        if found.branches is None and not (self.shows_working or by_ratio or self.min_weight):
            if not self.counts_rows:
                return Scored(found, self.gain(found, words, shared))
            if self.has_whole_rows and shared is None:
                barred = self._too_few_on_a_side(found, words)
                return Scored(found, self.gain(found, words, None), barred=barred)
        return self._score_every_branch(found, words, shared)

    def _score_every_branch(self, found: Candidates, words: Ints, shared: Ints | None) -> Scored:
        parent, by_ratio = self._parent(found, shared), self.criterion.by_ratio
        sums, weight, rows = self._branches(found, parent, words)
        gain = self.gain(found, words, shared, sums)
        working = None
        if self.shows_working:
            parent = parent._replace(impurity=self.impurity(parent.sums, parent.weight))
            working = parent, Branches(sums, weight, self.impurity(sums, weight), rows)
        divisor = split_information(found, parent, weight) if by_ratio else None
        barred = self._too_few(found, rows) if self.counts_rows else None
        if self.min_weight:
            too_light = self._too_light(found, parent, weight)
            barred = too_light if barred is None else barred | too_light
        return Scored(found, gain, divisor, barred, working)

    def gain(
        self, found: Candidates, words: Ints, shared: Ints | None, sums: Floats | None = None
    ) -> Floats:
        """The gain of each candidate. `sums` are those of its branches, if they have been read."""
        if not self.criterion.is_sum_of_squares or found.branches is not None:
            gain = self._gain_in_full(found, words, sums)
        elif self.n_classes in (0, 2):
            gain = gain_of_two_sums(self.criterion.statistics, self.tally, found, words)
        else:
            gain = gini_gain(self.n_classes, self.tally, found, words)
        if shared is not None:  # C4.5 scores the known rows, and scales by their share
            parent = self._parent(found, shared)
            gain *= found.pairs.spread(parent.weight / parent.node_weight)
        return gain

    def _gain_in_full(self, found: Candidates, words: Ints, sums: Floats | None) -> Floats:
        """gain = parent's impurity − Σ (branch's weight × its impurity) ÷ parent's weight"""
        parent = self._parent(found, None)
        each = found.pairs.spread  # from a pair to each of its candidates
        if similarity := self.criterion.similarity:  # the same, once Σ y² has cancelled
            gain = self._over_branches(similarity, found, words, sums)
            gain -= each(similarity(parent.sums, parent.weight))
            gain /= each(parent.weight)
            return gain
        after = self._over_branches(self._weighted_impurity, found, words, sums)
        after /= each(parent.weight)
        return np.subtract(each(self.impurity(parent.sums, parent.weight)), after, out=after)

    def _weighted_impurity(self, sums: Floats, weight: Floats) -> Floats:
        weighted = self.impurity(sums, weight)
        weighted *= weight
        return weighted

    def _over_branches(
        self, measure: Impurity, found: Candidates, words: Ints, sums: Floats | None
    ) -> Floats:
        """For each candidate, the sum of a measure of its branches."""
        if sums is not None:
            return found.over_branches(measure(sums, self.weight(sums)))
        nodes = self._nodes(found)
        totals, step = np.zeros(words.shape[1]), SUMS_AT_ONCE // self.tally.n_sums + 1
        for side in words, found.right_of(words):
            for first in range(0, len(totals), step):
                some = slice(first, first + step)
                sums = self.read(side[:, some], None if nodes is None else nodes[some])
                totals[some] += measure(sums, self.weight(sums))
        return totals

    def _nodes(self, found: Candidates) -> Ints | None:
        """The node of each branch, if its words cannot be read without."""
        if self.tally.units is None:
            return None
        return found.to_branches(found.pairs.spread(found.node))

    def _rows(self, sums: Array) -> Array:
        return sums[-1] if self.has_row_count else self.weight(sums)

    def _parent(self, found: Candidates, shared: Ints | None) -> Parent:
        sums = self.read(found.totals, found.node)
        weight = self.weight(sums)
        if shared is None:
            return Parent(sums, weight, weight, None)
        unknown = self.tally.amounts(shared, found.node)
        node_weight = weight + self.weight(unknown[self.statistics])
        return Parent(sums, weight, node_weight, self._rows(unknown))

    def _branches(
        self, found: Candidates, parent: Parent, words: Ints
    ) -> tuple[Floats, Floats, Floats]:
        """Each branch's sums, its weight, and its rows with its part of the shared ones."""
        amounts = self.tally.amounts(found.every_branch(words), self._nodes(found))
        sums = amounts[self.statistics]
        weight = self.weight(sums)
        rows = amounts[-1] if self.has_row_count else weight
        if parent.shared_rows is not None:
            per_weight = found.pairs.spread(parent.shared_rows / parent.weight)
            rows = rows + weight * found.to_branches(per_weight)
        return sums, weight, rows

    def _too_few(self, found: Candidates, rows: Floats) -> Flags:
        least = self.min_rows.take(found.node) - ROW_ROUNDING
        return found.any_branch(rows < found.to_branches(found.pairs.spread(least)))

    def _too_few_on_a_side(self, found: Candidates, left: Ints) -> Flags:
        """The same for whole rows in two branches, from the left one alone."""
        rows, total = (self._rows(self.tally.wholes(words)) for words in (left, found.totals))
        least = np.minimum(self.min_rows.take(found.node), total).astype(rows.dtype)
        barred: Flags = rows < found.pairs.spread(least)
        barred |= rows > found.pairs.spread(total - least)
        return barred

    def _too_light(self, found: Candidates, parent: Parent, weight: Floats) -> Flags:
        """Shared missing values will make every branch heavier in proportion."""
        least = self.min_weight * (1 - TIE) * parent.weight / parent.node_weight
        return found.any_branch(weight < found.to_branches(found.pairs.spread(least)))

    def read(self, words: Ints, nodes: Ints | None = None) -> Floats:
        """Summed words as the criterion's statistics."""
        return self.tally.amounts(words, nodes)[self.statistics]

    def weight_of(self, words: Ints) -> Floats:
        return self.weight(self.read(words))


def split_information(found: Candidates, parent: Parent, weight: Floats) -> Floats:
    """The entropy of the branches' weights. Shared missing values count as one more branch."""
    shares = weight / found.to_branches(found.pairs.spread(parent.node_weight))
    bits: Floats = found.over_branches(information(shares))
    bits += found.pairs.spread(information(1 - parent.weight / parent.node_weight))
    return bits
