"""A small table shown whole, its rows sorted into branches as on a blackboard."""

import numpy as np

from dtcore.inputs.features import MISSING
from dtcore.kernels.arrays import Ints
from dtcore.record.replay import CandidateTable
from dtcore.search.choose import write_splits
from dtcore.tree.questions import number_text, value_text
from dtcore.tree.routing import every_visit
from dtcore.tree.splits import UNKNOWN, Splits
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel
from dtlab.player.packing import pack
from dtlab.player.specs import BlackboardSpec
from dtlab.views.labels import answers
from dtlab.views.markup import class_name, el

MOST_ROWS = 30
MOST_COLUMNS = 16


def suits_blackboard(scene: Scene) -> bool:
    return len(scene.train) <= MOST_ROWS and len(scene.values) <= MOST_COLUMNS


def blackboard_panel(scene: Scene, found: CandidateTable) -> Panel:
    tree, values, y = scene.tree, scene.values[:, scene.train], scene.y[scene.train].tolist()
    cells = [
        ["–" if value == MISSING else value_text(column, value) for value in its_values]
        for column, its_values in zip(tree.columns, values.tolist(), strict=True)
    ]
    names = scene.class_names
    visits = every_visit(tree, values)
    leaves = np.array(sorted(tree.leaves.tolist(), key=tree.path))  # left to right
    spec: BlackboardSpec = {
        "kind": "blackboard",
        "headings": [*(column.name for column in tree.columns), scene.target],
        "cells": [*cells, [class_name(k, names[k]) if names else number_text(k) for k in y]],
        "sorted": values.argsort(axis=1, kind="stable").tolist(),
        "rowsAt": {node: visits.rows[visits.nodes == node] for node in tree.nodes.tolist()},
        "leaves": [
            {"node": leaf, "label": el(".whole", "says ", answer)}
            for leaf, answer in zip(leaves.tolist(), answers(scene, leaves), strict=True)
        ],
        "branchOf": pack(_branch_of_each_row(scene, found)),
        "sharedLabel": "missing: shared between the branches",
    }
    width = float(np.clip(0.8 * len(cells), 4.2, 9))  # beside a tree of width 6
    return Panel("rows", "Rows in this node", spec, width)


def _branch_of_each_row(scene: Scene, found: CandidateTable) -> Ints:
    """Candidates × rows. A row that is shared between the branches has a negative number."""
    features, splits = scene.fitted.problem.features, Splits.blank(len(found))
    for number, batch in enumerate(found.batches):
        mine = (found.origin[:, 0] == number).nonzero()[0]
        write_splits(splits, mine, features, batch, *found.origin[mine, 1:].T)
    at = np.arange(len(found)).repeat(len(scene.train))
    branch = splits.answer(at, scene.values[:, scene.train][splits.column].ravel())
    return np.where(branch == UNKNOWN, splits.missing_branch[at], branch)
