"""Both kinds of pruning, against slow and obvious versions."""

import numpy as np
import pytest
from hypothesis import given

from dtcore import DecisionTreeClassifier
from dtcore.prune import cost_complexity, leaf_costs
from dtcore.tree.stop_reasons import Stop
from tests.core.cases import cases, make_case, seeds
from tests.core.oracle import weakest_link_path


@given(cases())
def test_the_path_is_breimans(case):
    path = case.model.cost_complexity_pruning_path(case.X, case.y, case.weights)
    assert np.column_stack(path) == pytest.approx(np.array(weakest_link_path(case.fit().tree_)))
    assert [case.fit(ccp_alpha=a).get_n_leaves() for a in path.ccp_alphas] == path.n_leaves.tolist()


@given(cases())
def test_each_cut_states_the_arithmetic_of_its_moment(case):
    pruning = cost_complexity(case.fit().tree_)
    costs = leaf_costs(pruning.tree)
    for number, cut in enumerate(pruning.cuts):
        before, after = pruning.after(number), pruning.after(number + 1)
        assert before.is_split[cut.node]
        assert after.stop[cut.node] == Stop.CCP_ALPHA
        assert cut.leaves == before.sum_of_leaves(np.ones(len(costs)))[cut.node]
        assert cut.cost_as_branch == pytest.approx(before.sum_of_leaves(costs)[cut.node])
        assert cut.alpha == pytest.approx(
            (cut.cost_as_leaf - cut.cost_as_branch) / (cut.leaves - 1)
        )
        assert cut.leaves_after == len(after.leaves)
        assert cut.cost_after == pytest.approx(costs[after.leaves].sum())
    assert len(pruning.after().leaves) == 1


@given(seeds)
def test_reduced_error_finds_the_smallest_of_the_best_subtrees(seed):
    model, X, y, _ = make_case(seed, missing="learn", rows=(10, 40))
    model.fit(X[::2], y[::2])
    tree, held_out, truth = model.tree_, X[1::2], y[1::2]
    paths = [tree.path(leaf) for leaf in model.apply(held_out)]

    def every_subtree(node):
        here = [value for value, path in zip(truth, paths, strict=True) if node in path]
        said = tree.prediction[node]
        as_leaf = sum((v - said) ** 2 if tree.classes is None else v != said for v in here)
        below = {(0, 0)} if tree.is_split[node] else set()
        for child in tree.children(node):
            below = {(a + c, b + d) for a, b in below for c, d in every_subtree(child)}
        return {(as_leaf, 1)} | below

    error, leaves = min((round(error, 8), leaves) for error, leaves in every_subtree(0))
    pruning = model.reduced_error_cuts(held_out, truth)
    assert model.prune_reduced_error(held_out, truth).get_n_leaves() == leaves
    assert [pruning.cost, *(cut.cost_after for cut in pruning.cuts)][-1] == pytest.approx(
        error, abs=1e-7
    )
    assert model.tree_ is tree


def test_reduced_error_gives_its_reasons():
    model = DecisionTreeClassifier().fit([[1], [2], [3], [4], [5]], [*"aaaba"])
    cuts = model.reduced_error_cuts([[1], [2]], ["a", "unheard of"]).cuts
    assert [cut.reason for cut in cuts] == ["no validation row reaches it", "a leaf does as well"]
    assert (cuts[1].cost_as_leaf, cuts[1].cost_as_branch) == (1, 1)
    pruned = model.prune_reduced_error([[1]], ["a"])
    assert pruned.nodes()["stop_reason"].tolist() == ["pruned: reduced error"]
