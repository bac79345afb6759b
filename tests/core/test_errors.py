"""Bad input is refused with its cause; odd input that is fine is taken."""

import numpy as np
import pandas as pd
import pytest

from dtcore import DecisionTreeClassifier as Classifier
from dtcore import DecisionTreeRegressor as Regressor
from dtcore import NotFittedError, RandomForestClassifier, metrics, validation_curve

X, Y = pd.DataFrame({"age": [1.0, 2, 3, 4]}), [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("criterion", "Gini", "'gini', 'entropy', 'gain_ratio'"),
        ("max_depth", -1, "from 0"),
        ("max_depth", 2.5, "whole number"),
        ("max_depth", True, "whole number"),
        ("min_samples_split", 1, "from 2"),
        ("min_samples_leaf", 0, "from 1"),
        ("min_samples_leaf", 1.5, "fraction"),
        ("min_impurity_decrease", -1, "from 0"),
        ("max_leaf_nodes", 0, "from 1"),
        ("max_features", "auto", "'sqrt'"),
        ("ccp_alpha", np.nan, "from 0"),
        ("class_weight", "even", "'balanced'"),
        ("class_weight", {"z": 1}, "classes are"),
        ("class_weight", {0: -1}, "from 1e-100"),
        ("random_state", "x", "whole number"),
        ("categorical", "onehot", "'multiway'"),
        ("missing", None, "'fractional'"),
        ("n_estimators", 0, "from 1"),
        ("bootstrap", "no", "True or False"),
    ],
)
def test_a_bad_parameter(name, value, allowed):
    kind = Classifier if name in Classifier().get_params() else RandomForestClassifier
    with pytest.raises(ValueError, match=f"{name}.*{allowed}"):
        kind(**{name: value}).fit(X, Y)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Classifier().fit(X, [0, None, 1, 1]), "y has a missing value.*row 1"),
        (lambda: Classifier().fit(X, ["a", np.nan, "b", "b"]), "y has a missing value.*row 1"),
        (lambda: Classifier().fit(X, [0.5, 1, 2, 3]), "DecisionTreeRegressor"),
        (lambda: Classifier().fit(X, [0, 1]), "4 rows but y has 2"),
        (lambda: Classifier().fit(X.replace(2, np.inf), Y), "'age' holds infinity"),
        (lambda: Classifier().fit(X[:0], []), "no rows"),
        (lambda: Classifier().fit([1, 2, 3, 4], Y), "Reshape"),
        (lambda: Classifier().fit(X[["age", "age"]], Y), "more than one column named"),
        (lambda: Classifier().fit(X.astype("timedelta64[s]"), Y), "'age' holds durations"),
        (lambda: Classifier().fit(X, Y, [1, -1, 1, 1]), "sample_weight"),
        (lambda: Regressor().fit(X, [*"abcd"]), "DecisionTreeClassifier"),
        (lambda: Regressor().fit(X, pd.date_range("2020", periods=4)), "y must hold numbers"),
        (lambda: Classifier().fit(X, Y).predict(X.assign(age="old")), "'age' must hold numbers"),
        (lambda: Classifier().fit(X, Y).predict([[1, 2]]), "2 features"),
        (lambda: Classifier().fit(X, Y).candidates(9), "node must be"),
        (lambda: Classifier().fit(X, Y).score(X[:0], []), "no rows"),
        (lambda: Classifier().set_params(depth=1), "'max_depth'.*got 'depth'"),
        (lambda: metrics.accuracy([], []), "no rows"),
        (lambda: curve(cv=9), "cv must be.*2 to 4"),
        (lambda: curve(cv=[([0, 1], [7])]), "positions below 4"),
        (lambda: curve(cv=[([0, 1], [])]), "at least one"),
        (lambda: curve(param_range=[]), "param_range"),
        (lambda: curve(param_range=[2, -1]), "max_depth must be"),
        (lambda: curve(param_name="depth"), "got 'depth'"),
    ],
)
def test_bad_data(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


def curve(**changes):
    asked = {"param_name": "max_depth", "param_range": [1], "cv": 2} | changes
    return validation_curve(Classifier(), X, Y, **asked)


@pytest.mark.parametrize("model", [Classifier(), Regressor(), RandomForestClassifier()], ids=repr)
def test_before_fitting(model):
    with pytest.raises(NotFittedError, match="call fit"):
        model.predict(X)
    assert not hasattr(model, "feature_importances_")


@pytest.mark.parametrize("model", [Classifier(), RandomForestClassifier(2)], ids=repr)
def test_no_rows_to_predict(model):
    assert model.fit(X, Y).predict(X[:0]).shape == (0,)
    assert model.predict_proba(X[:0]).shape == (0, 2)


def test_lists_may_mix_numbers_text_and_gaps():
    rows = [[1, "a", None], [None, "b", None], [3.5, None, None], [4, "b", None]]
    assert Classifier().fit(rows, [*"wxyz"]).predict(rows).tolist() == [*"wxyz"]


def test_a_limit_far_beyond_the_table_gives_one_leaf():
    assert Classifier(min_samples_leaf=10**30).fit(X, Y).get_n_leaves() == 1


@pytest.mark.parametrize("criterion", ["gini", "entropy", "gain_ratio"])
def test_a_node_with_a_very_light_row_is_not_called_pure(criterion):
    model = Classifier(criterion=criterion).fit(X, [0, 0, 0, 1], [1, 1, 1, 1e-20])
    assert model.nodes()["stop_reason"][0] != "pure"
    assert model.predict(X).tolist() == [0, 0, 0, 1]


def test_a_masked_value_is_a_gap():
    masked = np.ma.masked_array([[1], [9], [3], [4]], [[False], [True], [False], [False]])
    assert Classifier().fit(masked, Y).nodes()["test"][0] == "x0 <= 2 or missing"


def test_a_dict_of_columns_is_a_table():
    assert Classifier().fit(X.to_dict("list"), Y).nodes()["test"][0] == "age <= 2.5"
