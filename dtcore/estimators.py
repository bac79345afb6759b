"""The classifier and the regressor, with scikit-learn's names."""

import inspect
from typing import Any, Self

import numpy as np
import pandas as pd

from dtcore.arrays import Array, Floats, Ints
from dtcore.criteria import CLASS_CRITERIA, NUMBER_CRITERIA
from dtcore.data import read_features
from dtcore.fitted import Fitted
from dtcore.params import check_settings, is_whole, refuse
from dtcore.problem import Problem
from dtcore.tables import candidates_table, nodes_table
from dtcore.targets import read_classes, read_numbers, read_target, read_weights, weigh_classes
from dtcore.tasks import Classes, Numbers
from dtcore.tree import Tree
from dtcore.walk import Visits, arrivals, main_leaves, outputs, predictions


class DecisionTree:
    fitted_: Fitted

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def problem(self, X: Any, y: Any, sample_weight: Any = None) -> Problem:
        """The checked data and settings that `fit` grows a tree from."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self.fitted_ = Fitted.of(self.problem(X, y, sample_weight))
        return self

    @property
    def tree_(self) -> Tree:
        return self.fitted_.tree

    def predict(self, X: Any) -> Array:
        return predictions(self.tree_, *self._arrivals(X))

    def apply(self, X: Any) -> Ints:
        return main_leaves(self.tree_, self._arrivals(X)[0])

    def _arrivals(self, X: Any) -> tuple[Visits, int]:
        values = self.fitted_.problem.features.encode(X)
        return arrivals(self.tree_, values), values.shape[1]

    def get_depth(self) -> int:
        return self.tree_.height

    def get_n_leaves(self) -> int:
        return len(self.tree_.leaves)

    def nodes(self) -> pd.DataFrame:
        """A row for each node, root first."""
        return nodes_table(self.tree_)

    def candidates(self, node: int = 0) -> pd.DataFrame:
        """A row for each question that was tried at a node."""
        if not (is_whole(node, 0) and node in self.tree_.nodes):
            raise refuse("node", node, "one of the numbers in nodes()['node']")
        return candidates_table(self.tree_, self.fitted_.candidates([node]))


class DecisionTreeClassifier(DecisionTree):
    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_leaf_nodes: int | None = None,
        max_features: float | str | None = None,
        ccp_alpha: float = 0.0,
        class_weight: Any = None,
        random_state: Any = None,
        categorical: str = "binary",
        missing: str = "learn",
    ) -> None:
        vars(self).update({k: v for k, v in locals().items() if k != "self"})

    def problem(self, X: Any, y: Any, sample_weight: Any = None) -> Problem:
        features = read_features(X)
        n_columns, n_rows = features.values.shape
        settings = check_settings(vars(self), CLASS_CRITERIA, n_rows, n_columns)
        classes, labels = read_classes(y, n_rows)
        weights = read_weights(sample_weight, n_rows)
        weights = weigh_classes(vars(self)["class_weight"], classes, labels, weights)
        task = Classes(classes, labels, CLASS_CRITERIA[settings.criterion])
        return Problem(
            features, task, settings, weights[None], np.array([settings.min_samples_leaf])
        )

    @property
    def classes_(self) -> Array:
        assert self.tree_.classes is not None
        return self.tree_.classes

    def predict_proba(self, X: Any) -> Floats:
        return outputs(self.tree_, *self._arrivals(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        predicted = self.predict(X)
        return float(np.average(predicted == read_target(y, len(predicted)), weights=sample_weight))


class DecisionTreeRegressor(DecisionTree):
    def __init__(
        self,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_leaf_nodes: int | None = None,
        max_features: float | str | None = None,
        ccp_alpha: float = 0.0,
        random_state: Any = None,
        categorical: str = "binary",
        missing: str = "learn",
    ) -> None:
        vars(self).update({k: v for k, v in locals().items() if k != "self"})

    def problem(self, X: Any, y: Any, sample_weight: Any = None) -> Problem:
        features = read_features(X)
        n_columns, n_rows = features.values.shape
        settings = check_settings(vars(self), NUMBER_CRITERIA, n_rows, n_columns)
        task = Numbers(read_numbers(y, n_rows), NUMBER_CRITERIA[settings.criterion])
        weights = read_weights(sample_weight, n_rows)
        return Problem(
            features, task, settings, weights[None], np.array([settings.min_samples_leaf])
        )
