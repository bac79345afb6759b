"""What a lesson may quote of each view, worded and rounded as its board does."""

import numpy as np

from dtcore.explain.paths import explain, smallest_flips
from dtcore.explain.rules import rule_at
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.topics.predict import decision_path, importance, mistakes, parts
from dtlab.topics.predict.row import Followed, judged_rows
from dtlab.views.labels import mean_decimals
from dtlab.views.numbers import amount, fixed, percent, performance_text

_PLACES = ("top", "second", "third")
MEANINGS = {
    "target": "The name of the column that the tree predicts.",
    "leaves": "How many leaves, and so how many rules, the tree has.",
    "row": "The number of the row being followed.",
    "prediction": "The tree's answer for it.",
    "probability": "The probability that it gives that class.",
    "truth": "The table's answer, if the row is unchanged.",
    "questions": "How many questions the row is asked.",
    "reasons": "Its answers to them, a sentence each.",
    "reason": "The one at this step.",
    "leaf_rows": "How many training rows its leaf holds.",
    "flip": "The smallest change that alters the answer, such as “If age were 9”.",
    "flip_prediction": "The answer after that change.",
    **{
        f"{which}_{name}": meaning.format(which)
        for which in ("widest", "narrowest")
        for name, meaning in (
            ("rule", "The conditions of the {} rule."),
            ("prediction", "The answer of the {} rule."),
            ("rows", "How many training rows the {} rule covers."),
            ("coverage", "The share of the training rows that the {} rule covers."),
        )
    },
    "rows": "How many rows `mistakes` scores.",
    "score": "The tree's accuracy, or mean squared error, on them.",
    "error": "Its mean squared error on them, if it predicts a number.",
    "right_rows": "How many of them it gets right.",
    "wrong_rows": "How many it gets wrong.",
    "mistake_truth": "The true class in its commonest mistake.",
    "mistake_prediction": "The class that it gives those rows.",
    "mistake_rows": "How many rows that is.",
    "precision": "The precision for the class `mistake_truth`.",
    "recall": "The recall for that class.",
    **{f"{place}_feature": f"The {place} feature by impurity importance." for place in _PLACES},
    **{f"{place}_importance": f"The {place} feature's share of it." for place in _PLACES},
    "most_missed": "The feature that costs most when it is shuffled.",
    "most_missed_cost": "That cost, such as “21.3 points of accuracy”.",
}


def _answer(scene: Scene, prediction: object) -> str:
    text = str(prediction)
    return text if scene.class_names else fixed(float(text), mean_decimals(scene))


def _of_tree(scene: Scene) -> dict[str, str]:
    return {"target": scene.target, "leaves": amount(len(scene.tree.leaves))}


def of_path(lab: Lab, row: Followed, step: int) -> dict[str, str]:
    scene = scene_of(lab)
    tree, features = scene.tree, scene.fitted.problem.features
    told = explain(tree, features, row.cells)
    reasons = [decision_path.reason(scene, each.node, each.text) for each in told.steps]
    facts = _of_tree(scene) | {
        "row": str(row.number),
        "prediction": _answer(scene, told.prediction),
        "questions": amount(len({each.node for each in told.steps})),
        "reasons": " ".join(reasons),
    }
    if 0 < step <= min(len(reasons), decision_path.MOST_STEPS):
        facts["reason"] = reasons[step - 1]
    if scene.class_names:
        facts["probability"] = percent(max(told.probabilities.values()))
    if len(told.leaves) == 1:
        facts["leaf_rows"] = amount(tree.n_rows[next(iter(told.leaves))])
    if row.is_real:
        facts["truth"] = _answer(scene, scene.truth(np.array([row.number - 1]))[0])
    for flip in smallest_flips(tree, features, row.cells)[:1]:
        facts["flip"] = decision_path.condition_of(flip)
        facts["flip_prediction"] = _answer(scene, flip.prediction)
    return facts


def of_rules(lab: Lab) -> dict[str, str]:
    scene = scene_of(lab)
    tree, facts = scene.tree, _of_tree(scene)
    leaves = tree.leaves[np.argsort(-tree.n_rows[tree.leaves], kind="stable")]
    for which, leaf in (("widest", int(leaves[0])), ("narrowest", int(leaves[-1]))):
        rule = rule_at(tree, leaf)
        premise = parts.as_drawn(rule.premise, (each.column for each in rule.conditions))
        facts[f"{which}_rule"] = premise or "always"
        facts[f"{which}_prediction"] = _answer(scene, rule.prediction)
        facts[f"{which}_rows"] = amount(tree.n_rows[leaf])
        facts[f"{which}_coverage"] = percent(tree.n_rows[leaf] / tree.n_rows[0])
    return facts


def of_mistakes(lab: Lab, training: bool) -> dict[str, str]:
    scene, (_, rows) = scene_of(lab), judged_rows(lab, training)
    names, facts = scene.class_names, _of_tree(scene)
    facts |= {"rows": amount(len(rows)), "score": performance_text(scene.error(rows), not names)}
    if not names:
        return facts | {"error": facts["score"]}
    *_, counts = mistakes.confusion(scene, rows)
    wrong = counts - np.diag(counts.diagonal())
    facts |= {"right_rows": amount(counts.trace()), "wrong_rows": amount(wrong.sum())}
    if not wrong.any():
        return facts
    true, said = divmod(int(wrong.argmax()), len(names))
    if given := counts[:, true].sum():
        facts["precision"] = percent(counts[true, true] / given)
    return facts | {
        "mistake_truth": names[true],
        "mistake_prediction": names[said],
        "mistake_rows": amount(wrong.max()),
        "recall": percent(counts[true, true] / counts[true].sum()),
    }


def of_importance(lab: Lab) -> dict[str, str]:
    scene, (_, removed, shuffled) = scene_of(lab), importance.measured(lab)
    columns, lost = scene.tree.columns, shuffled.importances_mean
    facts = _of_tree(scene) | {
        "most_missed": columns[lost.argmax()].name,
        "most_missed_cost": importance.cost_text(scene, lost.max()),
    }
    for place, column in zip(_PLACES, np.lexsort((-lost, -removed)).tolist(), strict=False):
        facts[f"{place}_feature"] = columns[column].name
        facts[f"{place}_importance"] = percent(removed[column], 1)
    return facts
