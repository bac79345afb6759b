"""Decision trees that record every question they try. Start reading at `textbook.py`."""

from dtcore import textbook
from dtcore.curves import validation_curve
from dtcore.explain.dependence import partial_dependence
from dtcore.explain.importance import permutation_importance
from dtcore.models.adaboost import AdaBoostClassifier
from dtcore.models.base import NotFittedError
from dtcore.models.boosters import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    NewtonBoostingClassifier,
    NewtonBoostingRegressor,
)
from dtcore.models.forests import (
    BaggingClassifier,
    BaggingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from dtcore.models.scikit_learn import from_sklearn
from dtcore.models.trees import DecisionTreeClassifier, DecisionTreeRegressor

__all__ = [
    "AdaBoostClassifier",
    "BaggingClassifier",
    "BaggingRegressor",
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "NewtonBoostingClassifier",
    "NewtonBoostingRegressor",
    "NotFittedError",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "from_sklearn",
    "partial_dependence",
    "permutation_importance",
    "textbook",
    "validation_curve",
]
