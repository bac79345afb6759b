"""Enumerate the questions that could be asked, and sum the statistics of their branches.

The three kinds differ only in how runs are summed: running totals for cuts, picked totals for
subsets, and not at all for one branch per value. Of a two-way question only the left branch is
summed, because the right is the rest.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.bits import in_subset, ranks_of
from dtcore.kernels.segments import Segments, kept, running_sums, sums_up_to
from dtcore.search.runs import Runs
from dtcore.tree.splits import IS_MISSING

MAX_EXHAUSTIVE_CATEGORIES = 10  # 511 subsets


class Form(Enum):
    CUT = auto()  # the first runs against the rest: a threshold, or categories in order
    SUBSET = auto()  # any runs against the rest
    MULTIWAY = auto()  # a branch for each run


@dataclass(slots=True)
class Candidates:
    """Questions of one form. Those of each pair (a column at a node) lie side by side."""

    form: Form
    column: Ints  # for each pair
    node: Ints
    first_run: Ints
    n_runs: Ints
    run_cell: Ints
    distinct: Floats  # the value of each rank
    pairs: Segments  # of the candidates
    totals: Ints  # words × pairs: the sum of all that a pair's candidates part
    twice: Flags | None = None  # for each pair: whether missing values try each side in turn
    missing_branch: Ints | None = None  # for each candidate, once missing values have been placed
    branches: Segments | None = None  # of the branch sums; None when all have two

    def over_branches(self, per_branch: Array) -> Array:
        """Add up each candidate's branches."""
        if self.branches is None:
            total: Array = per_branch[..., 0, :] + per_branch[..., 1, :]
            return total
        return self.branches.sum(per_branch)

    def any_branch(self, per_branch: Flags) -> Flags:
        return self.over_branches(per_branch) > 0

    def right_of(self, left: Ints) -> Ints:
        right = self.pairs.spread(self.totals)
        right -= left
        return right

    def every_branch(self, sums: Ints) -> Ints:
        """Add the right branches to two-way sums: words × 2 × candidates."""
        if self.branches is not None:
            return sums
        left, right = both = np.empty((2, *sums.shape), sums.dtype)
        left[:] = sums
        np.subtract(self.pairs.spread(self.totals), left, out=right)
        return both.swapaxes(0, 1)

    def to_branches(self, per_candidate: Array) -> Array:
        return per_candidate if self.branches is None else self.branches.spread(per_candidate)

    def number(self, picked: Ints, pair: Ints) -> Ints:
        """Which of its pair's questions each candidate asks, from 0."""
        place: Ints = picked - self.pairs.starts.take(pair)
        return place if self.twice is None else np.where(self.twice.take(pair), place // 2, place)

    def neighbours(self, picked: Ints, pair: Ints) -> tuple[Floats, Floats]:
        """The values on either side of some cuts. After the last value come the missing values."""
        if self.form is not Form.CUT:
            return np.full(len(picked), np.nan), np.full(len(picked), np.nan)
        right = self.first_run.take(pair) + self.number(picked, pair) + 1
        high = self._values(right)
        if self.missing_branch is not None:
            high[right == self.first_run.take(pair) + self.n_runs.take(pair)] = IS_MISSING
        return self._values(right - 1), high

    def _values(self, runs: Ints) -> Floats:
        return self.distinct.take(ranks_of(self.run_cell.take(runs, mode="clip")))

    def branch_of_runs(self, picked: Ints, pair: Ints) -> tuple[Segments, Floats, Ints]:
        """For some candidates: their runs, the runs' values, and the branch that each takes."""
        runs = Segments(self.n_runs.take(pair))
        rank, number = runs.ranks(), runs.spread(self.number(picked, pair))
        run = rank + runs.spread(self.first_run.take(pair))
        branch: Array
        if self.form is Form.CUT:
            branch = rank > number
        elif self.form is Form.SUBSET:
            branch = 1 - in_subset(number, rank)
        else:
            branch = rank
        return runs, self._values(run), branch.astype(np.intp)

    def branch_of_scale(
        self, picked: Ints, pair: Ints, sizes: Ints
    ) -> tuple[Segments, Floats, Ints]:
        """The same for all the categories of an ordered column, those absent from the node too."""
        scales, (low, high) = Segments(sizes), self.neighbours(picked, pair)
        codes = scales.ranks().astype(np.float64)
        return scales, codes, (codes > scales.spread((low + high) / 2)).astype(np.intp)


def cuts(runs: Runs, ask_missing: Flags | int) -> tuple[Candidates, Ints, Flags]:
    """Cut between each two neighbouring runs. "Is it missing?" is the cut after the last."""
    counts = runs.pairs.sizes - 1 + ask_missing
    asked = counts > 0
    pairs, last = Segments(counts[asked]), runs.pairs.ends - 1
    cut_after = np.ones(len(runs.cell), bool)
    cut_after[last] = ask_missing
    running = running_sums(runs.sums)
    totals = sums_up_to(running, last)
    earlier = running.take(last, axis=1) - totals  # the pairs before each
    if len(pairs) < len(runs):
        totals, earlier = totals.compress(asked, axis=1), earlier.compress(asked, axis=1)
    left = kept(running, cut_after)
    left -= pairs.spread(earlier)
    return _candidates(Form.CUT, runs, asked, pairs, totals), left, asked


def subsets(runs: Runs, ask_missing: Flags | int) -> tuple[Candidates, Ints, Flags]:
    """Every way to part the runs in two. The first always goes left, so none comes twice."""
    sizes = runs.pairs.sizes
    pairs = Segments(2 ** (sizes - 1) - 1 + ask_missing)
    number = pairs.ranks()
    first = pairs.spread(runs.pairs.starts)
    left = runs.sums.take(first, axis=1)
    for rank in range(1, sizes.max()):
        left += runs.sums.take(first + rank, axis=1, mode="clip") * in_subset(number, rank)
    asked = np.ones(len(runs), bool)
    return _candidates(Form.SUBSET, runs, asked, pairs, runs.pairs.sum(runs.sums)), left, asked


def multiway(runs: Runs, ask_missing: Flags | int) -> tuple[Candidates, Ints, Flags]:
    """One question for each pair, with a branch for each run and maybe one for missing values."""
    counts = runs.pairs.sizes + ask_missing
    asked = counts > 1
    branches = Segments(counts[asked])
    run = branches.counting_from(runs.pairs.starts[asked])
    sums = runs.sums.take(run, axis=1, mode="clip")
    sums *= run < branches.spread(runs.pairs.ends[asked])  # the missing values' branch starts empty
    pairs = Segments(np.ones(len(branches), np.intp))
    found = _candidates(Form.MULTIWAY, runs, asked, pairs, branches.sum(sums))
    found.branches = branches
    return found, sums, asked


def _candidates(form: Form, runs: Runs, asked: Flags, pairs: Segments, totals: Ints) -> Candidates:
    first_run, n_runs = runs.pairs.starts[asked], runs.pairs.sizes[asked]
    column, node = runs.column[asked], runs.node[asked]
    return Candidates(
        form, column, node, first_run, n_runs, runs.cell, runs.distinct, pairs, totals
    )
