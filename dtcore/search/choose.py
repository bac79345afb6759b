"""Pick each node's question: the best of each column, then the best column."""

from dataclasses import dataclass

import numpy as np

from dtcore.criteria import Criterion
from dtcore.inputs.features import Features
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.search.candidates import Candidates, Form
from dtcore.search.gains import Scored
from dtcore.search.problem import Problem
from dtcore.tree.splits import TIE, UNKNOWN, Splits
from dtcore.tree.thresholds import midpoints

NONE = -np.inf  # the score of a column with no question that is allowed


@dataclass(slots=True)
class BestSplits:
    """The outcome of a frontier's search."""

    finalists: list[Ints]  # for each batch, each pair's best candidate
    gains: Floats  # columns × nodes: the finalists' gains
    scores: Floats  # what was ranked; NONE for a column that is out of the running
    column: Ints  # for each node: the winner
    gain: Floats  # for each node: its gain, or NONE
    had_candidates: Flags


def choose(
    criterion: Criterion, batches: list[Scored], n_columns: int, impurity: Floats
) -> BestSplits:
    """Ties go to the first column, and within it to the lowest threshold."""
    tolerance, n_nodes = TIE * impurity, len(impurity)
    gains = np.full((n_columns, n_nodes), NONE)
    scores, had_candidates, finalists = gains, np.zeros(n_nodes, bool), []
    for batch in batches:
        found = batch.candidates
        allowed = batch.gain if batch.barred is None else np.where(batch.barred, NONE, batch.gain)
        best = found.pairs.first_best(allowed, tolerance.take(found.node))
        gains[found.column, found.node] = allowed.take(best)
        had_candidates[found.node] = True
        finalists.append(best)
    if criterion.by_ratio:
        scores = _gain_ratios(criterion, batches, finalists, gains, tolerance)
    column = (scores >= scores.max(axis=0) - tolerance).argmax(axis=0)
    gain = gains[column, np.arange(n_nodes)]
    return BestSplits(finalists, gains, scores, column, gain, had_candidates)


def average_gain(gains: Floats) -> Floats:
    """The mean gain of each node's finalists."""
    competes = gains > NONE
    average: Floats = gains.sum(axis=0, where=competes) / np.maximum(competes.sum(axis=0), 1)
    return average


def _gain_ratios(
    criterion: Criterion,
    batches: list[Scored],
    finalists: list[Ints],
    gains: Floats,
    tolerance: Floats,
) -> Floats:
    """A lopsided split has a tiny divisor, so C4.5 ranks only columns of at least average gain."""
    ratios = gains.copy()
    for batch, best in zip(batches, finalists, strict=True):
        assert batch.split_information is not None
        pair = batch.candidates.column, batch.candidates.node
        ratios[pair] = criterion.score(gains[pair], batch.split_information[best])
    ratios[gains < average_gain(gains) - tolerance] = NONE
    return ratios


def winning_splits(
    features: Features, batches: list[Scored], choice: BestSplits, splitting: Flags
) -> Splits:
    splits, next_value = Splits.blank(len(splitting)), np.full(len(splitting), np.nan)
    winner = np.where(splitting, choice.column, -1)
    for batch, best in zip(batches, choice.finalists, strict=True):
        found = batch.candidates
        pair = (winner.take(found.node) == found.column).nonzero()[0]
        if len(pair):
            at, picked = found.node.take(pair), best.take(pair)
            _write_branches(splits, at, features, found, picked, pair)
            splits.threshold[at], next_value[at] = found.neighbours(picked, pair)
    splits.threshold = _thresholds(features, splits.column, splits.threshold, next_value)
    return splits


def write_splits(
    splits: Splits, at: Ints, features: Features, found: Candidates, picked: Ints, pair: Ints
) -> None:
    """Turn some candidates into splits that can route any row."""
    _write_branches(splits, at, features, found, picked, pair)
    splits.threshold[at] = thresholds_of(features, found, picked, pair)


def add_empty_branches(problem: Problem, splits: Splits, at: Ints, roots: Ints) -> None:
    """As ID3 does, give multiway splits a branch for the table's categories that a node lacks."""
    if not len(at):
        return
    counts, column = problem.features.n_categories, splits.column[at]
    tables = Segments(counts[column])
    route = tables.counting_from(splits.route_start[at])
    category = tables.counting_from((counts.cumsum() - counts)[column])
    lacks = problem.has_category[tables.spread(roots[at]), category]
    lacks &= splits.routes[route] == UNKNOWN
    splits.routes[route[lacks]] = tables.spread(splits.n_branches[at])[lacks]
    splits.has_empty[at] = tables.max(lacks)
    splits.n_branches[at] += splits.has_empty[at]


def thresholds_of(features: Features, found: Candidates, picked: Ints, pair: Ints) -> Floats:
    return _thresholds(features, found.column.take(pair), *found.neighbours(picked, pair))


def _write_branches(
    splits: Splits, at: Ints, features: Features, found: Candidates, picked: Ints, pair: Ints
) -> None:
    column = splits.column[at] = found.column.take(pair)
    splits.n_branches[at] = 2 if found.branches is None else found.branches.sizes.take(picked)
    if found.missing_branch is not None:
        splits.missing_branch[at] = found.missing_branch.take(picked)
    if not features.has_categories:
        return
    in_order = features.is_ordered.take(column) & (found.form is Form.CUT)
    if (named := features.is_category.take(column) & ~in_order).any():
        runs = found.branch_of_runs(picked[named], pair[named])
        splits.add_routes(at[named], features.n_categories.take(column[named]), *runs)
    if in_order.any():
        counts = features.n_categories.take(column[in_order])
        scale = found.branch_of_scale(picked[in_order], pair[in_order], counts)
        splits.add_routes(at[in_order], counts, *scale)


def _thresholds(features: Features, column: Ints, low: Floats, high: Floats) -> Floats:
    """NaN for a question about categories; IS_MISSING for "is it missing?" of a number."""
    thresholds = np.where(features.is_category.take(column), np.nan, high)
    between = np.isfinite(thresholds).nonzero()[0]
    steps = features.steps.take(column.take(between))
    thresholds[between] = midpoints(low.take(between), high.take(between), steps)
    return thresholds
