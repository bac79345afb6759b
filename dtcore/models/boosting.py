"""Gradient boosting: each round fits a small tree to what the trees so far still get wrong."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, Self

import numpy as np

from dtcore.fitted import Fitted
from dtcore.inputs.params import check_amount, check_positive, is_whole, refuse
from dtcore.inputs.targets import Classes, Numbers
from dtcore.kernels.arrays import Array, Flags, Floats
from dtcore.kernels.segments import Segments
from dtcore.models.ensemble import Ensemble, last
from dtcore.models.losses import Loss, loss_for
from dtcore.search.presort import SortedColumns
from dtcore.search.problem import Problem
from dtcore.tree.routing import Visits, arrivals, outputs
from dtcore.tree.structure import Tree

_DIVERGED = 1e250  # no table starts with such a loss, and it still fits in a float


@dataclass(frozen=True, eq=False)
class Rounds:
    """What every round of one fit starts from."""

    table: Problem
    loss: Loss
    targets: Floats  # rows × trees of a round
    held_out: Flags  # the rows that decide when to stop
    learning_rate: float
    subsample: float
    caution: float  # a factor of every hessian

    def weights(self, number: int) -> Floats:
        """Each row's weight in one round; 0 if it is held out, or not drawn."""
        weights: Floats = self.table.weights[0] * ~self.held_out
        if self.subsample < 1:
            random = np.random.default_rng([self.table.settings.seed, number])
            rows = random.permutation(weights.nonzero()[0])
            weights[rows[max(1, int(self.subsample * len(rows))) :]] = 0
        return weights

    def mean_loss(self, raw: Floats, weights: Floats) -> float:
        return float(np.average(self.loss.of_rows(self.targets, raw), weights=weights))

    def trees(self, number: int, raw: Floats) -> Iterator[tuple[Problem, Floats]]:
        """One round's trees: each as the problem of predicting residuals, with their hessians."""
        expected, weights = self.loss.expected(raw), self.weights(number)[None]
        curvature = self.caution * self.loss.hessians(expected)
        pairs = zip((self.targets - expected).T, curvature.T, strict=True)
        for stream, (residuals, hessians) in enumerate(pairs, number * raw.shape[1]):
            task = Numbers(np.ascontiguousarray(residuals))
            yield replace(self.table, task=task, weights=weights, streams=(stream,)), hessians


