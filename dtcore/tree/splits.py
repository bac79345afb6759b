"""Splits as parallel arrays, and the one router for training, prediction and explanation."""

from dataclasses import dataclass

import numpy as np

from dtcore import effort
from dtcore.inputs.features import MISSING
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.segments import Segments

# In place of a branch number:
SHARED = -1  # a missing value goes down every branch, in fractions
HEAVIEST = -2  # no missing value was seen here; one that comes later takes the heaviest branch
UNKNOWN = -3  # a missing value, or a category that this node never saw

IS_MISSING = np.inf  # the threshold of "is it missing?": every known value goes left
TIE = 1e-10  # amounts this close, relative to their size, differ only by rounding


@dataclass(slots=True)
class Splits:
    """The question asked at each of some nodes."""

    column: Ints
    n_branches: Ints  # 0 where nothing is asked
    threshold: Floats  # <= goes to branch 0; NaN for categories
    missing_branch: Ints
    route_start: Ints  # a category's branch is routes[route_start + its code]; -1 for numbers
    has_empty: Flags  # whether the last branch is ID3's, for the categories that no row here has
    routes: Ints

    @classmethod
    def blank(cls, count: int) -> "Splits":
        column, n_branches = np.zeros(count, np.intp), np.zeros(count, np.intp)
        threshold, missing_branch = np.full(count, np.nan), np.full(count, HEAVIEST)
        no_routes = column - 1, np.zeros(count, bool), np.empty(0, np.int32)
        return cls(column, n_branches, threshold, missing_branch, *no_routes)

    def take(self, index: Ints) -> "Splits":
        return Splits(
            self.column[index],
            self.n_branches[index],
            self.threshold[index],
            self.missing_branch[index],
            self.route_start[index],
            self.has_empty[index],
            self.routes,
        )

    def add_routes(
        self, at: Ints, n_categories: Ints, seen: Segments, codes: Floats, branch: Ints
    ) -> None:
        """Say which branch each category takes, for the categories `seen` at each of `at`."""
        tables = Segments(n_categories)
        routes = np.full(tables.n_items, UNKNOWN, np.int32)
        routes[seen.spread(tables.starts) + codes.astype(np.intp)] = branch
        self.route_start[at] = len(self.routes) + tables.starts
        self.routes = np.concatenate([self.routes, routes])

    def answer(self, at: Ints, values: Floats) -> Ints:
        """The branch that each value picks at its split, or UNKNOWN."""
        branch = (values > self.threshold.take(at)).astype(np.intp)
        is_missing = values == MISSING
        if len(self.routes):
            start = self.route_start.take(at)
            asked = ((start >= 0) & ~is_missing).nonzero()[0]
            branch[asked] = self.routes.take(start.take(asked) + values.take(asked).astype(np.intp))
        branch[is_missing] = UNKNOWN
        return branch

    def route(self, at: Ints, values: Floats) -> tuple[Ints, Ints | None, Flags | None]:
        """Send each value down a branch, or a shared missing value down all of them.

        Returns the branch of each move. If any was shared, also the value that each move
        came from and whether it is such a share.
        """
        branch = self.answer(at, values)
        unknown = (branch == UNKNOWN).nonzero()[0]
        if not len(unknown):
            return branch, None, None
        branch[unknown] = self.missing_branch.take(at.take(unknown))
        shared = branch == SHARED
        if not shared.any():
            return branch, None, None
        moves = Segments(np.where(shared, (self.n_branches - self.has_empty).take(at), 1))
        effort.sharing(moves.n_items)
        branch[shared] = 0
        return moves.counting_from(branch), moves.owners(), moves.spread(shared)


def heaviest(branches: Segments, weights: Floats) -> Ints:
    """The heaviest branch of each split; the first of them in a tie."""
    return branches.first_best(weights, TIE * branches.sum(weights)) - branches.starts


def heavier(left: Floats, right: Floats) -> Ints:
    """`heaviest` for two-way splits."""
    return (left < right - TIE * (left + right)).astype(np.intp)
