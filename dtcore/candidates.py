"""Enumerate the questions that could be asked, and sum the statistics of their branches.

The three kinds differ only in how runs are summed: running totals for cuts, picked totals for
subsets, and not at all for one branch per value.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from dtcore.arrays import Array, Flags, Floats, Ints
from dtcore.runs import Runs
from dtcore.segments import Segments
from dtcore.splits import IS_MISSING

MAX_EXHAUSTIVE_LEVELS = 10  # 511 subsets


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
    run_rank: Ints
    distinct: Floats  # the value of each rank
    pairs: Segments  # of the candidates
    # For a cut, the last run that goes left, counted in `run_rank`. For a subset, a bit for
    # each run that goes left.
    which: Ints
    gap_branch: Ints | None = None  # for each candidate, once gaps have been placed
    branches: Segments | None = None  # of the branch sums; None when all have two

    def over_branches(self, per_branch: Array) -> Array:
        """Add up each candidate's branches."""
        if self.branches is None:
            total: Array = per_branch[..., 0, :] + per_branch[..., 1, :]
            return total
        return self.branches.sum(per_branch)

    def any_branch(self, per_branch: Flags) -> Flags:
        return self.over_branches(per_branch) > 0

    def totals(self, sums: Floats) -> Floats:
        """For each pair, the sum of all that its candidates part."""
        if self.branches is None:
            return self.over_branches(sums.take(self.pairs.starts, axis=-1))
        return self.over_branches(sums)

    def to_branches(self, per_candidate: Array) -> Array:
        return per_candidate if self.branches is None else self.branches.spread(per_candidate)

    def neighbours(self, picked: Ints, pair: Ints) -> tuple[Floats, Floats]:
        """The values on either side of some cuts. After the last value come the gaps."""
        if self.form is not Form.CUT:
            return np.full(len(picked), np.nan), np.full(len(picked), np.nan)
        low = self.which.take(picked)
        high = self._values(low + 1)
        if self.gap_branch is not None:
            high[low + 1 == self.first_run.take(pair) + self.n_runs.take(pair)] = IS_MISSING
        return self._values(low), high

    def _values(self, runs: Ints) -> Floats:
        return self.distinct.take(self.run_rank.take(runs, mode="clip"))

    def branch_of_runs(self, picked: Ints, pair: Ints) -> tuple[Segments, Floats, Ints]:
        """For some candidates: their runs, the runs' values, and the branch that each takes."""
        runs = Segments(self.n_runs.take(pair))
        rank, which = runs.ranks(), runs.spread(self.which.take(picked))
        run = rank + runs.spread(self.first_run.take(pair))
        branch: Array
        if self.form is Form.CUT:
            branch = run > which
        elif self.form is Form.SUBSET:
            branch = 1 - (which >> rank & 1)
        else:
            branch = rank
        return runs, self._values(run), branch.astype(np.intp)


def cuts(runs: Runs, ask_missing: Flags | int) -> tuple[Candidates, Floats, Flags]:
    """Cut between each two neighbouring runs. "Is it missing?" is the cut after the last."""
    counts = runs.pairs.sizes - 1 + ask_missing
    asked = counts > 0
    pairs = Segments(counts[asked])
    cut_after = np.ones(runs.pairs.n_items, bool)
    cut_after[runs.pairs.ends - 1] = ask_missing
    last_left = cut_after.nonzero()[0]
    left, known = runs.pairs.running_sums(runs.sums, last_left)
    sums = _two_branches(left, pairs.spread(known.compress(asked, axis=1)))
    return _candidates(Form.CUT, runs, asked, pairs, last_left), sums, asked


def subsets(runs: Runs, ask_missing: Flags | int) -> tuple[Candidates, Floats, Flags]:
    """Every way to part the runs in two. The first always goes left, so none comes twice."""
    sizes = runs.pairs.sizes
    pairs = Segments(2 ** (sizes - 1) - 1 + ask_missing)
    goes_left = 2 * pairs.ranks() + 1
    first = pairs.spread(runs.pairs.starts)
    left = runs.sums.take(first, axis=1)
    for rank in range(1, sizes.max()):
        left += runs.sums.take(first + rank, axis=1, mode="clip") * (goes_left >> rank & 1)
    sums = _two_branches(left, pairs.spread(runs.pairs.sum(runs.sums)))
    asked = np.ones(len(runs), bool)
    return _candidates(Form.SUBSET, runs, asked, pairs, goes_left), sums, asked


def multiway(runs: Runs, ask_missing: Flags | int) -> tuple[Candidates, Floats, Flags]:
    """One question for each pair, with a branch for each run and maybe one for the gaps."""
    counts = runs.pairs.sizes + ask_missing
    asked = counts > 1
    branches = Segments(counts[asked])
    run = branches.counting_from(runs.pairs.starts[asked])
    sums = runs.sums.take(run, axis=1, mode="clip").astype(np.float64)
    sums *= run < branches.spread(runs.pairs.ends[asked])  # the gaps' branch starts empty
    one_each = np.ones(len(branches), np.intp)
    found = _candidates(Form.MULTIWAY, runs, asked, Segments(one_each), one_each)
    found.branches = branches
    return found, sums, asked


def _two_branches(left: Ints, known: Ints) -> Floats:
    sums = np.empty((len(left), 2, left.shape[1]))
    sums[:, 0] = left
    known -= left  # in whole numbers, so that a tiny branch is not rounded away
    sums[:, 1] = known
    return sums


def _candidates(form: Form, runs: Runs, asked: Flags, pairs: Segments, which: Ints) -> Candidates:
    first_run, n_runs = runs.pairs.starts[asked], runs.pairs.sizes[asked]
    column, node = runs.column[asked], runs.node[asked]
    return Candidates(form, column, node, first_run, n_runs, runs.rank, runs.distinct, pairs, which)
