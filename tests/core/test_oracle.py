"""Every node of a fitted tree, held to the brute-force oracle."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from dtcore.tree.questions import question_at
from dtcore.tree.stop_reasons import Stop
from tests.core import oracle
from tests.core.cases import CRITERIA, POLICIES, make_case, seeds

CLOSE = 1e-9


def rows_of(case):
    cells = case.X.astype(object).where(case.X.notna(), None).to_dict("records")
    weights = np.ones(len(cells)) if case.weights is None else case.weights
    return [oracle.Row(*row) for row in zip(cells, case.y, weights, strict=True) if row[2] > 0]


def groups_of(question, rows):
    """The values of these rows that take each branch."""
    values = {row.cells[question.column.name] for row in rows} - {None}
    if question.groups:
        groups = [{question.column.categories[code] for code in codes} for codes in question.groups]
    else:
        left = {value for value in values if value <= question.threshold}
        groups = [left, values - left]
    if question.saw_missing and question.missing_branch >= 0:
        groups[question.missing_branch].add(None)
    return tuple(map(frozenset, groups))


def check_summary(tree, node, rows, criterion):
    assert tree.n_rows[node] == pytest.approx(oracle.count(rows))
    assert tree.weight[node] == pytest.approx(oracle.weight(rows))
    assert tree.impurity[node] == pytest.approx(oracle.impurity(rows, criterion), abs=CLOSE)
    if tree.classes is None:
        assert tree.prediction[node] == pytest.approx(oracle.mean(rows))
    else:
        shares = oracle.class_shares(rows)
        top = [name for name in shares if shares[name] > max(shares.values()) - CLOSE]
        assert tree.prediction[node] == min(top)


def check_candidates(model, node, rows, expected):
    """Returns the options that were listed, in the order listed."""
    found = model.fitted_.candidates([node])
    by_key = {(option.column, frozenset(option.groups)): option for option in expected}
    listed = []
    for index in range(len(found)):
        question = found.question(index)
        option = by_key[question.column.name, frozenset(groups_of(question, rows))]
        assert found.gain[index] == pytest.approx(option.gain, abs=CLOSE)
        assert (found.rejected[index] == 1) == option.barred
        if model.criterion == "gain_ratio":
            assert found.score[index] == pytest.approx(option.ratio, abs=CLOSE)
        listed.append(option)
    assert len(set(listed)) == len(listed)
    for column in rows[0].cells:
        ours, all_ = ([o for o in each if o.column == column] for each in (listed, expected))
        if not any(isinstance(row.cells[column], str) for row in rows):
            assert ours == all_
        either_side = {frozenset(group - {None} for group in option.groups) for option in all_}
        if model.missing != "majority" or len(either_side) == len(all_):
            best = [
                max((o.gain for o in each if not o.barred), default=-1) for each in (ours, all_)
            ]
            assert best[0] == pytest.approx(best[1], abs=CLOSE)
    return listed


def first_best(options, score):
    return next(option for option in options if score(option) > max(map(score, options)) - CLOSE)


def winner(options, criterion):
    if criterion != "gain_ratio":
        return first_best(options, lambda option: option.gain)
    columns = dict.fromkeys(option.column for option in options)
    finalists = [winner([o for o in options if o.column == name], "entropy") for name in columns]
    average = np.mean([option.gain for option in finalists])
    return first_best([o for o in finalists if o.gain > average - CLOSE], lambda o: o.ratio)


def check_node(model, node, rows, table):
    tree = model.tree_
    check_summary(tree, node, rows, model.criterion)
    if len({row.y for row in rows}) == 1:
        assert tree.stop[node] == Stop.PURE
        return
    if oracle.count(rows) < 2 - CLOSE:
        assert tree.stop[node] == Stop.MIN_SAMPLES_SPLIT
        return
    settings = model.criterion, model.categorical, model.missing, model.min_samples_leaf
    expected = oracle.options(rows, *settings)
    allowed = [o for o in check_candidates(model, node, rows, expected) if not o.barred]
    if not allowed:
        assert tree.stop[node] == (Stop.MIN_SAMPLES_LEAF if expected else Stop.IDENTICAL)
        return
    best, question = winner(allowed, model.criterion), question_at(tree, node)
    groups, children = groups_of(question, rows), list(tree.children(node))
    lacks = {row.cells[best.column] for row in table} - {None}.union(*best.groups)
    if model.categorical == "multiway" and question.groups and lacks:
        (*groups, empty), leaf = groups, children.pop()
        assert (empty, tree.n_rows[leaf], tree.stop[leaf]) == (lacks, 0, Stop.NO_ROWS)
        assert (tree.output[leaf] == tree.output[node]).all()
    assert (question.column.name, set(groups)) == (best.column, set(best.groups))
    assert tree.gain[node] == pytest.approx(best.gain, abs=CLOSE)
    parts = oracle.branches(rows, best.column, groups)
    for child, its_rows in zip(children, parts, strict=True):
        check_node(model, child, its_rows, table)


@pytest.mark.parametrize("missing", POLICIES)
@pytest.mark.parametrize("criterion", CRITERIA)
@given(seed=seeds)
def test_every_node_matches_brute_force(criterion, missing, seed):
    case = make_case(seed, criterion, missing, rows=(2, 22))
    check_node(case.fit(), 0, rows_of(case), rows_of(case))


def test_many_categories_of_two_classes_still_find_the_best_subset():
    case = make_case(0, "gini", "learn", weighted=False)
    random = np.random.default_rng(1)
    X = pd.DataFrame({"c": [*"abcdefghijkl"] * 3})
    case = case._replace(X=X, y=random.integers(2, size=36))
    best = max(
        option.gain for option in oracle.options(rows_of(case), "gini", "binary", "learn", 1)
    )
    model = case.fit(categorical="binary", min_samples_leaf=1)
    assert len(model.candidates(0)) == 11
    assert model.tree_.gain[0] == pytest.approx(best)
