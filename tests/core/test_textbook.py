"""The plain algorithm gives the engine's candidates, gains and tree."""

import random

import pytest

from dtcore import DecisionTreeClassifier, textbook


def table(seed):
    """Few distinct values, so that ties and identical rows are common."""
    draw = random.Random(seed)
    width, top = draw.randint(1, 4), draw.choice([1, 3, 30])
    rows = [[draw.randint(-top, top) / 4 for _ in range(width)] for _ in range(draw.randint(1, 30))]
    return rows, [draw.choice("abc"[: 2 + seed % 2]) for _ in rows]


def test_impurities_of_a_worked_case():
    assert textbook.gini(list("aaab")) == 0.375
    assert textbook.entropy(["yes"] * 9 + ["no"] * 5) == pytest.approx(0.940, abs=5e-4)
    assert str(textbook.entropy(["yes"])) == "0.0"


def test_no_question_parts_identical_rows():
    assert textbook.best_split([[1, 2], [1, 2]], ["a", "b"]) is None


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(40))
def test_it_matches_the_engine_at_every_node(seed, criterion):
    all_rows, all_labels = table(seed)
    impurity, depth, least = getattr(textbook, criterion), [None, 0, 2][seed % 3], 1 + seed % 5 // 2
    model = DecisionTreeClassifier(criterion=criterion, max_depth=depth, min_samples_leaf=least)
    engine = model.fit(all_rows, all_labels).tree_

    def compare(tree, node, rows, labels):
        if isinstance(tree, textbook.Leaf):
            assert (engine.is_split[node], engine.answer(node)) == (False, tree.label)
            return
        tried = [
            (column, threshold)
            for column, values in enumerate(zip(*rows, strict=True))
            for threshold in textbook.thresholds(values)
        ]
        found = model.fitted_.candidates([node])
        assert list(zip(found.column, found.threshold, strict=True)) == tried
        sides = [textbook.split(rows, labels, *each)[1::2] for each in tried]
        assert found.gain == pytest.approx([textbook.gain(labels, *two, impurity) for two in sides])
        assert tried[found.chosen.argmax()] == (tree.column, tree.threshold)
        parts = textbook.split(rows, labels, tree.column, tree.threshold)
        left, right = engine.children(node)
        compare(tree.left, left, *parts[:2])
        compare(tree.right, right, *parts[2:])

    grown = textbook.grow(all_rows, all_labels, depth, least, impurity)
    compare(grown, 0, all_rows, all_labels)
    between = [[value + 0.125 for value in row] for row in all_rows]
    assert [textbook.predict(grown, row) for row in between] == list(model.predict(between))
