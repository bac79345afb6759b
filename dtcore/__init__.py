"""Decision trees that record every question they try. Start reading at `grow.py`."""

from dtcore.base import NotFittedError
from dtcore.curves import validation_curve
from dtcore.ensembles import (
    BaggingClassifier,
    BaggingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from dtcore.estimators import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.importance import permutation_importance

__all__ = [
    "BaggingClassifier",
    "BaggingRegressor",
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "NotFittedError",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "permutation_importance",
    "validation_curve",
]
