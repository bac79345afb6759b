"""Trees that a person builds, and the exhaustive search of two levels."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from dtcore import DecisionTreeClassifier
from dtcore.byhand import Pick, build
from dtcore.exhaustive import best_two_levels
from dtcore.tree.questions import question_at
from tests.core import oracle
from tests.core.cases import assert_same_tree, bundled, cases, make_case, seeds
from tests.core.test_oracle import rows_of


def loans(picks, finish=(), **params):
    model = DecisionTreeClassifier(**params)
    built = build(model.problem(*bundled("loans")), picks, finish)
    return built, model.holding(built.fitted)


def test_a_pick_is_ranked_among_the_candidates():
    built, model = loans({(): Pick("age", 29.5)})
    verdict = built.verdicts[()]
    assert (verdict.gain, verdict.given_up) == pytest.approx((0.308571, 0.32 - 0.308571), abs=1e-6)
    assert (verdict.rank, verdict.n_candidates, verdict.best) == (3, 27, "income <= 75000")
    assert model.nodes()["test"].tolist() == ["age <= 29.5", "", ""]
    assert model.nodes()["stop_reason"].tolist() == ["", "pure", "not split by hand"]
    assert model.candidates(0).query("chosen")["test"].tolist() == ["age <= 30"]
    assert not model.candidates(2)["chosen"].any()


def test_the_algorithm_finishes_only_where_asked_and_within_its_limits():
    picks = {(): Pick("age", 40)}
    assert loans(picks)[1].get_n_leaves() == 2
    assert loans(picks, [()])[1].score(*bundled("loans")) == 1
    built, _ = loans(picks, [(0,)])
    assert built.tree.is_split[[built.nodes[0,], built.nodes[1,]]].tolist() == [True, False]
    assert loans(picks, [()], max_depth=0)[1].get_n_leaves() == 2


def test_a_pick_that_a_limit_would_bar_is_made_and_marked():
    built, model = loans({(): Pick("age", 30)}, min_samples_leaf=5)
    assert built.verdicts[()].rejected == "min_samples_leaf"
    assert model.get_n_leaves() == 2


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ({(): Pick("age", 500)}, "every row the same way"),
        ({(): Pick("age", 0)}, "every row the same way"),
        ({(): Pick("has_job", left=("yes", "no"))}, "every row the same way"),
        ({(): Pick("has_job", left=("maybe",))}, "maybe"),
        ({(): Pick("has_job", 1)}, "holds categories"),
        ({(): Pick("age")}, "give a threshold"),
        ({(): Pick("height", 1)}, "height"),
        ({(1,): Pick("age", 30)}, "does not exist"),
        ({(): Pick("age", 30), (0,): Pick("age", 25)}, "is pure"),
    ],
)
def test_an_impossible_pick_says_why(picks, message):
    with pytest.raises(ValueError, match=message):
        loans(picks)


@given(cases())
def test_copying_the_algorithm_builds_its_tree(case):
    model = case.fit()
    tree, finished = model.tree_, build(model.problem_, {}, [()])
    assert_same_tree(model.holding(finished.fitted), model)
    splits = tree.is_split.nonzero()[0]
    picks = {finished.place_of(node): Pick.of(question_at(tree, node)) for node in splits}
    built = build(model.problem_, picks)
    assert_same_tree(model.holding(built.fitted), model, ignore=["stop_reason"])
    assert all(v.rank == 1 and v.given_up == 0 and not v.rejected for v in built.verdicts.values())
    ours, its = built.fitted.candidates(splits), model.fitted_.candidates(splits)
    assert (ours.chosen == its.chosen).all()


@given(cases(), seeds)
def test_any_candidate_can_be_picked(case, seed):
    model = case.fit()
    found = model.fitted_.candidates([0])
    for index in np.random.default_rng(seed).permutation(len(found))[:2]:
        built = build(model.problem_, {(): Pick.of(found.question(index))})
        assert built.verdicts[()].gain == pytest.approx(found.gain[index])
        assert built.fitted.candidates([0]).chosen.nonzero()[0].tolist() == [index]


def test_a_subset_that_the_search_skipped_is_still_scored():
    X, y = pd.DataFrame({"c": [*"aabbcc"]}), [0, 0, 0, 1, 1, 1]
    built = build(DecisionTreeClassifier().problem(X, y), {(): Pick("c", left=("b",))})
    assert (built.verdicts[()].gain, built.verdicts[()].rank) == (0, 3)
    assert not built.fitted.candidates([0]).chosen.any()


def least_cost(rows, depth, model, by):
    if by == "errors" and model.criterion != "squared_error":
        costs = [oracle.weight(rows) * (1 - max(oracle.class_shares(rows).values()))]
    else:
        costs = [oracle.weight(rows) * oracle.impurity(rows, model.criterion)]
    asked = model.criterion, model.categorical, model.missing, model.min_samples_leaf
    for option in oracle.options(rows, *asked) if depth else []:
        if not option.barred:
            parts = oracle.branches(rows, option.column, option.groups)
            costs.append(sum(least_cost(part, depth - 1, model, by) for part in parts))
    return min(costs)


@pytest.mark.parametrize("by", ["errors", "impurity"])
@settings(max_examples=settings.default.max_examples // 2)
@given(seed=seeds)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_no_tree_of_two_levels_is_better(by, seed):
    case = make_case(seed, missing="learn", rows=(4, 14))
    tree = best_two_levels(case.model.problem(case.X, case.y, case.weights), by).tree
    costs = tree.weight * tree.impurity
    if by == "errors" and tree.classes is not None:
        costs = tree.weight - tree.value.max(axis=1)
    assert tree.height <= 2
    assert costs[tree.leaves].sum() == pytest.approx(
        least_cost(rows_of(case), 2, case.model, by), abs=1e-9
    )


def test_exhaustive_search_solves_xor_where_greed_does_not():
    X, y = bundled("xor")
    greedy = DecisionTreeClassifier(max_depth=2).fit(X, y)
    assert greedy.score(X, y) < 0.9
    assert greedy.holding(best_two_levels(greedy.problem_).fitted).score(X, y) == 1


def test_exhaustive_search_refuses_a_large_table():
    with pytest.raises(ValueError, match="limit is 30,000,000"):
        best_two_levels(DecisionTreeClassifier().problem(*bundled("breast_cancer")))
