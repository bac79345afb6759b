"""What must hold of every tree."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.fitted import Fitted
from dtcore.growing.best_first import keep_best_first
from dtcore.growing.grow import grow
from dtcore.record.blocks import Record
from tests.core.cases import CRITERIA, assert_same_tree, bundled, cases, make_case, seeds, strangers


@given(seeds, st.sampled_from(["learn", "majority"]))
def test_weights_equal_repeated_rows(seed, missing):
    model, X, y, _ = make_case(seed, missing=missing)
    model.set_params(min_samples_leaf=1)  # it counts rows, not weight
    times = np.random.default_rng(seed).integers(1, 4, len(y))
    rows = np.arange(len(y)).repeat(times)
    weighted, repeated = model.but().fit(X, y, times), model.fit(X.iloc[rows], y[rows])
    assert_same_tree(weighted, repeated, ignore=["n_rows", "class_rows"])


@given(cases(weighted=True))
def test_a_row_of_no_weight_is_as_good_as_absent(case):
    kept = case.weights > 0
    without = case.model.but().fit(case.X[kept], case.y[kept], case.weights[kept])
    assert_same_tree(case.fit(), without, ignore=["class_rows", "class_weights"])


@given(cases(weighted=True), seeds)
def test_row_order_does_not_matter(case, seed):
    order = np.random.default_rng(seed).permutation(len(case.y))
    shuffled = case.model.but().fit(case.X.iloc[order], case.y[order], case.weights[order])
    assert_same_tree(case.fit(), shuffled, ignore=["class_rows"])


@given(cases(weighted=True), st.sampled_from([1e-12, 1e-3, 7.0, 1e15]))
def test_units_do_not_matter(case, scale):
    X = case.X.apply(lambda cells: (cells + 1000) * scale if cells.dtype.kind == "f" else cells)
    y = (case.y + 64) * scale if case.y.dtype.kind == "f" else case.y
    plain, scaled = case.fit(), case.model.but().fit(X, y, case.weights * scale)
    assert plain.nodes()["feature"].equals(scaled.nodes()["feature"])
    assert (plain.apply(case.X) == scaled.apply(X))[case.weights > 0].all()


@given(cases(), st.integers(0, 4), st.sampled_from([None, 1, 2]), st.sampled_from([None, 4]))
def test_cutting_at_a_depth_equals_growing_to_it(case, depth, max_features, max_leaf_nodes):
    params = {"max_features": max_features, "max_leaf_nodes": max_leaf_nodes, "random_state": 5}
    deep, shallow = case.fit(**params), case.fit(max_depth=depth, **params)
    cut = deep.holding(deep.fitted_.at_depth(depth))
    assert_same_tree(cut, shallow, ignore=["drawn"])
    assert cut.predict(strangers(case.X)) == pytest.approx(shallow.predict(strangers(case.X)))


@given(cases(rows=(2, 80)), st.integers(1, 12), st.sampled_from([None, 1, 2, 3]))
def test_a_leaf_budget_gives_the_best_first_part_of_the_whole_tree(case, most, depth):
    whole, limited = case.fit(max_depth=depth), case.fit(max_leaf_nodes=most)
    kept = replace(whole.fitted_, tree=keep_best_first(whole.tree_, most))
    assert_same_tree(limited.holding(limited.fitted_.at_depth(depth)), whole.holding(kept))


def test_a_leaf_budget_grows_little_that_it_will_not_keep():
    X, y = bundled("diabetes")
    model = DecisionTreeRegressor(max_leaf_nodes=8).fit(X, y)
    assert model.fitted_.grown.height == model.get_depth()
    assert len(model.fitted_.grown.leaves) < 16


@given(cases())
def test_counts_add_up(case):
    tree = case.fit().tree_
    for amounts in (tree.n_rows, tree.weight, tree.class_rows):
        assert tree.sum_of_leaves(amounts) == pytest.approx(amounts)
    assert tree.n_rows[0] == (len(case.y) if case.weights is None else (case.weights > 0).sum())


def assert_record_equals_search(problem, budget):
    whole = Fitted.of(problem)
    record = Record(len(problem.features.columns), budget)
    tree = grow(problem, record)
    assert record.nbytes <= budget
    kept = whole.candidates(tree.nodes)
    assert len(kept) == whole.record.n_evaluated == record.n_evaluated
    partly = Fitted(problem, tree, tree, record).candidates(tree.nodes)
    one_by_one = [replace(whole, record=None).candidates([node]) for node in tree.nodes[:30]]
    for name in ("gain", "rejected", "chosen", "tied"):
        assert getattr(partly, name).tobytes() == getattr(kept, name).tobytes()
        again = np.concatenate([getattr(found, name) for found in one_by_one])
        assert (again == getattr(kept, name)[: len(again)]).all()
    assert kept.node[kept.chosen].tolist() == tree.is_split.nonzero()[0].tolist()


@given(cases(), st.sampled_from([0, 150, 10**6]), st.sampled_from([None, 2]))
def test_the_record_equals_a_new_search_bit_for_bit(case, budget, max_features):
    model = case.model.but(max_features=max_features)
    assert_record_equals_search(model.problem(case.X, case.y, case.weights), budget)


@pytest.mark.parametrize("n_columns", [1, 3])
@pytest.mark.parametrize("criterion", CRITERIA[:3])
def test_the_record_is_exact_with_many_classes_and_odd_weights(criterion, n_columns):
    random = np.random.default_rng(0)
    X, y = random.integers(30, size=(300, n_columns)), random.integers(20, size=300)
    problem = DecisionTreeClassifier(criterion=criterion).problem(X, y, random.random(300))
    assert_record_equals_search(problem, 2000)


@pytest.mark.parametrize("name", ["titanic", "vote", "breast_cancer"])
def test_the_record_takes_at_most_16_bytes_a_candidate(name):
    record = DecisionTreeClassifier(min_samples_leaf=2).fit(*bundled(name)).fitted_.record
    assert 0 < record.nbytes <= 16 * record.n_kept


@given(cases())
def test_a_pickled_model_answers_the_same(case):
    model = case.fit()
    copy = pickle.loads(pickle.dumps(model))
    assert (copy.predict(strangers(case.X)) == model.predict(strangers(case.X))).all()
    pd.testing.assert_frame_equal(copy.candidates(0), model.candidates(0))


def test_only_the_drawn_columns_are_tried():
    model = DecisionTreeClassifier(max_features=3, random_state=2).fit(*bundled("wine"))
    splits = model.nodes().query("stop_reason == ''")
    for node, drawn in zip(splits["node"], splits["drawn"], strict=True):
        assert len(drawn) == 3
        assert set(model.candidates(node)["feature"]) == set(drawn)
    assert splits["drawn"].nunique() > 1
