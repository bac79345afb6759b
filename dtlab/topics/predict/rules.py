"""Each leaf as a rule, with how many rows it covers and how well it does on them."""

from typing import NamedTuple

import numpy as np

from dtcore.explain.rules import rule_at
from dtcore.kernels.arrays import Floats, Ints
from dtcore.metrics import losses
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Row, board, text_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.predict import parts
from dtlab.views import palette
from dtlab.views.markup import Markup, bold, el, gauge
from dtlab.views.numbers import amount, count_of, percent, squared_error_text

MOST_RULES = 150


class LeafLosses(NamedTuple):
    """For each node: the rows that end there, and their summed loss under its answer."""

    rows: Floats
    loss: Floats


def tally(scene: Scene, rows: Ints) -> LeafLosses:
    arrived, tree = scene.arrivals(rows), scene.tree
    truth, said = scene.truth(rows)[arrived.rows], tree.prediction[arrived.nodes]
    lost = arrived.parts() * losses(truth, said, regression=not scene.class_names)
    counted = LeafLosses(np.zeros(len(tree.stop)), np.zeros(len(tree.stop)))
    np.add.at(counted.rows, arrived.nodes, arrived.parts())
    np.add.at(counted.loss, arrived.nodes, lost)
    return counted


@cached
def rules_board(lab: Lab) -> bytes:
    scene = scene_of(lab)
    tree, measure = scene.tree, "Accuracy" if scene.class_names else "Mean squared error"
    tallies = {f"{measure}: training": tally(scene, scene.train)}
    if len(lab.split.validation):
        tallies[f"{measure}: {scene.held_out_name}"] = tally(scene, lab.split.validation)
    leaves = tree.leaves[np.argsort(-tree.n_rows[tree.leaves], kind="stable")]
    lines = []
    for leaf in leaves[:MOST_RULES].tolist():
        rule, share = rule_at(tree, leaf), tree.n_rows[leaf] / tree.n_rows[0]
        covers = el(".coverage", gauge(share, palette.TRAIN), percent(share))
        scores = (_score(scene, each, leaf) for each in tallies.values())
        answer = parts.answer(scene, rule.prediction)
        premise = parts.as_drawn(rule.premise, (each.column for each in rule.conditions))
        lines.append(parts.line(premise or "always", answer, covers, *scores, data_node=leaf))
    listing = parts.table(["If", "Then", "Coverage", *tallies], lines, ".rules")
    title = f"The {MOST_RULES} widest rules" if len(leaves) > MOST_RULES else ""
    rows = [Row(182, [text_panel("rules", title, listing)]), Row(318, [tree_panel(scene)])]
    return board(rows, _sentence(scene, leaves), subject="rules")


def _score(scene: Scene, counted: LeafLosses, leaf: int) -> Markup:
    rows, loss = float(counted.rows[leaf]), float(counted.loss[leaf])
    if not rows:
        return el(".note", "no rows")
    if scene.class_names:
        right = max(0.0, rows - loss)
        return [percent(right / rows), el(".note", f" ({amount(right)} of {amount(rows)})")]
    return [squared_error_text(loss / rows), el(".note", f" ({count_of(rows, 'row')})")]


def _sentence(scene: Scene, leaves: Ints) -> Markup:
    if len(leaves) == 1:
        return "This tree is a single leaf, so it is one rule, which covers every row."
    widest, narrowest = scene.tree.n_rows[leaves[[0, -1]]].tolist()
    spread = f"The widest covers {count_of(widest, 'training row')}, and the narrowest "
    spread += amount(narrowest)
    if widest == narrowest:
        spread = f"Each covers {count_of(widest, 'training row')}"
    return [
        "Each leaf is a rule, so this tree is ",
        bold(count_of(len(leaves), "rule")),
        f". {spread}. Point at a rule to find its leaf.",
    ]
