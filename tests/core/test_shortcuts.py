"""Each quick way through the search gives what the plain way gives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtcore import DecisionTreeClassifier, GradientBoostingRegressor
from dtcore.criteria import Criterion
from dtcore.search import presort, splitter
from tests.core.cases import assert_same_tree, cases, make_case, model_for, seeds


def recorded_gains(model):
    fitted = model.fitted_
    depths = np.arange(len(fitted.record.by_depth))
    return fitted.record.read(np.ones(len(fitted.tree.stop), bool), depths)


def assert_as_by_the_full_formula(fit):
    quick = fit()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Criterion, "is_sum_of_squares", False)
        full = fit()
    assert_same_tree(quick, full)
    rounding = 1e-12 * quick.tree_.impurity.max()
    np.testing.assert_allclose(recorded_gains(quick), recorded_gains(full), 1e-10, rounding)


@given(seeds, st.sampled_from(["gini", "squared_error"]))
def test_shortcuts_give_the_gain_of_the_full_formula(seed, criterion):
    assert_as_by_the_full_formula(make_case(seed, criterion, rows=(2, 80)).fit)


@pytest.mark.parametrize("n_classes", [0, 2, 3, 10])
@pytest.mark.parametrize("scale", [None, 1e-60, 1, 1e60])
def test_shortcuts_hold_for_wide_counts_and_any_scale(n_classes, scale):
    random = np.random.default_rng(n_classes)
    X = random.normal(size=(700, 3))
    y = random.integers(n_classes, size=700) if n_classes else random.normal(size=700) * 1e30
    weights = None if scale is None else random.uniform(0.01, 3, 700) * scale
    model = model_for("gini" if n_classes else "squared_error", min_samples_leaf=3, max_depth=6)
    assert_as_by_the_full_formula(lambda: model.but().fit(X, y, weights))


@pytest.mark.parametrize("total", [255, 256, 2**16 - 1, 2**16, 2**32 - 1])
@pytest.mark.parametrize("share", [0.5, 0.99])
def test_products_of_full_counts_never_overflow(total, share):
    first = int(total * share)
    model = DecisionTreeClassifier().fit([[0], [1]], [0, 1], [first, total - first])
    assert recorded_gains(model) == pytest.approx([2 * first * (total - first) / total**2])


@pytest.mark.parametrize("least", [3, 2**32 + 2])
def test_a_leaf_size_over_half_the_rows_bars_every_question(least):
    model = DecisionTreeClassifier(min_samples_leaf=least).fit([[0], [1], [2], [3]], [0, 0, 1, 1])
    assert model.get_n_leaves() == 1


@pytest.mark.parametrize("weights", [None, [1, 2, 1.5, 1, 1]])
def test_tiny_targets_beside_a_large_one_are_still_parted_where_they_differ(weights):
    y = [1e-145, 1e-145, 1e-145, 3e-145, 1]
    assert model_for("squared_error").fit(np.arange(5)[:, None], y, weights).get_n_leaves() == 3


def test_a_branch_far_lighter_than_its_sibling_keeps_its_tiny_gain():
    model = DecisionTreeClassifier().fit([[0], [1], [2]], [0, 1, 1], [1, 1, 1e-17])
    assert recorded_gains(model) == pytest.approx([0.5, 0], abs=1e-16)


def test_equal_gains_of_two_classes_are_equal_to_the_last_bit():
    model = DecisionTreeClassifier(max_depth=1).fit(np.arange(8)[:, None], [*"abaaabaa"])
    assert recorded_gains(model)[[1, 3, 5]].tolist() == [1 / 24, 0, 1 / 24]


@given(seeds, st.sampled_from([0, 2, 5]), st.booleans())
def test_a_question_and_its_mirror_image_gain_the_very_same(seed, n_classes, weighted):
    random = np.random.default_rng(seed)
    x, weights = random.normal(size=40), random.uniform(0.1, 3, 40) if weighted else None
    y = np.arange(40) % n_classes if n_classes else random.normal(size=40) * 1e6
    model = model_for("gini" if n_classes else "squared_error", max_depth=1)
    upwards, downwards = recorded_gains(model.fit(np.c_[x, -x], y, weights)).reshape(2, -1)
    assert np.array_equal(upwards, downwards[::-1])


@given(cases(rows=(2, 120)), st.sampled_from([1, 30]))
def test_counting_a_column_gives_the_very_gains_of_sorting_it(case, least_counted):
    by_sorting = case.fit()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(presort, "LEAST_COUNTED", least_counted)
        by_counting = case.fit()
    assert_same_tree(by_counting, by_sorting)
    assert np.array_equal(recorded_gains(by_counting), recorded_gains(by_sorting))


@pytest.mark.parametrize(
    "model",
    [model_for("squared_error"), GradientBoostingRegressor(n_estimators=3, subsample=0.8)],
)
def test_a_large_table_is_counted_and_sorted_side_by_side(model, monkeypatch):
    random = np.random.default_rng(0)
    X = np.column_stack([random.integers(n, size=3000) for n in (3, 10**6, 100, 20)])
    y = (X / X.max(axis=0)).sum(axis=1) + random.normal(size=3000)
    counted, count_runs = set(), splitter.count_runs

    def spy(features, columns, *rest):
        counted.update(columns.tolist())
        return count_runs(features, columns, *rest)

    monkeypatch.setattr(splitter, "count_runs", spy)
    with_counting = model.but().fit(X, y).predict(X + 0.25)
    assert counted == {0, 2, 3}
    monkeypatch.setattr(presort, "LEAST_COUNTED", np.inf)
    assert np.array_equal(model.but().fit(X, y).predict(X + 0.25), with_counting)
