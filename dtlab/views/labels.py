"""The short words on cards, edges and candidate lists."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np

from dtcore.inputs.features import Kind
from dtcore.kernels.arrays import Floats, Ints
from dtcore.tree.questions import Question, categories_text, category_list, value_text
from dtcore.tree.splits import SHARED
from dtcore.tree.stop_reasons import Stop
from dtlab.lab.scene import Scene
from dtlab.views.numbers import decimals_for, fixed, shorten

CATEGORIES_NAMED = 4
STOP_LABELS = {
    Stop.PURE: "pure",
    Stop.MAX_DEPTH: "depth limit",
    Stop.MIN_SAMPLES_SPLIT: "too few rows",
    Stop.IDENTICAL: "rows alike",
    Stop.MIN_SAMPLES_LEAF: "leaf size",
    Stop.MIN_IMPURITY_DECREASE: "gain too low",
    Stop.MAX_LEAF_NODES: "leaf limit",
    Stop.CCP_ALPHA: "pruned",
    Stop.REDUCED_ERROR: "pruned",
    Stop.BY_HAND: "not split",
    Stop.NO_ROWS: "no rows",
    Stop.MIN_CHILD_WEIGHT: "too light",
    Stop.NO_GAIN: "no gain",
    Stop.GAMMA: "pruned by γ",
}


Part = TypeVar("Part")


class Words(NamedTuple, Generic[Part]):
    """Each is a list of parts, one of which may be the threshold."""

    test: list[str | Part]  # "age ≤ 30 or missing"
    branches: list[list[str | Part]]  # "≤ 30 or missing", "> 30"


def words(question: Question, threshold: Part) -> Words[Part]:
    name = question.column.name
    if question.asks_missing:
        return Words([f"{name} is missing"], [["not missing"], ["missing"]])
    placed = (
        question.saw_missing and question.missing_branch != SHARED
    )  # shared rows are not scored
    or_missing = [_missing_words(question, branch, placed) for branch in range(question.n_branches)]
    if not question.groups:
        left: list[str | Part] = ["≤ ", threshold, or_missing[0]]
        right: list[str | Part] = ["> ", threshold, or_missing[1]]
        return Words([f"{name} ", *left[:2], _missing_note(question)], [left, right])
    branches: list[list[str | Part]] = [
        [_categories(question, branch) + or_missing[branch]] for branch in range(len(or_missing))
    ]
    if question.n_branches > 2:
        return Words([f"{name} ({question.n_branches} branches)"], branches)
    test = categories_text(question.column, question.groups[0], CATEGORIES_NAMED)
    return Words([test + _missing_note(question)], branches)


def card_words(question: Question, threshold: str, has_missing: bool) -> tuple[str, list[str]]:
    """A node's question, and the answer on each edge, which says where missing values go."""
    name = question.column.name
    if question.asks_missing:
        return f"{name} is missing?", ["no", "yes"]
    branches = range(question.n_branches)
    or_missing = [_missing_words(question, branch, has_missing) for branch in branches]
    if question.groups:
        return f"{name}?", [
            _categories(question, branch) + or_missing[branch] for branch in branches
        ]
    return f"{name} ≤\u00a0{threshold}?", [f"yes{or_missing[0]}", f"no{or_missing[1]}"]


def _categories(question: Question, branch: int) -> str:
    return category_list(question.column, np.sort(question.groups[branch]), CATEGORIES_NAMED)


def _missing_words(question: Question, branch: int, has_missing: bool) -> str:
    if question.groups and not len(question.groups[branch]):
        return "missing"
    if has_missing and question.missing_branch == SHARED:
        return " + some missing"
    return " or missing" if has_missing and question.missing_branch == branch else ""


def _missing_note(question: Question) -> str:
    return " or missing" if question.saw_missing and question.missing_branch == 0 else ""


def shown_thresholds(scene: Scene, column: Ints, threshold: Floats) -> Floats:
    """Thresholds as pictures show them: short, but with every row still on its own side."""
    shown = threshold.copy()
    for index in np.unique(column).tolist():
        if scene.tree.columns[index].kind is Kind.NUMBER:
            mine = column == index
            shown[mine] = shorten(threshold[mine], scene.values[index])
    return shown


def threshold_text(question: Question, shown: float) -> str:
    return value_text(question.column, shown) if np.isfinite(shown) else ""


def mean_decimals(scene: Scene) -> int:
    """Enough decimals to tell a regression tree's leaves apart."""
    return int(decimals_for(np.sqrt(scene.tree.impurity[:1]), 3)[0])


def answers(scene: Scene, nodes: Ints) -> list[str]:
    """What each node would predict."""
    predicted = scene.tree.prediction[nodes].tolist()
    if scene.class_names:
        return [str(name) for name in predicted]
    decimals = mean_decimals(scene)
    return [fixed(mean, decimals) for mean in predicted]