@dataclass(kw_only=True, eq=False, repr=False)
class Boosting(Ensemble):
    """A row's raw score is the start plus `learning_rate` × the sum of its leaves' values."""

    learning_rate: float = 0.1
    subsample: float = 1.0
    max_features: float | str | None = None
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1
    tol: float = 1e-4
    criterion: str = field(default="squared_error", init=False)

    @abstractmethod
    def _tree_problem(self, residuals: Problem, hessians: Floats) -> Problem:
        """What one tree is grown on."""

    @abstractmethod
    def _caution(self, n_classes: int) -> float:
        """How much shorter the steps are when more than two classes each take one at once."""

    def _with_values(self, fitted: Fitted, arrived: Visits, hessians: Floats) -> Tree:
        """The grown tree, with the value that each leaf adds to the raw score."""
        return fitted.tree

    def _start(self, rounds: Rounds) -> Floats:
        weights = rounds.table.weights[0] * ~rounds.held_out
        first = rounds.targets[0]  # starting here keeps a constant target's mean exact
        return rounds.loss.start(first + np.average(rounds.targets - first, 0, weights))

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        rounds = self._read(self.problem(X, y, sample_weight))
        table, start = rounds.table, self._start(rounds)
        presorted = SortedColumns.of_table(table.features)
        raw, grown = np.tile(start, (table.features.n_rows, 1)), []
        train_score, validation_score = [], []
        for number in range(self.n_estimators):
            trees, steps = self._grow_round(rounds, number, raw, presorted)
            grown.append(trees)
            raw = raw + rounds.learning_rate * steps
            train_score.append(rounds.mean_loss(raw, rounds.weights(number)))
            if not train_score[-1] < _DIVERGED:
                raise ValueError(f"Round {number + 1} overflows; lower the learning_rate.")
            if self.n_iter_no_change is not None:
                validation_score.append(rounds.mean_loss(raw, table.weights[0] * rounds.held_out))
                if _has_stalled(validation_score, self.n_iter_no_change, self.tol):
                    break
        self._problem, self._rounds, self._trees, self.start_ = table, rounds, grown, start
        self.train_score_ = np.array(train_score)
        self.validation_score_ = np.array(validation_score)
        return self

    def _grow_round(
        self, rounds: Rounds, number: int, raw: Floats, presorted: SortedColumns
    ) -> tuple[list[Tree], Floats]:
        """A round's trees, and the value that each gives each row."""
        trees, steps = [], []
        for residuals, hessians in rounds.trees(number, raw):
            problem = replace(self._tree_problem(residuals, hessians), presorted=presorted)
            fitted = Fitted.of(problem, keep_record=False)
            arrived = arrivals(fitted.tree, problem.features.values)
            trees.append(self._with_values(fitted, arrived, hessians))
            steps.append(outputs(trees[-1], arrived, len(raw)))
        return trees, np.hstack(steps)

    def _read(self, table: Problem) -> Rounds:
        rate = check_positive("learning_rate", self.learning_rate)
        subsample = check_positive("subsample", self.subsample, most=1)
        held_out = np.zeros(table.features.n_rows, bool)
        if self.n_iter_no_change is not None:
            if not is_whole(self.n_iter_no_change, 1):
                allowed = "None or a whole number from 1"
                raise refuse("n_iter_no_change", self.n_iter_no_change, allowed)
            check_amount("tol", self.tol)
            share = check_positive("validation_fraction", self.validation_fraction, most=1)
            held_out = _hold_out(table, share)
        loss, targets = loss_for(table.task)
        caution = self._caution(targets.shape[1]) if targets.shape[1] > 1 else 1
        return Rounds(table, loss, targets, held_out, rate, subsample, caution)

    @property
    def trees_(self) -> list[list[Tree]]:
        """For each round its tree or, with more than two classes, a tree for each class."""
        if not hasattr(self, "_trees"):
            raise self._not_fitted()
        return self._trees

    @property
    def n_estimators_(self) -> int:
        return len(self.trees_)

    @property
    def n_trees_per_iteration_(self) -> int:
        return len(self.trees_[0])

    @property
    def n_trees_(self) -> int:
        return self.n_estimators_ * self.n_trees_per_iteration_

    @property
    def estimators_(self) -> Array:
        """Rounds × trees of a round."""
        return super().estimators_.reshape(self.n_estimators_, -1)

    @property
    def loss_(self) -> Loss:
        return loss_for(self.problem_.task)[0]

    def raw_stages(self, values: Floats) -> Iterator[Floats]:
        """For rows as `Features.encode` gives: their raw scores after each round."""
        rounds, raw, n_rows = self.trees_, self.start_, values.shape[1]
        for trees in rounds:
            steps = [outputs(tree, arrivals(tree, values), n_rows) for tree in trees]
            raw = raw + self._rounds.learning_rate * np.hstack(steps)
            yield raw

    def stages(self, values: Floats) -> Iterator[Floats]:
        return map(self.loss_.outputs, self.raw_stages(values))

    def outputs(self, values: Floats) -> Floats:
        return self.loss_.outputs(last(self.raw_stages(values)))

    def members(self, first: int = 0) -> Iterator[Fitted]:
        features, (skipped, place) = self.features_, divmod(first, self.n_trees_per_iteration_)
        start = np.tile(self.start_, (features.n_rows, 1))
        before = chain([start], self.raw_stages(features.values))
        rounds = islice(enumerate(zip(self.trees_, before, strict=False)), skipped, None)
        every = (
            Fitted(self._tree_problem(*posed), tree, tree, None)
            for number, (trees, raw) in rounds
            for tree, posed in zip(trees, self._rounds.trees(number, raw), strict=True)
        )
        return islice(every, place, None)

    @property
    def feature_importances_(self) -> Floats:
        removed = np.zeros(self.n_features_in_)
        for tree in chain(*self.trees_):
            np.add.at(removed, tree.splits.column[tree.is_split], tree.decrease[tree.is_split])
        importances: Floats = removed / (removed.sum() or 1)
        return importances


def _has_stalled(losses: list[float], patience: int, tol: float) -> bool:
    """scikit-learn's rule: the newest loss beats none of the last few by `tol`."""
    return len(losses) > patience and losses[-1] + tol >= max(losses[-patience - 1 : -1])


def _hold_out(table: Problem, share: float) -> Flags:
    """A random share of the rows, or of each class. One row of each always trains."""
    rows = np.random.default_rng(table.settings.seed).permutation(table.weights[0].nonzero()[0])
    labels = table.task.y.take(rows) if isinstance(table.task, Classes) else np.zeros(len(rows))
    order = labels.argsort(kind="stable")
    groups = Segments.of_equal(labels.take(order))
    counts = np.rint(share * groups.sizes).clip(1, None).clip(None, groups.sizes - 1)
    if share == 1 or not counts.any():
        allowed = "a share that leaves some rows to train on and some to validate on"
        raise refuse("validation_fraction", share, allowed)
    held_out = np.zeros(table.features.n_rows, bool)
    held_out[rows.take(order)] = groups.ranks() < groups.spread(counts)
    return held_out
