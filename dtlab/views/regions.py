"""The axes of the rows picture, and the exact stretch of an axis that each node covers."""

from typing import Literal, NotRequired, TypedDict

import numpy as np

from dtcore.inputs.features import MISSING, Column, Kind
from dtcore.kernels.arrays import Floats, Ints
from dtcore.tree.splits import SHARED, UNKNOWN
from dtlab.lab.scene import Scene

FEW_VALUES = 12
MARGIN = 0.04

# [lo, hi] pairs along an axis, and whether the lane for missing values is included.
Stretch = tuple[list[list[float]], bool]


class Axis(TypedDict):
    name: str
    title: str
    kind: Literal["number", "date", "category"]
    missingLabel: str  # "" if no value is missing
    range: list[float]
    spread: float  # how widely to scatter rows that share a value
    categories: NotRequired[list[str]]
    whole: NotRequired[bool]  # it holds whole numbers only


def axis(column: Column, values: Floats) -> Axis:
    """A category takes the unit stretch around its code."""
    known = values[values != MISSING]
    spec: Axis = {
        "name": column.name,
        "title": column.name,
        "kind": column.kind.value,
        "missingLabel": "missing" if len(known) < len(values) else "",
        "range": [0, 1],
        "spread": 0,
    }
    if column.kind is Kind.CATEGORY:
        count = len(column.categories)
        names = list(map(str, column.categories))
        return {
            **spec,
            "range": [-0.5, max(count, 1) - 0.5],
            "categories": names,
            "spread": 0.75,
        }
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    distinct = np.unique(known[:: 1 + len(known) // 5000])
    # Points on a few shared values would hide each other. Spread so, none reaches a threshold.
    crowded = 1 < len(distinct) <= FEW_VALUES < len(known) / 4
    spread = float(np.diff(np.unique(known)).min()) / 2 if crowded else 0.0
    margin = max((high - low) * MARGIN, spread) or max(abs(low) * MARGIN, 0.5)
    whole = bool((distinct % 1 == 0).all())
    return {**spec, "range": [low - margin, high + margin], "spread": spread, "whole": whole}


def stretches(scene: Scene, nodes: Ints, axes: list[Axis]) -> dict[int, Stretch]:
    """For each node but the root: what it covers of the column that its parent asked about."""
    tree, splits = scene.tree, scene.tree.splits
    found: dict[int, Stretch] = {}
    narrowed: dict[int, dict[int, Stretch]] = {int(nodes[0]): {}}
    for node in nodes[tree.is_split[nodes]].tolist():
        column, missing_branch = int(splits.column[node]), int(splits.missing_branch[node])
        above = narrowed.pop(node)
        spans, with_missing = above.get(column, ([axes[column]["range"]], True))
        for branch, child in enumerate(tree.children(node)):
            own = _own_spans(scene, node, branch)
            both = [
                [max(a, c), min(b, d)] for a, b in spans for c, d in own if max(a, c) < min(b, d)
            ]
            found[child] = both, with_missing and missing_branch == branch
            if tree.is_split[child]:
                narrowed[child] = {**above, column: found[child]}
    return found


def _own_spans(scene: Scene, node: int, branch: int) -> list[list[float]]:
    splits = scene.tree.splits
    start, threshold = int(splits.route_start[node]), float(splits.threshold[node])
    if start < 0:
        return [[threshold, np.inf] if branch else [-np.inf, threshold]]
    count = len(scene.tree.columns[splits.column[node]].categories)
    routes = splits.routes[start : start + count]
    takes = routes == branch
    if splits.missing_branch[node] == branch != SHARED:
        takes |= routes == UNKNOWN
    edges = np.diff(takes, prepend=False, append=False).nonzero()[0] - 0.5
    spans: list[list[float]] = edges.reshape(-1, 2).tolist()
    return spans
