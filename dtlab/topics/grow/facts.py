"""What a lesson may quote of a step, worded and rounded as the board does."""

from collections.abc import Sequence

import numpy as np

from dtcore.tree.stop_reasons import Stop
from dtlab.player.candidate_record import score_decimals
from dtlab.player.candidate_words import CandidateWords
from dtlab.topics.grow.steps import OnShow, best_of_columns
from dtlab.views import labels
from dtlab.views.cards import by_class
from dtlab.views.numbers import amount, fixed, performance_text

MEANINGS = {
    "target": "The name of the column that the tree predicts.",
    "rows": "How many training rows there are.",
    "columns": "How many columns the tree may ask about.",
    "column_names": "The names of those columns.",
    "classes": "How many classes there are.",
    "class_names": "The names of the classes.",
    "class_counts": "The training rows of each class, such as “4 no, 6 yes”.",
    "leaves": "How many leaves the finished tree has.",
    "depth": "The depth of the finished tree.",
    "training_score": "The finished tree's accuracy, or mean squared error, on its training rows.",
    "measure": "The name of the impurity: Gini, entropy or variance.",
    "node_rows": "How many rows the node on show holds.",
    "node_counts": "Its rows of each class.",
    "node_depth": "Its depth.",
    "mean": "The mean of its rows' target, if that is a number.",
    "prediction": "What it would predict as a leaf.",
    "impurity": "Its impurity.",
    "stop_reason": "Why it is a leaf, if it is one.",
    "candidates": "How many questions were tried there.",
    "winner": "The best of them.",
    "winner_gain": "Its gain.",
    "runner_up": "The best question of another column than the winner's.",
    "runner_up_gain": "Its gain.",
    "runner_up_gain_ratio": "Its gain ratio, under that criterion.",
    "question": "The question on show: the winner, or the one being tried.",
    "column": "The column that it asks about.",
    "threshold": "Its threshold, if the column holds numbers or dates.",
    "branches": "How many branches it makes.",
    "gain": "Its gain.",
    "gain_ratio": "Its gain ratio, under that criterion.",
    "split_information": "What gain ratio divides its gain by.",
    "weighted_impurity": "Its branches' impurities, averaged by their sizes.",
    **{
        f"{side}_{name}": f"{meaning} its {side} branch, if it has two."
        for side in ("left", "right")
        for name, meaning in (
            ("rows", "How many rows go down"),
            ("counts", "The rows of each class in"),
            ("mean", "The mean target in"),
            ("impurity", "The impurity of"),
        )
    },
}


def facts_of(shown: OnShow) -> dict[str, str]:
    """A fact that does not apply to this step is left out."""
    scene, found = shown.scene, shown.candidates
    decimals = int(score_decimals(scene, np.array([shown.node]), found)[0])
    facts = _of_tree(shown) | _of_node(shown, decimals)
    if len(found):
        words = CandidateWords(scene, found)
        facts |= _of_ranking(shown, words, decimals)
        if shown.candidate is not None:
            facts |= _of_candidate(shown, shown.candidate, words, decimals)
    return facts


def _of_tree(shown: OnShow) -> dict[str, str]:
    scene, tree = shown.scene, shown.scene.tree
    facts = {
        "target": scene.target,
        "rows": amount(len(scene.train)),
        "columns": amount(len(tree.columns)),
        "column_names": _and([column.name for column in tree.columns]),
        "leaves": amount(len(tree.leaves)),
        "depth": amount(tree.height),
        "training_score": performance_text(scene.error(scene.train), scene.is_regression),
        "measure": scene.criterion.impurity_name,
    }
    if scene.class_names:
        facts["classes"] = amount(len(scene.class_names))
        facts["class_names"] = _and(scene.class_names)
        facts["class_counts"] = by_class(tree.class_rows[0].tolist(), scene.class_names)
    return facts


def _of_node(shown: OnShow, decimals: int) -> dict[str, str]:
    scene, tree, node = shown.scene, shown.scene.tree, shown.node
    facts = {
        "node_rows": amount(tree.n_rows[node]),
        "node_depth": amount(tree.depth[node]),
        "prediction": labels.answers(scene, np.array([node]))[0],
        "impurity": fixed(tree.impurity[node], decimals),
        "candidates": amount(len(shown.candidates)),
    }
    if scene.class_names:
        facts["node_counts"] = by_class(tree.class_rows[node].tolist(), scene.class_names)
    else:
        facts["mean"] = facts["prediction"]
    if not tree.is_split[node]:
        facts["stop_reason"] = labels.STOP_LABELS[Stop(tree.stop[node])]
    return facts


def _of_ranking(shown: OnShow, words: CandidateWords, decimals: int) -> dict[str, str]:
    found, winner = shown.candidates, shown.winner
    if winner is None:
        return {}
    facts = {"winner": words.text(winner), "winner_gain": fixed(found.gain[winner], decimals)}
    if others := [index for index in best_of_columns(found).tolist() if index != winner]:
        second = min(others, key=lambda i: (found.rejected[i] != 0, -found.score[i].round(12)))
        facts["runner_up"] = words.text(second)
        facts["runner_up_gain"] = fixed(found.gain[second], decimals)
        if shown.scene.criterion.by_ratio:
            facts["runner_up_gain_ratio"] = fixed(found.score[second], decimals)
    return facts


def _of_candidate(
    shown: OnShow, index: int, words: CandidateWords, decimals: int
) -> dict[str, str]:
    scene, found = shown.scene, shown.candidates
    question = found.question(index)
    branches = np.arange(found.branches.starts[index], found.branches.ends[index])
    weighted = np.average(found.impurity[branches], weights=found.weight[branches])
    facts = {
        "question": words.text(index),
        "column": question.column.name,
        "branches": amount(len(branches)),
        "gain": fixed(found.gain[index], decimals),
        "weighted_impurity": fixed(float(weighted), decimals),
    }
    if not question.groups and not question.asks_missing:
        facts["threshold"] = labels.threshold_text(question, words.threshold[index])
    if scene.criterion.by_ratio:
        facts["gain_ratio"] = fixed(found.score[index], decimals)
        facts["split_information"] = fixed(found.split_information[index], decimals)
    if len(branches) > 2:
        return facts
    for side, branch in zip(("left", "right"), branches.tolist(), strict=True):
        facts[f"{side}_rows"] = amount(found.rows[branch])
        facts[f"{side}_impurity"] = fixed(found.impurity[branch], decimals)
        if scene.class_names:
            facts[f"{side}_counts"] = by_class(found.sums[:, branch].tolist(), scene.class_names)
        else:  # the sums are of distances from the node's mean
            mean = scene.tree.value[shown.node, 0] + found.sums[1, branch] / found.weight[branch]
            facts[f"{side}_mean"] = fixed(mean, labels.mean_decimals(scene))
    return facts


def _and(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
