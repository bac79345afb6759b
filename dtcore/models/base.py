"""What trees and ensembles have in common, under scikit-learn's names."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np

from dtcore.criteria import CLASS_CRITERIA, NUMBER_CRITERIA, Criterion, Formula, Impurity
from dtcore.inputs.features import Features, read_features
from dtcore.inputs.params import Settings, check_settings, one_of
from dtcore.inputs.statistics import ClassCounts, Moments
from dtcore.inputs.targets import (
    Classes,
    Numbers,
    Task,
    read_classes,
    read_numbers,
    read_weights,
    weigh_classes,
)
from dtcore.kernels.arrays import Array, Floats
from dtcore.metrics import accuracy, r2
from dtcore.search.problem import Problem
from dtcore.tree.structure import likeliest


class NotFittedError(ValueError, AttributeError):
    """The model was asked for something before `fit`."""


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(ABC):
    """Parameters are kept as given, and checked by `fit`."""

    criteria: ClassVar[Mapping[str, Criterion | Impurity]]
    statistics: ClassVar[ClassCounts | Moments]  # what its criteria work on
    is_one_tree: ClassVar[bool] = False

    max_depth: int | None = None
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    min_impurity_decrease: float = 0.0
    max_leaf_nodes: int | None = None
    ccp_alpha: float = 0.0
    random_state: Any = None
    categorical: str = "binary"
    missing: str = "learn"

    @abstractmethod
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self: ...

    @abstractmethod
    def outputs(self, values: Floats) -> Floats:
        """For rows as `Features.encode` gives: their class shares, or one column of numbers."""

    @abstractmethod
    def read_task(self, y: Any, n_rows: int) -> Task: ...

    @abstractmethod
    def decide(self, outputs: Floats) -> Array: ...

    @abstractmethod
    def measure(self, y: Any, predicted: Any, sample_weight: Any = None) -> float:
        """The score of some predictions."""

    @property
    @abstractmethod
    def problem_(self) -> Problem:
        """What the model was fitted on."""

    def problem(self, X: Any, y: Any, sample_weight: Any = None) -> Problem:
        """The checked data and settings that `fit` starts from."""
        features = read_features(X)
        task = self.read_task(y, features.n_rows)
        return self.pose(features, task, read_weights(sample_weight, features.n_rows))

    def pose(self, features: Features, task: Task, weights: Floats) -> Problem:
        """This model's problem on a table that has been read already."""
        settings = self._settings(int(np.count_nonzero(weights)), len(features.columns))
        if isinstance(task, Classes):
            weights = weigh_classes(
                self.get_params()["class_weight"], task.classes, task.y, weights
            )
        least = np.array([settings.min_samples_leaf])
        return Problem(features, task, self.read_criterion(), settings, weights[None], least)

    def read_criterion(self) -> Criterion:
        name = one_of("criterion", self.get_params()["criterion"], self.criteria)
        if isinstance(chosen := self.criteria[name], Criterion):
            return chosen
        return Criterion(name, name, name, chosen, Formula(name, "", ""), self.statistics)

    def settings(self, table: Problem) -> Settings:
        return self._settings(table.features.n_rows, len(table.features.columns))

    def _settings(self, n_rows: int, n_columns: int) -> Settings:
        params = {"max_features": None} | {f.name: getattr(self, f.name) for f in fields(self)}
        return check_settings(params, n_rows, n_columns)

    def predict(self, X: Any) -> Array:
        return self.predict_encoded(self.features_.encode(X))

    def predict_encoded(self, values: Floats) -> Array:
        return self.decide(self.outputs(values))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy for classes, R² for numbers."""
        return self.measure(y, self.predict(X), sample_weight)

    @property
    def features_(self) -> Features:
        return self.problem_.features

    @property
    def n_features_in_(self) -> int:
        return len(self.features_.columns)

    @property
    def feature_names_in_(self) -> Array:
        if not self.features_.named:
            raise AttributeError("The model was fitted on columns with no names.")
        return np.array([column.name for column in self.features_.columns], object)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _defaults(type(self))}

    def set_params(self, **params: Any) -> Self:
        for name in params:
            one_of(f"A parameter of {type(self).__name__}", name, _defaults(type(self)))
        vars(self).update(params)
        return self

    def but(self, **params: Any) -> Self:
        """An unfitted copy with some parameters changed."""
        return type(self)(**self.get_params()).set_params(**params)

    def __repr__(self) -> str:
        defaults = _defaults(type(self))
        given = {name: repr(value) for name, value in self.get_params().items()}
        changed = [f"{name}={text}" for name, text in given.items() if text != repr(defaults[name])]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _not_fitted(self) -> NotFittedError:
        return NotFittedError(
            f"This {type(self).__name__} is not fitted yet; call fit(X, y) first."
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "problem_")

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this, so it is there

        classifies = isinstance(self, Classifier)
        return utils.Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
            input_tags=utils.InputTags(allow_nan=True),
        )


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(Estimator):
    criteria, statistics = CLASS_CRITERIA, ClassCounts()

    criterion: str = "gini"
    class_weight: Any = None

    def read_task(self, y: Any, n_rows: int) -> Task:
        return Classes(*read_classes(y, n_rows))

    @property
    def classes_(self) -> Array:
        assert isinstance(self.problem_.task, Classes)
        return self.problem_.task.classes

    def predict_proba(self, X: Any) -> Floats:
        """Rows × classes, in the order of `classes_`."""
        return self.outputs(self.features_.encode(X))

    def decide(self, outputs: Floats) -> Array:
        return self.classes_.take(likeliest(outputs))

    def measure(self, y: Any, predicted: Any, sample_weight: Any = None) -> float:
        return accuracy(y, predicted, sample_weight)


@dataclass(kw_only=True, eq=False, repr=False)
class Regressor(Estimator):
    criteria, statistics = NUMBER_CRITERIA, Moments()

    criterion: str = "squared_error"

    def read_task(self, y: Any, n_rows: int) -> Task:
        return Numbers(read_numbers(y, n_rows))

    def decide(self, outputs: Floats) -> Array:
        return outputs[:, 0]

    def measure(self, y: Any, predicted: Any, sample_weight: Any = None) -> float:
        return r2(y, predicted, sample_weight)


@cache
def _defaults(estimator: Any) -> dict[str, Any]:
    return {name: each.default for name, each in inspect.signature(estimator).parameters.items()}
