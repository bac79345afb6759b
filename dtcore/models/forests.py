"""The forests. Bagging is a random forest whose nodes may ask about every column."""

from dataclasses import dataclass

from dtcore.models.base import Regressor
from dtcore.models.ensemble import StagedClassifier
from dtcore.models.forest import Forest


@dataclass(kw_only=True, eq=False, repr=False)
class BaggingClassifier(Forest, StagedClassifier):
    """Trees on bootstrap samples, which vote."""


@dataclass(kw_only=True, eq=False, repr=False)
class BaggingRegressor(Forest, Regressor):
    """Trees on bootstrap samples, whose numbers are averaged."""


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForestClassifier(Forest, StagedClassifier):
    max_features: float | str | None = "sqrt"


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForestRegressor(Forest, Regressor):
    max_features: float | str | None = 1.0
