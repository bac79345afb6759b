"""Decision trees that record every question they try. Start reading at `grow.py`."""

from dtcore.estimators import DecisionTreeClassifier, DecisionTreeRegressor

__all__ = ["DecisionTreeClassifier", "DecisionTreeRegressor"]
