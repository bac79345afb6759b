"""The forests' parameters. Bagging is a random forest whose nodes may ask about every column."""

from typing import Any

from dtcore.base import Classifier, Regressor
from dtcore.forest import Forest


class RandomForestClassifier(Forest, Classifier):
    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_leaf_nodes: int | None = None,
        max_features: float | str | None = "sqrt",
        ccp_alpha: float = 0.0,
        class_weight: Any = None,
        random_state: Any = None,
        categorical: str = "binary",
        missing: str = "learn",
        bootstrap: bool = True,
        oob_score: bool = False,
    ) -> None:
        self.n_estimators = n_estimators
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.max_leaf_nodes = max_leaf_nodes
        self.max_features = max_features
        self.ccp_alpha = ccp_alpha
        self.class_weight = class_weight
        self.random_state = random_state
        self.categorical = categorical
        self.missing = missing
        self.bootstrap = bootstrap
        self.oob_score = oob_score


class RandomForestRegressor(Forest, Regressor):
    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_leaf_nodes: int | None = None,
        max_features: float | str | None = 1.0,
        ccp_alpha: float = 0.0,
        random_state: Any = None,
        categorical: str = "binary",
        missing: str = "learn",
        bootstrap: bool = True,
        oob_score: bool = False,
    ) -> None:
        self.n_estimators = n_estimators
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.max_leaf_nodes = max_leaf_nodes
        self.max_features = max_features
        self.ccp_alpha = ccp_alpha
        self.random_state = random_state
        self.categorical = categorical
        self.missing = missing
        self.bootstrap = bootstrap
        self.oob_score = oob_score


class BaggingClassifier(Forest, Classifier):
    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_leaf_nodes: int | None = None,
        ccp_alpha: float = 0.0,
        class_weight: Any = None,
        random_state: Any = None,
        categorical: str = "binary",
        missing: str = "learn",
        bootstrap: bool = True,
        oob_score: bool = False,
    ) -> None:
        self.n_estimators = n_estimators
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.max_leaf_nodes = max_leaf_nodes
        self.ccp_alpha = ccp_alpha
        self.class_weight = class_weight
        self.random_state = random_state
        self.categorical = categorical
        self.missing = missing
        self.bootstrap = bootstrap
        self.oob_score = oob_score


class BaggingRegressor(Forest, Regressor):
    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_impurity_decrease: float = 0.0,
        max_leaf_nodes: int | None = None,
        ccp_alpha: float = 0.0,
        random_state: Any = None,
        categorical: str = "binary",
        missing: str = "learn",
        bootstrap: bool = True,
        oob_score: bool = False,
    ) -> None:
        self.n_estimators = n_estimators
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.max_leaf_nodes = max_leaf_nodes
        self.ccp_alpha = ccp_alpha
        self.random_state = random_state
        self.categorical = categorical
        self.missing = missing
        self.bootstrap = bootstrap
        self.oob_score = oob_score
