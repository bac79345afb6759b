"""How the scores on training and validation rows change with a setting.

Depth and alpha only cut a tree back, so one fit for each fold gives their whole curves.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
import pandas as pd

from dtcore.curves.batch_scores import BatchScorer, count_leaves, leaves_by_depth
from dtcore.fitted import cut_back
from dtcore.growing.together import grow_together
from dtcore.inputs.features import Features
from dtcore.inputs.folds import Fold, read_folds
from dtcore.inputs.params import Settings, refuse
from dtcore.inputs.targets import Numbers, Task, read_target
from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.metrics import explained, spread
from dtcore.prune import cut_at_alpha, weakest_links
from dtcore.search.problem import Problem
from dtcore.tree.structure import Tree

Progress = Callable[[float], object]  # is told the share of the work that is done
# From a batch and its two scorers: training loss, validation loss and leaves, each cuts × trees.
Marking = Callable[[Settings, Tree, list[BatchScorer]], list[Array]]


class Tunable(Protocol):
    """What a curve needs of a model."""

    is_one_tree: ClassVar[bool]

    def but(self, **params: Any) -> Self: ...
    def problem(self, X: Any, y: Any) -> Problem: ...
    def pose(self, features: Features, task: Task, weights: Floats) -> Problem: ...
    def settings(self, table: Problem) -> Settings: ...
    def fit(self, X: Any, y: Any) -> Self: ...
    def score(self, X: Any, y: Any) -> float: ...


class Scores(NamedTuple):
    """Arrays of one shape, with the folds along the last axis."""

    train: Floats  # accuracy, or R²
    validation: Floats
    train_loss: Floats  # error rate, or mean squared error
    validation_loss: Floats
    n_leaves: Ints


def validation_curve(
    estimator: Tunable,
    X: Any,
    y: Any,
    *,
    param_name: str,
    param_range: Iterable[Any],
    cv: Any = 5,
    groups: Any = None,
) -> tuple[Floats, Floats]:
    """Training and validation scores, each values × folds."""
    values, table = _listed("param_range", param_range), estimator.problem(X, y)
    folds = _folds(table, cv, X, y, groups)
    repeats = any(np.bincount(train).max() > 1 for train, _ in folds)  # rows, unlike weights, count
    if repeats or not estimator.is_one_tree:
        models = [estimator.but(**{param_name: value}) for value in values]
        target = read_target(y, table.features.n_rows)
        scores = np.array([[_refit(model, X, target, fold) for fold in folds] for model in models])
        return scores[..., 0], scores[..., 1]
    if param_name == "max_depth":
        found = _by_depth([estimator], table, folds, values, None)
    elif param_name == "ccp_alpha":
        found = _by_alpha(estimator, table, folds, values, None)
    else:
        models = [estimator.but(**{param_name: value}) for value in values]
        found = _sweep(models, table, folds, _mark_whole, None)
    return found.train.reshape(len(values), -1), found.validation.reshape(len(values), -1)


def score_grid(
    model: Tunable,
    X: Any,
    y: Any,
    cv: Any,
    depths: Iterable[int | None],
    leaf_sizes: Iterable[float],
    progress: Progress | None = None,
) -> Scores:
    """Scores for every `max_depth` and `min_samples_leaf`: depths × leaf sizes × folds."""
    table = model.problem(X, y)
    models = [model.but(min_samples_leaf=size) for size in _listed("leaf_sizes", leaf_sizes)]
    return _by_depth(models, table, _folds(table, cv, X, y), _listed("depths", depths), progress)


def alpha_scores(
    model: Tunable,
    X: Any,
    y: Any,
    cv: Any,
    alphas: Iterable[float],
    progress: Progress | None = None,
) -> Scores:
    """Scores for every `ccp_alpha`: alphas × folds."""
    table = model.problem(X, y)
    found = _by_alpha(model, table, _folds(table, cv, X, y), _listed("alphas", alphas), progress)
    return Scores._make(array[:, 0] for array in found)


def _by_depth(
    models: Sequence[Tunable],
    table: Problem,
    folds: list[Fold],
    asked: list[Any],
    progress: Progress | None,
) -> Scores:
    depths = [models[0].but(max_depth=depth).settings(table).max_depth for depth in asked]
    deepest = None if None in depths else max(depth or 0 for depth in depths)

    def mark(settings: Settings, tree: Tree, scorers: list[BatchScorer]) -> list[Array]:
        if settings.ccp_alpha or settings.max_leaf_nodes:
            return _mark([cut_back(tree.cut_at_depth(d), settings) for d in depths], scorers)
        return [
            *(scorer.loss_by_depth(depths) for scorer in scorers),
            leaves_by_depth(tree, depths),
        ]

    return _sweep([model.but(max_depth=deepest) for model in models], table, folds, mark, progress)


def _by_alpha(
    model: Tunable, table: Problem, folds: list[Fold], asked: list[Any], progress: Progress | None
) -> Scores:
    alphas = [model.but(ccp_alpha=alpha).settings(table).ccp_alpha for alpha in asked]

    def mark(settings: Settings, tree: Tree, scorers: list[BatchScorer]) -> list[Array]:
        tree = cut_back(tree, replace(settings, ccp_alpha=0.0))
        links = weakest_links(tree)
        each = [_mark([cut_at_alpha(tree, alpha, links)], scorers) for alpha in alphas]
        return [np.concatenate(marks) for marks in zip(*each, strict=True)]

    return _sweep([model], table, folds, mark, progress)


def _mark_whole(settings: Settings, tree: Tree, scorers: list[BatchScorer]) -> list[Array]:
    return _mark([cut_back(tree, settings)], scorers)


def _mark(cuts: list[Tree], scorers: list[BatchScorer]) -> list[Array]:
    return [
        *(scorer.loss_of_cuts(cuts) for scorer in scorers),
        np.array(list(map(count_leaves, cuts))),
    ]


def _sweep(
    models: Sequence[Tunable],
    table: Problem,
    folds: list[Fold],
    mark: Marking,
    progress: Progress | None,
) -> Scores:
    """Grow every model on every fold. The results are cuts × models × folds."""
    n_rows = table.features.n_rows
    problems = (
        model.pose(table.features, table.task, np.bincount(train, None, n_rows).astype(np.float64))
        for model in models
        for train, _ in folds
    )
    fold_of_tree, done, marks = folds * len(models), 0, []
    for problem, tree in grow_together(problems):
        sides = zip(*fold_of_tree[done : done + tree.n_trees], strict=True)
        marks.append(
            mark(problem.settings, tree, [BatchScorer(problem, tree, rows) for rows in sides])
        )
        done += tree.n_trees
        if progress is not None:
            progress(done / len(fold_of_tree))
    train, validation, leaves = (
        np.hstack(each).reshape(-1, len(models), len(folds)) for each in zip(*marks, strict=True)
    )
    if not isinstance(table.task, Numbers):
        return Scores(1 - train, 1 - validation, train, validation, leaves)
    spreads = np.array([[spread(table.task.y[rows]) for rows in fold] for fold in folds]).T
    scores = explained(train, spreads[0]), explained(validation, spreads[1])
    return Scores(*scores, train, validation, leaves)


def _folds(table: Problem, cv: Any, X: Any, y: Any, groups: Any = None) -> list[Fold]:
    target = read_target(y, table.features.n_rows)
    return read_folds(cv, X, target, not isinstance(table.task, Numbers), groups)


def _refit(model: Tunable, X: Any, y: Array, fold: Fold) -> list[float]:
    table = pd.DataFrame(X)
    model.fit(table.iloc[fold[0]], y[fold[0]])
    return [model.score(table.iloc[rows], y[rows]) for rows in fold]


def _listed(name: str, values: Iterable[Any]) -> list[Any]:
    if not np.iterable(values) or not (listed := list(values)):
        raise refuse(name, values, "a list of at least one value")
    return listed
