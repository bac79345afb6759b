"""Gradient boosting as scikit-learn does it, and as XGBoost does. They differ in their trees."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import numpy as np

from dtcore.criteria import SQUARED_ERROR, Criterion, second_order
from dtcore.fitted import Fitted
from dtcore.inputs.params import Settings, check_amount, one_of, refuse
from dtcore.inputs.targets import Classes, Numbers
from dtcore.kernels.arrays import Array, Floats
from dtcore.models.base import Regressor
from dtcore.models.boosting import Boosting, Rounds
from dtcore.models.ensemble import StagedClassifier, last
from dtcore.search.problem import Problem
from dtcore.tree.routing import Visits
from dtcore.tree.structure import Tree

_FLAT = 1e-150  # scikit-learn takes no step where the hessians are smaller than this
_LEAST_HESSIAN = 1e-16  # as in XGBoost


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoosting(Boosting):
    """Each tree is a plain regression tree of the residuals."""

    max_depth: int | None = 3

    def read_criterion(self) -> Criterion:
        return SQUARED_ERROR

    def _tree_problem(self, residuals: Problem, hessians: Floats) -> Problem:
        return residuals

    def _caution(self, n_classes: int) -> float:
        return n_classes / (n_classes - 1)


@dataclass(kw_only=True, eq=False, repr=False)
class NewtonBoosting(Boosting):
    """Each tree grows by the second-order gain, and a leaf is Σ residuals ÷ (Σ hessians + λ)."""

    learning_rate: float = 0.3
    max_depth: int | None = 6
    reg_lambda: float = 1.0
    gamma: float = 0.0
    min_child_weight: float = 1.0
    base_score: float | None = None
    # `gamma` and `min_child_weight` do the work of these:
    min_samples_split: float = field(default=2, init=False)
    min_samples_leaf: float = field(default=1, init=False)
    min_impurity_decrease: float = field(default=0.0, init=False)
    ccp_alpha: float = field(default=0.0, init=False)

    def read_criterion(self) -> Criterion:
        return second_order(check_amount("reg_lambda", self.reg_lambda))

    def _settings(self, n_rows: int, n_columns: int) -> Settings:
        return replace(
            super()._settings(n_rows, n_columns),
            gamma=check_amount("gamma", self.gamma),
            min_child_weight=check_amount("min_child_weight", self.min_child_weight),
        )

    def _start(self, rounds: Rounds) -> Floats:
        given, classifies = self.base_score, isinstance(rounds.table.task, Classes)
        if given is None:
            return super()._start(rounds)
        low, high = (0, 1) if classifies else (-np.inf, np.inf)
        if not (isinstance(given, Real) and low < float(given) < high):
            allowed = "a probability between 0 and 1" if classifies else "a number"
            raise refuse("base_score", given, f"None or {allowed}")
        return rounds.loss.start(np.full(rounds.targets.shape[1], float(given)))

    def _tree_problem(self, residuals: Problem, hessians: Floats) -> Problem:
        hessians = np.maximum(hessians, _LEAST_HESSIAN)
        task = Numbers(residuals.task.y / hessians)
        return replace(residuals, task=task, weights=residuals.weights * hessians)

    def _caution(self, n_classes: int) -> float:
        return 2


@dataclass(kw_only=True, eq=False, repr=False)
class BoostedClassifier(Boosting, StagedClassifier):
    def staged_decision_function(self, X: Any) -> Iterator[Floats]:
        """The raw scores after each round. For two classes, the second one's log odds."""
        stages = self.raw_stages(self.features_.encode(X))
        return (raw[:, 0] if raw.shape[1] == 1 else raw for raw in stages)

    def decision_function(self, X: Any) -> Floats:
        return last(self.staged_decision_function(X))

    def decide(self, outputs: Floats) -> Array:
        if outputs.shape[1] == 2:  # log odds of 0 go to the second class, as in scikit-learn
            return self.classes_.take(outputs[:, 1] >= outputs[:, 0])
        return super().decide(outputs)


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingRegressor(GradientBoosting, Regressor):
    """Boosts squared error. A leaf's value is its mean residual."""

    loss: str = "squared_error"

    def read_criterion(self) -> Criterion:
        one_of("loss", self.loss, ["squared_error"])
        return super().read_criterion()


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingClassifier(GradientBoosting, BoostedClassifier):
    """Boosts log loss. A leaf's value is one Newton step: Σ (y − p) ÷ Σ p (1 − p)."""

    loss: str = "log_loss"

    def read_criterion(self) -> Criterion:
        one_of("loss", self.loss, ["log_loss"])
        return super().read_criterion()

    def _with_values(self, fitted: Fitted, arrived: Visits, hessians: Floats) -> Tree:
        tree, weights = fitted.tree, fitted.problem.weights[0]
        each = (weights * hessians).take(arrived.rows) * arrived.parts()
        curvature = tree.sum_of_leaves(np.bincount(arrived.nodes, each, len(tree.stop)))
        residual = tree.value[:, 0] * tree.weight
        value = np.divide(residual, curvature, np.zeros(len(residual)), where=curvature > _FLAT)
        empty = tree.weight == 0
        value[empty] = value[tree.parent[empty]]
        return replace(tree, value=value[:, None])


@dataclass(kw_only=True, eq=False, repr=False)
class NewtonBoostingRegressor(NewtonBoosting, Regressor):
    """XGBoost's exact method, for squared error."""


@dataclass(kw_only=True, eq=False, repr=False)
class NewtonBoostingClassifier(NewtonBoosting, BoostedClassifier):
    """XGBoost's exact method, for log loss."""
