"""What is said, and worked out, about one split of a regression tree."""

from typing import Any

import numpy as np

from dtcore.tree.questions import Question
from dtcore.tree.splits import SHARED
from dtlab.lab.scene import Scene
from dtlab.views import labels
from dtlab.views.markup import Markup, bold
from dtlab.views.numbers import amount, count_of, decimals_for, fixed


def at_root(scene: Scene) -> dict[str, Any]:
    """Values for the template in views/arithmetic.py."""
    note = "Variance is the mean of the squared residuals. Each split lowers it as far as it can."
    return {"groups": [_group(scene, 0, "all rows", decimals_at(scene, 0))], "note": note}


def at_split(scene: Scene, node: int, question: Question, threshold: str) -> dict[str, Any]:
    tree, decimals = scene.tree, decimals_at(scene, node)
    whole = _group(scene, node, "before", decimals)
    named = zip(tree.children(node), labels.words(question, threshold).branches, strict=True)
    branches = [_group(scene, child, label, decimals) for child, label in named]
    shares = question.saw_missing and question.missing_branch == SHARED
    return {
        "groups": [whole, *branches],
        "branches": branches,
        "before": whole["impurity"],
        "parted": whole["weight"],
        "gain": fixed(tree.decrease[node] / tree.weight[node], decimals),
        "note": "Rows with a missing value count here in shares, as they were sent down."
        if shares
        else "",
    }


def sentence(scene: Scene, node: int, question: Question, threshold: str) -> Markup:
    tree = scene.tree
    before, *after = labels.answers(scene, np.array([node, *tree.children(node)]))
    test = bold(labels.words(question, threshold).test)
    rows = count_of(tree.n_rows[node], "row")
    if len(after) > 2:
        return [test, f" splits {rows} into {len(after)} groups, each with its own mean."]
    means = f"with means of {after[0]} and {after[1]} in place of {before}"
    return [test, f" splits {rows} into two groups, {means}."]


def decimals_at(scene: Scene, node: int) -> int:
    return int(decimals_for(scene.tree.impurity[node : node + 1], 3)[0])


def _group(scene: Scene, node: int, label: Markup, decimals: int) -> dict[str, Any]:
    tree = scene.tree
    decimals = decimals if tree.impurity[node] else 0
    (mean,) = labels.answers(scene, np.array([node]))
    return {
        "label": label,
        "weight": amount(tree.weight[node]),
        "impurity": fixed(tree.impurity[node], decimals),
        "lessMean": f"+ {mean[1:]}" if mean.startswith("−") else f"− {mean}",
        "squares": fixed(tree.impurity[node] * tree.weight[node], decimals),
    }
