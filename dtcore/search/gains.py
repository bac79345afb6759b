"""The arithmetic of a question: its gain, its split information, and the rows in its branches."""

from typing import NamedTuple

import numpy as np

from dtcore.criteria import Impurity, information
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.exact_sums import Statistic, Tally
from dtcore.search.candidates import Candidates
from dtcore.search.frontier import Frontier
from dtcore.search.problem import Problem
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
        statistics = self.criterion.statistics.of_rows(problem.rows_of(frontier))
        if self.criterion.similarity and not (shows_working or problem.features.has_categories):
            del statistics[2]  # Σ y², which otherwise only helps to put categories in order
        self.statistics = slice(-1 if self.counts_rows else None)  # the row count comes after them
        if self.counts_rows:
            statistics.append(Statistic(frontier.fractions))
        self.tally = Tally.of(frontier.entries, statistics)

    def score(self, found: Candidates, words: Ints, shared: Ints | None) -> Scored:
        parent, by_ratio = self._parent(found, words, shared), self.criterion.by_ratio
        has_units = self.tally.units is not None
        nodes = found.to_branches(found.pairs.spread(found.node)) if has_units else None
        gain = self.gain(found, parent, words, nodes)
        if not (self.counts_rows or by_ratio or self.min_weight):
            return Scored(found, gain)
        sums, weight, rows = self._branches(found, parent, words, nodes)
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

    def gain(self, found: Candidates, parent: Parent, words: Ints, nodes: Ints | None) -> Floats:
        """gain = parent's impurity − Σ (branch's weight × its impurity) ÷ parent's weight"""
        each = found.pairs.spread  # from a pair to each of its candidates
        gain: Floats
        if similarity := self.criterion.similarity:  # the same, once Σ y² has cancelled
            gain = self._over_branches(similarity, found, words, nodes)
            gain -= each(similarity(parent.sums, parent.weight))
            gain /= each(parent.weight)
        else:
            after = self._over_branches(self._weighted_impurity, found, words, nodes)
            after /= each(parent.weight)
            gain = np.subtract(each(self.impurity(parent.sums, parent.weight)), after, out=after)
        if parent.shared_rows is not None:  # C4.5 scores the known rows, and scales by their share
            gain *= each(parent.weight / parent.node_weight)
        return gain

    def _weighted_impurity(self, sums: Floats, weight: Floats) -> Floats:
        weighted = self.impurity(sums, weight)
        weighted *= weight
        return weighted

    def _over_branches(
        self, measure: Impurity, found: Candidates, words: Ints, nodes: Ints | None
    ) -> Floats:
        """For each candidate, the sum of a measure of its branches."""
        step = SUMS_AT_ONCE // (2 * self.tally.n_sums) + 1 if found.branches is None else words.size
        totals = []
        for first in range(0, words.shape[-1], step):
            some = slice(first, first + step)
            sums = self.read(words[..., some], None if nodes is None else nodes[some])
            totals.append(found.over_branches(measure(sums, self.weight(sums))))
        return np.concatenate(totals)

    def _parent(self, found: Candidates, words: Ints, shared: Ints | None) -> Parent:
        sums = self.read(found.totals(words), found.node)
        weight = self.weight(sums)
        if shared is None:
            return Parent(sums, weight, weight, None)
        unknown = self.tally.amounts(shared, found.node)
        return Parent(sums, weight, weight + self.weight(unknown[self.statistics]), unknown[-1])

    def _branches(
        self, found: Candidates, parent: Parent, words: Ints, nodes: Ints | None
    ) -> tuple[Floats, Floats, Floats]:
        """Each branch's sums, its weight, and its rows with its part of the shared ones."""
        amounts = self.tally.amounts(words, nodes)
        sums, rows = amounts[self.statistics], amounts[-1]
        weight = self.weight(sums)
        if parent.shared_rows is not None:
            per_weight = found.pairs.spread(parent.shared_rows / parent.weight)
            rows = rows + weight * found.to_branches(per_weight)
        return sums, weight, rows

    def _too_few(self, found: Candidates, rows: Floats) -> Flags:
        least = self.min_rows.take(found.node) - ROW_ROUNDING
        return found.any_branch(rows < found.to_branches(found.pairs.spread(least)))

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
