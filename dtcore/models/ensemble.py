"""What forests and boosting have in common: trees that are added in stages."""

from abc import abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dtcore.fitted import Fitted
from dtcore.inputs.params import is_whole, refuse
from dtcore.kernels.arrays import Array, Floats
from dtcore.models.base import Classifier, Estimator
from dtcore.models.trees import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.search.problem import Problem


@dataclass(kw_only=True, eq=False, repr=False)
class Ensemble(Estimator):
    """A stage is one tree of a forest, or one round of boosting.

    No stage depends on a later one, so one fit holds every smaller ensemble too.
    """

    n_estimators: int = field(default=100, kw_only=False)
    _problem: Problem | None = field(default=None, init=False)

    @abstractmethod
    def stages(self, values: Floats) -> Iterator[Floats]:
        """For rows as `Features.encode` gives: the outputs after one stage, two, and so on."""

    @abstractmethod
    def members(self, first: int = 0) -> Iterator[Fitted]:
        """The trees from this one on, each with the rows, weights and targets that it grew on."""

    @property
    @abstractmethod
    def n_trees_(self) -> int: ...

    @property
    @abstractmethod
    def feature_importances_(self) -> Floats:
        """Each column's share of the impurity that the trees remove."""

    @property
    def n_estimators_(self) -> int:
        """The number of stages, which is fewer than was asked for if the fit stopped early."""
        return self.n_trees_

    @property
    def problem_(self) -> Problem:
        if self._problem is None:
            raise self._not_fitted()
        return self._problem

    def problem(self, X: Any, y: Any, sample_weight: Any = None) -> Problem:
        if not is_whole(self.n_estimators, 1):
            raise refuse("n_estimators", self.n_estimators, "a whole number from 1")
        return super().problem(X, y, sample_weight)

    def outputs(self, values: Floats) -> Floats:
        return last(self.stages(values))

    def staged_outputs(self, X: Any) -> Iterator[Floats]:
        return self.stages(self.features_.encode(X))

    def staged_predict(self, X: Any) -> Iterator[Array]:
        return map(self.decide, self.staged_outputs(X))

    def staged_scores(self, X: Any, y: Any, sample_weight: Any = None) -> Floats:
        """The score as stages are added."""
        return np.array([self.measure(y, said, sample_weight) for said in self.staged_predict(X)])

    def member(self, number: int) -> Fitted:
        """One tree. Its candidates are searched again on request."""
        if not is_whole(number, 0) or number >= self.n_trees_:
            raise refuse("number", number, f"a whole number from 0 to {self.n_trees_ - 1}")
        return next(self.members(number))

    def tree(self, number: int) -> DecisionTree:
        """One tree as a model of its own, grown again so that it has its record of candidates."""
        return _as_model(Fitted.of(self.member(number).problem))

    @property
    def estimators_(self) -> Array:
        """Every tree as a model of its own, with the values that the ensemble uses."""
        return np.array(list(map(_as_model, self.members())), object)


@dataclass(kw_only=True, eq=False, repr=False)
class StagedClassifier(Classifier):
    @abstractmethod
    def staged_outputs(self, X: Any) -> Iterator[Floats]: ...

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        return self.staged_outputs(X)


def last(stages: Iterator[Floats]) -> Floats:
    return deque(stages, maxlen=1)[0]


def _as_model(fitted: Fitted) -> DecisionTree:
    kind = DecisionTreeRegressor if fitted.tree.classes is None else DecisionTreeClassifier
    return kind().holding(fitted)
