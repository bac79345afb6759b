"""AdaBoost (SAMME): each round makes the rows that the last tree got wrong weigh more."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self

import numpy as np

from dtcore.explain.importance import impurity_importance
from dtcore.fitted import Fitted
from dtcore.inputs.params import check_positive, refuse
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.models.ensemble import Ensemble, StagedClassifier, last
from dtcore.models.losses import softmax
from dtcore.models.trees import DecisionTreeClassifier
from dtcore.search.presort import SortedColumns
from dtcore.search.problem import Problem
from dtcore.tree.routing import arrivals, main_leaves, outputs
from dtcore.tree.splits import TIE
from dtcore.tree.structure import Tree, likeliest

_LIGHTEST = float(np.finfo(np.float64).eps)


class NoBetterThanChanceError(ValueError):
    """The first tree is no better than a guess, so there is nothing to boost."""


@dataclass(kw_only=True, eq=False, repr=False)
class AdaBoostClassifier(Ensemble, StagedClassifier):
    """Small trees that vote, each with a say of α. By default they are stumps.

    The trees' settings are given here, as for a forest, or else as an `estimator`.
    """

    estimator: DecisionTreeClassifier | None = field(default=None, kw_only=False)
    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int | None = 1
    max_features: float | str | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        table = self._with_estimators_settings().problem(X, y, sample_weight)
        rate = check_positive("learning_rate", self.learning_rate)
        presorted = SortedColumns.of_table(table.features)
        weights = table.weights[0] / table.weights.sum()
        trees, errors, alphas = [], np.ones(self.n_estimators), np.zeros(self.n_estimators)
        for number in range(self.n_estimators):
            problem = replace(_weighted(table, weights, number), presorted=presorted)
            tree = Fitted.of(problem, keep_record=False).tree
            wrong = votes_of(tree, table.features.values) != table.task.y
            error, n_classes = float(weights[wrong].sum()), tree.value.shape[1]
            if error and error >= (1 - 1 / n_classes) * (1 - TIE):
                break
            trees.append(tree)
            errors[number] = error
            if not error:  # its α would be infinite; scikit-learn gives it 1, and stops
                alphas[number] = 1
                break
            alphas[number] = rate * (math.log((1 - error) / error) + math.log(n_classes - 1))
            weights = reweigh(weights, wrong, alphas[number])
        if not trees:
            raise NoBetterThanChanceError(
                "The first tree is no better than a guess, so it cannot be boosted. "
                "Allow deeper trees with max_depth."
            )
        self._problem, self._trees = table, trees
        self.estimator_errors_, self.estimator_weights_ = errors, alphas
        return self

    def _with_estimators_settings(self) -> Self:
        if self.estimator is None:
            return self
        if not isinstance(self.estimator, DecisionTreeClassifier):
            raise refuse("estimator", self.estimator, "None or dtcore's DecisionTreeClassifier")
        settings, usual = self.estimator.get_params(), type(self)()
        del settings["random_state"]
        for name in settings:
            if getattr(self, name) != getattr(usual, name):
                raise ValueError(f"With an estimator, give {name} to the estimator.")
        return self.but(**settings)

    @property
    def trees_(self) -> list[Tree]:
        if not hasattr(self, "_trees"):
            raise self._not_fitted()
        return self._trees

    @property
    def n_trees_(self) -> int:
        return len(self.trees_)

    def staged_weights(self) -> Iterator[Floats]:
        """The training rows' weights before the first round, and then after each."""
        table = self.problem_
        weights = table.weights[0] / table.weights.sum()
        yield weights
        for tree, alpha in zip(self.trees_, self.estimator_weights_, strict=False):
            wrong = votes_of(tree, table.features.values) != table.task.y
            weights = reweigh(weights, wrong, alpha)
            yield weights

    def members(self, first: int = 0) -> Iterator[Fitted]:
        rounds = enumerate(zip(self.trees_, self.staged_weights(), strict=False))
        for number, (tree, weights) in islice(rounds, first, None):
            yield Fitted(_weighted(self.problem_, weights, number), tree, tree, None)

    def vote_stages(self, values: Floats) -> Iterator[Floats]:
        """After each round, rows × classes: the α of the trees that vote for the class."""
        classes, total = np.arange(len(self.classes_)), np.zeros(1)
        for tree, alpha in zip(self.trees_, self.estimator_weights_, strict=False):
            total = total + alpha * (votes_of(tree, values) == classes[:, None]).T
            yield total

    def _scores(self, values: Floats) -> Iterator[Floats]:
        """A class gains α from a tree that votes for it, and loses α ÷ (K − 1) from any other."""
        for votes in self.vote_stages(values):
            shares = votes / votes.sum(axis=1, keepdims=True)
            yield shares - (1 - shares) / max(1, shares.shape[1] - 1)

    def stages(self, values: Floats) -> Iterator[Floats]:
        return (softmax(each / max(1, each.shape[1] - 1)) for each in self._scores(values))

    def staged_decision_function(self, X: Any) -> Iterator[Floats]:
        """Each class's score. For two classes, the second one's less the first's."""
        scores = self._scores(self.features_.encode(X))
        return (each[:, 1] - each[:, 0] if each.shape[1] == 2 else each for each in scores)

    def decision_function(self, X: Any) -> Floats:
        return last(self.staged_decision_function(X))

    def staged_score(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[float]:
        """scikit-learn's name for `staged_scores`."""
        return map(float, self.staged_scores(X, y, sample_weight))

    def votes(self, X: Any) -> Array:
        """Trees × rows: what each tree predicts alone."""
        values = self.features_.encode(X)
        return self.classes_.take([votes_of(tree, values) for tree in self.trees_])

    @property
    def feature_importances_(self) -> Floats:
        each = np.concatenate(list(map(impurity_importance, self.trees_)))
        shares = self.estimator_weights_[: len(each)] @ each
        importances: Floats = shares / (shares.sum() or 1)
        return importances


def votes_of(tree: Tree, values: Floats) -> Ints:
    """The position of the class that a tree gives each row."""
    arrived = arrivals(tree, values)
    if arrived.fractions is None:
        return likeliest(tree.output).take(main_leaves(tree, arrived))
    return likeliest(outputs(tree, arrived, values.shape[1]))


def reweigh(weights: Floats, wrong: Flags, alpha: float) -> Floats:
    """Multiply the wrong rows' weights by e^α, and rescale all to add up to 1."""
    if not weights[wrong].any():
        return weights
    changed = weights * np.where(wrong, 1, math.exp(-alpha))  # the same, and cannot overflow
    return np.where(weights > 0, np.maximum(changed / changed.sum(), _LIGHTEST), 0.0)


def _weighted(table: Problem, weights: Floats, number: int) -> Problem:
    return replace(table, weights=weights[None], streams=(number,))
