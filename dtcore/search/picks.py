"""A question that a person asks, scored by the search that scores the algorithm's."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtcore.inputs.features import Column, Kind
from dtcore.inputs.params import one_of, refuse
from dtcore.kernels.arrays import Flags
from dtcore.kernels.bits import ranks_of
from dtcore.search.candidates import cuts, multiway
from dtcore.search.choose import write_splits
from dtcore.search.frontier import Frontier
from dtcore.search.gains import Scored
from dtcore.search.presort import SortedColumns
from dtcore.search.problem import Problem
from dtcore.search.runs import Runs
from dtcore.search.splitter import Search
from dtcore.tree.questions import Question
from dtcore.tree.splits import HEAVIEST, IS_MISSING, TIE, Splits


@dataclass(frozen=True)
class Pick:
    """A threshold; or the categories that go left; or, with neither, a branch for each category.

    A date's threshold is in seconds since 1970. Under `missing="learn"` a threshold of infinity,
    or every category on the left, asks "is it missing?".
    """

    column: str
    threshold: float | None = None
    left: tuple[Hashable, ...] | None = None
    missing_branch: int | None = (
        None  # under `missing="learn"`; by default the side that gains more
    )

    @classmethod
    def of(cls, question: Question) -> "Pick":
        """The pick that asks the same as a candidate or a node."""
        name, column = question.column.name, question.column
        missing_branch = (
            question.missing_branch
            if question.saw_missing and question.missing_branch >= 0
            else None
        )
        if not question.groups:
            return cls(name, question.threshold, missing_branch=missing_branch)
        if question.n_branches > 2:
            return cls(name)
        left = tuple(column.categories[code] for code in question.groups[0])
        return cls(name, left=left, missing_branch=missing_branch)


class Tried(NamedTuple):
    gain: float
    score: float
    barred: bool  # by min_samples_leaf


def try_pick(
    problem: Problem,
    frontier: Frontier,
    at: int,
    pick: Pick,
    splits: Splits,
) -> Tried:
    """Score a pick at one node of a frontier, and write it over that node's split."""
    names = [column.name for column in problem.features.columns]
    index = names.index(one_of("column", pick.column, names))
    column = problem.features.columns[index]
    _check(column, pick)
    asked = np.zeros((len(names), len(frontier)), bool)
    asked[index] = True
    search = Search(problem, frontier, SortedColumns.of(problem.features, frontier, asked))
    (runs,) = search.runs()
    scored, fits = _score(search, runs.select(runs.node == at), column, pick)
    if scored is None or not fits.any():
        raise ValueError(f"That question about {column.name!r} sends every row the same way.")

    found, tolerance = scored.candidates, TIE * scored.gain.max()
    if pick.missing_branch is not None and found.missing_branch is not None:
        as_asked = fits & (found.missing_branch == pick.missing_branch)
        fits = as_asked if as_asked.any() else fits
    best = found.pairs.first_best(np.where(fits, scored.gain, -np.inf), np.abs([tolerance]))
    splits.missing_branch[at], splits.route_start[at], splits.has_empty[at] = HEAVIEST, -1, False
    write_splits(splits, np.array([at]), problem.features, found, best, np.zeros(1, np.intp))
    if pick.threshold is not None:
        splits.threshold[at] = pick.threshold + 0.0
    elif pick.left is not None and column.ordered:  # the pick says where the absent ones go
        routes = splits.routes[splits.route_start[at] :]
        routes[:] = [category not in pick.left for category in column.categories]

    gain = np.where(scored.gain > TIE * problem.summarise(frontier).impurity[at], scored.gain, 0.0)
    score = problem.criterion.score(gain, scored.split_information)
    barred = scored.barred is not None and bool(scored.barred[best[0]])
    return Tried(float(gain[best[0]]), float(score[best[0]]), barred)


def _check(column: Column, pick: Pick) -> None:
    if column.kind is not Kind.CATEGORY:
        if pick.threshold is None or np.isnan(pick.threshold) or pick.left is not None:
            raise ValueError(
                f"Column {column.name!r} holds {column.kind.value}s: give a threshold."
            )
    elif pick.threshold is not None:
        raise ValueError(f"Column {column.name!r} holds categories: give some, not a threshold.")
    elif strangers := [name for name in pick.left or () if name not in column.categories]:
        raise refuse("left", strangers, f"categories of {column.name!r}")


def _score(search: Search, runs: Runs, column: Column, pick: Pick) -> tuple[Scored | None, Flags]:
    """The column's candidates, and those that are the pick: two if some values are missing."""
    if not len(runs):
        return None, np.zeros(0, bool)
    value = runs.distinct.take(ranks_of(runs.cell))
    if pick.threshold is not None:
        goes_left = value <= pick.threshold
    elif pick.left is not None:
        goes_left = np.isin(value, [column.categories.index(name) for name in pick.left])
    else:
        return search.score(multiway, runs), np.ones(1, bool)
    scored = search.score(cuts, runs.reordered((~goes_left).argsort(kind="stable")))
    if scored is None or (goes_left.all() and pick.threshold not in {None, IS_MISSING}):
        return None, goes_left
    each = np.arange(len(scored.gain))
    return scored, scored.candidates.number(each, np.zeros_like(each)) == goes_left.sum() - 1
