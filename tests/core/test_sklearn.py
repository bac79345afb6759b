"""The same answers as scikit-learn where both are defined, and at home in its tools."""

import subprocess
import sys
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as their_metrics
from sklearn import tree as their_trees
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import dtcore
from dtcore import DecisionTreeClassifier, metrics, permutation_importance
from tests.core.cases import bundled, model_for, seeds

LIMITS = [
    {},
    {"max_depth": 3},
    {"min_samples_leaf": 4},
    {"min_samples_split": 0.2},
    {"max_leaf_nodes": 6},
    {"min_impurity_decrease": 0.01},
    {"ccp_alpha": 0.02},
]
BY_DESIGN = {
    "check_estimators_unfitted": "NotFittedError is our own class, so scikit-learn is not needed",
    "check_supervised_y_2d": "a one-column y is taken without a warning",
}
BY_DESIGN_OF_CLASSIFIERS = {
    "check_class_weight_classifiers": "it relies on min_weight_fraction_leaf, which we lack",
}
BY_DESIGN_OF_FORESTS = {
    "check_sample_weight_equivalence_on_dense_data": "a resample draws rows, whatever they weigh",
}


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@given(seeds, st.sampled_from(LIMITS))
def test_the_same_tree(criterion, seed, limits):
    """Values are exact in float32. Odd weights leave no ties but those that part rows alike."""
    random = np.random.default_rng(seed)
    X, weights = random.integers(40, size=(50, 3)) / 4, random.integers(2**19, 2**20, 50) / 2**20
    y = random.normal(size=50) if criterion == "squared_error" else random.integers(3, size=50)
    ours = model_for(criterion, **limits).fit(X, y, weights)
    theirs = getattr(their_trees, type(ours).__name__)(
        criterion=criterion, random_state=0, **limits
    )
    theirs.fit(X, y, weights)
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert (ours.get_n_leaves(), ours.get_depth()) == (theirs.get_n_leaves(), theirs.get_depth())
    assert np.sort(ours.nodes()["impurity"]) == pytest.approx(
        np.sort(theirs.tree_.impurity), abs=1e-9
    )
    paths = [m.cost_complexity_pruning_path(X, y, weights) for m in (ours, theirs)]
    assert paths[0].ccp_alphas == pytest.approx(paths[1].ccp_alphas, abs=1e-9)
    assert paths[0].impurities == pytest.approx(paths[1].impurities, abs=1e-9)


def test_the_same_importances_and_probabilities():
    X, y = bundled("breast_cancer")
    params = {"min_samples_leaf": 30, "max_depth": 2, "class_weight": "balanced"}
    ours = DecisionTreeClassifier(**params).fit(X, y)
    theirs = their_trees.DecisionTreeClassifier(random_state=0, **params).fit(X, y)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert ours.feature_names_in_.tolist() == theirs.feature_names_in_.tolist()


def test_shuffling_a_column_costs_what_chance_says():
    X = np.random.default_rng(0).random((2000, 2))
    model = DecisionTreeClassifier().fit(X, X[:, 1] > 0.5)
    found = permutation_importance(model, X, X[:, 1] > 0.5)
    assert found.baseline == 1
    assert found.importances_mean.tolist() == [0, pytest.approx(0.5, abs=0.02)]


@given(seeds)
def test_the_same_metrics(seed):
    random = np.random.default_rng(seed)
    (y, said), (a, b, weights) = random.choice([*"abcd"], (2, 8)), random.random((3, 8))
    assert metrics.accuracy(y, said, weights) == pytest.approx(
        their_metrics.accuracy_score(y, said, sample_weight=weights)
    )
    assert (metrics.confusion_matrix(y, said) == their_metrics.confusion_matrix(y, said)).all(
        axis=None
    )
    report = their_metrics.precision_recall_fscore_support(y, said, zero_division=np.nan)
    assert metrics.class_report(y, said).to_numpy() == pytest.approx(
        np.transpose(report), nan_ok=True
    )
    assert metrics.rmse(a, b) == pytest.approx(their_metrics.root_mean_squared_error(a, b))
    assert metrics.r2(a, b, weights) == pytest.approx(
        their_metrics.r2_score(a, b, sample_weight=weights)
    )


@pytest.mark.parametrize(
    "model",
    [
        dtcore.DecisionTreeClassifier(),
        dtcore.DecisionTreeRegressor(),
        dtcore.RandomForestClassifier(3),
        dtcore.BaggingRegressor(3, max_depth=4),
        dtcore.AdaBoostClassifier(n_estimators=5),
        dtcore.GradientBoostingClassifier(n_estimators=3),
        dtcore.GradientBoostingRegressor(n_estimators=3, learning_rate=0.5),
        dtcore.NewtonBoostingClassifier(n_estimators=3, max_depth=2),
        dtcore.NewtonBoostingRegressor(n_estimators=3, learning_rate=0.6, max_depth=2),
    ],
    ids=repr,
)
def test_check_estimator(model):
    with warnings.catch_warnings(action="ignore"):
        results = check_estimator(model, on_fail=None, on_skip=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    expected = BY_DESIGN | (BY_DESIGN_OF_FORESTS if hasattr(model, "bootstrap") else {})
    if hasattr(model, "class_weight") and not hasattr(model, "min_child_weight"):
        expected |= BY_DESIGN_OF_CLASSIFIERS
    assert failed.keys() == expected.keys(), failed
    assert len(results) > 40


def test_pipelines_and_searches():
    X, y = bundled("titanic")
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [0, 1]}, cv=3).fit(X, y)
    assert repr(clone(search.best_estimator_)) == "DecisionTreeClassifier(max_depth=1)"
    scaled = make_pipeline(StandardScaler(), DecisionTreeClassifier())
    X, y = bundled("wine")
    assert cross_val_score(scaled, X, y) == pytest.approx(
        cross_val_score(scaled[-1], X, y), abs=0.03
    )


def test_scikit_learn_is_not_imported():
    script = "import dtcore, sys; dtcore.DecisionTreeClassifier().fit([[1], [2]], [0, 1]); "
    subprocess.run(
        [sys.executable, "-c", script + "assert 'sklearn' not in sys.modules"], check=True
    )


def test_the_caller_s_array_is_never_written_to_or_kept():
    X = np.random.default_rng(0).random((40, 3))
    y = X[:, 1] > 0.5
    model = DecisionTreeClassifier().fit(X, y)
    X.flags.writeable = False
    assert permutation_importance(model, X, y).importances_mean.argmax() == 1
    assert not np.shares_memory(model.features_.values, X)
