"""The best tree of depth two, which the greedy algorithm may miss.

Every question is tried at the root. Below it the greedy choice is the best one, since nothing
comes after it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from dtcore.byhand import Built, Pick, build
from dtcore.criteria import ERROR_RATE
from dtcore.fitted import Fitted
from dtcore.growing.grow import grow
from dtcore.growing.together import batch_size
from dtcore.inputs.features import MISSING
from dtcore.inputs.params import one_of
from dtcore.inputs.targets import Classes
from dtcore.kernels.arrays import Floats
from dtcore.search.gains import ROW_ROUNDING
from dtcore.search.problem import Problem
from dtcore.tree.questions import Question, question_at
from dtcore.tree.splits import SHARED, TIE

MAX_WORK = 30_000_000  # questions at the root × rows × columns: a few seconds


def best_two_levels(problem: Problem, by: str = "errors") -> Built:
    """The tree with the least training error (for numbers: squared), or the least "impurity".

    If the greedy tree is as good, it is the one returned.
    """
    one_of("by", by, ("errors", "impurity"))
    shown = _plain(problem, 2)
    judged = replace(shown, criterion=replace(problem.criterion, by_ratio=False))
    if by == "errors" and isinstance(problem.task, Classes):
        judged = replace(judged, criterion=ERROR_RATE)

    greedy, questions = build(shown, {}, [()]), _root_questions(judged)
    if not questions:
        return greedy
    branches = [_branch_weights(judged, question) for question in questions]
    costs = _stump_costs(judged, (weights for each in branches for weights in each))
    totals = np.bincount(np.arange(len(questions)).repeat([q.n_branches for q in questions]), costs)
    tolerance = TIE * _cost(judged, build(shown, {}))
    if _cost(judged, greedy) <= totals.min() + tolerance:
        return greedy
    root = Pick.of(questions[(totals <= totals.min() + tolerance).argmax()])
    best = build(judged, {(): root}, [()])
    tree = best.tree
    below = [node for node in tree.children(0) if tree.is_split[node] and tree.decrease[node]]
    picks = {best.place_of(node): Pick.of(question_at(tree, node)) for node in below}
    deepest = [best.place_of(child) for node in below for child in tree.children(node)]
    return build(shown, {(): root} | picks, finish=deepest)  # so that they stop at the depth limit


def _plain(problem: Problem, max_depth: int) -> Problem:
    """Of the limits only `min_samples_leaf` holds."""
    settings = replace(
        problem.settings,
        max_depth=max_depth,
        min_samples_split=2,
        min_impurity_decrease=0.0,
        max_leaf_nodes=None,
        max_features=None,
        ccp_alpha=0.0,
    )
    return replace(problem, settings=settings)


def _root_questions(problem: Problem) -> list[Question]:
    # With a leaf size above 1 the search lists every subset, and not only those in order.
    listing = replace(_plain(problem, 1), min_samples_leaf=np.array([2]))
    found, size = (
        Fitted.of(listing, keep_record=False).candidates([0]),
        problem.features.values.size,
    )
    if len(found) * size > MAX_WORK:
        raise ValueError(
            f"An exhaustive search would try {len(found):,} first questions on {size:,} cells, "
            f"and the limit is {MAX_WORK:,} questions × cells. Use fewer rows or columns."
        )
    least = problem.min_samples_leaf[0]
    allowed = (found.branches.min(found.rows) >= least - ROW_ROUNDING) | (least == 1)
    return [found.question(index) for index in allowed.nonzero()[0]]


def _branch_weights(problem: Problem, question: Question) -> Iterator[Floats]:
    """The row weights of each branch."""
    values, weights = problem.features.values[question.index], problem.weights[0]
    is_missing = values == MISSING
    for branch in range(question.n_branches):
        if question.groups:
            known = np.isin(values, question.groups[branch])
        else:
            known = ~is_missing & ((values > question.threshold) == branch)
        share = float(question.missing_branch == branch)
        if question.missing_branch == SHARED:
            share = weights[known].sum() / weights[~is_missing].sum()
        yield weights * (known + share * is_missing)


def _stump_costs(problem: Problem, weights: Iterator[Floats]) -> Floats:
    """For each line of weights: the weight × impurity left after its best single question."""
    stump, costs = _plain(problem, 1), []
    while lines := list(islice(weights, batch_size(problem.features))):
        least = stump.min_samples_leaf.repeat(len(lines))
        tree = grow(replace(stump, weights=np.array(lines), min_samples_leaf=least))
        costs.append(tree.sum_of_leaves(tree.weight * tree.impurity)[: len(lines)])
    return np.concatenate(costs)


def _cost(judged: Problem, built: Built) -> float:
    tree = built.tree
    leaves = tree.leaves[tree.weight[tree.leaves] > 0]
    impurity = tree.impurity[leaves]
    if tree.classes is not None:
        impurity = judged.criterion.impurity(tree.value[leaves].T, tree.weight[leaves])
    return float((tree.weight[leaves] * impurity).sum())
