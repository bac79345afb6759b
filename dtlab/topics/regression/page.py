"""What Regression shows for a link."""

import numpy as np

from dtcore.tree.questions import value_text
from dtlab.lab.lab import Lab
from dtlab.topics import guessing
from dtlab.topics.regression import beyond, first_split, working
from dtlab.topics.regression.staircase import MOST_SPLITS, staircase_board, staircase_of
from dtlab.topics.topic import Picture, Read, Topic, UnsuitableError
from dtlab.views import labels
from dtlab.views.cards import asked
from dtlab.views.numbers import amount, fixed, squared_error_text

MEANINGS = {
    "target": "The name of the column that the tree predicts.",
    "rows": "How many training rows there are.",
    "leaves": "How many leaves the tree has at this step.",
    "training_error": "Its mean squared error on the training rows.",
    "validation_error": "Its mean squared error on the validation rows.",
    "best_leaves": "The leaves at the step with the lowest validation error.",
    "best_error": "That error.",
    "question": "The question that this step adds.",
    "gain": "The variance that it removes from its node.",
    **{
        side + name: meaning.format(where)
        for side, where in (
            ("", "the node being split (at step 0, the root)"),
            ("left_", "its left branch"),
            ("right_", "its right branch"),
        )
        for name, meaning in (
            ("mean", "The mean target in {}."),
            ("variance", "The variance in {}."),
        )
    },
    "node_rows": "How many rows that node holds.",
    "left_rows": "How many go left.",
    "right_rows": "How many go right.",
    "column": "In `beyond`: the column that the tree is grown on.",
    "last_value": "Its largest value in the training rows.",
    "far_value": "The value, past that, which the learner is asked about.",
    "prediction": "What the tree predicts there.",
}


def pictures(lab: Lab, read: Read) -> list[Picture]:
    first, far = first_split.GUESS.on(guessing.setup(lab)), beyond.GUESS.on(lab.dataset.key)
    first_made, far_made = first.made(read), far.made(read)
    return [
        Picture(
            "growth",
            ("staircase", "tree", "residuals", "errors", "arithmetic"),
            lambda: staircase_board(_suitable(lab), first_made),
            lambda step: _of_step(_suitable(lab), step),
            (first,),
        ),
        Picture(
            "beyond",
            ("beyond",),
            lambda: beyond.beyond_board(_suitable(lab), far_made),
            lambda _step: _of_beyond(beyond.beyond_of(_suitable(lab))),
            (far,),
        ),
    ]


def _suitable(lab: Lab) -> Lab:
    if lab.dataset.task != "regression":
        raise UnsuitableError(
            "This page predicts a number, and this table's target is a class. "
            "The tables sine, hitters, diabetes and auto_mpg have numbers to predict.",
            offer="sine",
        )
    return lab


def _of_step(lab: Lab, step: int) -> dict[str, str]:
    steps = staircase_of(lab)
    scene, tree, step = steps.scene, steps.scene.tree, min(step, len(steps.made) - 1)
    facts = {
        "target": scene.target,
        "rows": amount(len(scene.train)),
        "leaves": amount(steps.leaves[step]),
    }
    for part, curve in zip(("training", "validation"), steps.curves, strict=False):
        facts[f"{part}_error"] = squared_error_text(curve[step])
    if len(steps.curves) > 1:
        best = int(steps.curves[1].argmin())
        facts["best_leaves"] = amount(steps.leaves[best])
        facts["best_error"] = squared_error_text(steps.curves[1][best])
    if step > MOST_SPLITS:
        return facts
    node = int(steps.order[step - 1]) if step else 0
    decimals, nodes = working.decimals_at(scene, node), {"": node}
    if step:
        facts["question"] = "".join(labels.words(*asked(scene, np.array([node]))[node]).test)
        facts["gain"] = fixed(tree.decrease[node] / tree.weight[node], decimals)
        if len(children := tree.children(node)) == 2:
            nodes |= dict(zip(("left_", "right_"), children, strict=True))
    for side, its in nodes.items():
        facts[f"{side or 'node_'}rows"] = amount(tree.n_rows[its])
        facts[f"{side}mean"] = labels.answers(scene, np.array([its]))[0]
        facts[f"{side}variance"] = fixed(tree.impurity[its], decimals if tree.impurity[its] else 0)
    return facts


def _of_beyond(found: beyond.Beyond) -> dict[str, str]:
    return {
        "target": found.scene.target,
        "column": found.column.name,
        "last_value": value_text(found.column, float(found.x.max())),
        "far_value": value_text(found.column, found.far),
        "prediction": labels.answers(found.scene, found.leaves_at(np.array([found.far])))[0],
    }


TOPIC = Topic(lambda _read: {"dataset": "sine"}, pictures, MEANINGS)
