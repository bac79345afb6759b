"""A case and its arithmetic as plain text."""

from collections import Counter
from collections.abc import Sequence

from dtcore import textbook
from dtcore.textbook import Fork, Leaf, Measure
from dtlab.exercises.checker.cases import Case
from dtlab.exercises.checker.conventions import Convention
from dtlab.exercises.checker.searches import Cut
from dtlab.views.numbers import fixed


def labels_text(labels: Sequence[int], convention: Convention) -> str:
    return str([convention.label(each) for each in labels])


def table_lines(case: Case, convention: Convention) -> list[str]:
    lines = [
        f"rows   = {[list(row) for row in case.rows]}",
        f"labels = {labels_text(case.labels, convention)}",
    ]
    if case.max_depth is not None:
        lines.append(f"max_depth = {case.max_depth}")
    if case.min_samples_leaf > 1:
        lines.append(f"min_samples_leaf = {case.min_samples_leaf}")
    return lines


def impurity_text(labels: Sequence[int], impurity: Measure) -> str:
    shares = [f"{count}/{len(labels)}" for count in Counter(labels).values()]
    if impurity is textbook.gini:
        terms = "1 − " + " − ".join(f"({share})²" for share in shares)
    else:
        terms = "−" + " − ".join(f"{share} × log₂({share})" for share in shares)
    return f"{terms} = {fixed(impurity(labels))}"


def gain_text(case: Case, cut: Cut, impurity: Measure) -> str:
    left, right = (case.only(side).labels for side in case.sides(*cut))
    parts = " + ".join(
        f"{len(side)}/{len(case.labels)} × {fixed(impurity(side))}" for side in (left, right)
    )
    gain = textbook.gain(case.labels, left, right, impurity)
    return f"{fixed(impurity(case.labels))} − ({parts}) = {fixed(gain)}"


def cut_text(case: Case, cut: Cut | None, impurity: Measure) -> str:
    if cut is None:
        return "None"
    sizes = [len(side) for side in case.sides(*cut)]
    if min(sizes) == 0:
        return f"{_question(*cut)}, which sends every row the same way"
    if min(sizes) < case.min_samples_leaf:
        return f"{_question(*cut)}, which parts the rows into {sizes[0]} and {sizes[1]}"
    return f"{_question(*cut)}, which gains {gain_text(case, cut, impurity)}"


def tree_text(tree: Fork | Leaf, convention: Convention) -> str:
    if isinstance(tree, Leaf):
        return f"say {convention.label(int(tree.label))!r}"
    left, right = (
        tree_text(child, convention).replace("\n", "\n    ") for child in (tree.left, tree.right)
    )
    return f"if {_question(tree.column, tree.threshold)}:\n    {left}\nelse:\n    {right}"


def _question(column: int, threshold: float) -> str:
    return f"column {column} <= {threshold:g}"
