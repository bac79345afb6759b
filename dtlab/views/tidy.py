"""Where the boxes of a tree go from left to right. Every tree on a screen is laid out here.

This is Reingold and Tilford's tidy drawing: each subtree is pushed against the one before it, and
a parent stands midway over its first and last child.
"""

from collections.abc import Mapping
from itertools import zip_longest

import numpy as np

Outline = list[tuple[float, float]]  # how far a subtree reaches left and right, at each depth


def tidy_tree(
    parents: Mapping[int, int], widths: Mapping[int, float], gap: float, own_columns: bool = False
) -> tuple[dict[int, float], float]:
    """The middle of each box, and the width of them all.

    `parents` lists the root first, and each node after its parent and its siblings to the left.
    With `own_columns`, nothing stands anywhere under a leaf.
    """
    root, *rest = parents
    children: dict[int, list[int]] = {node: [] for node in parents}
    depth = {root: 0}
    for node in rest:
        children[parents[node]].append(node)
        depth[node] = depth[parents[node]] + 1
    deepest = max(depth.values())

    outlines: dict[int, Outline] = {}
    x: dict[int, float] = {}  # at first, from the parent's middle
    for node in reversed(children):
        box = [(-widths[node] / 2, widths[node] / 2)]
        if not children[node]:
            outlines[node] = box * (deepest - depth[node] + 1 if own_columns else 1)
            continue
        offsets, below = _side_by_side([outlines.pop(child) for child in children[node]], gap)
        x.update(zip(children[node], offsets, strict=True))
        outlines[node] = box + below

    x[root] = -min(left for left, _ in outlines[root])
    for node in rest:
        x[node] += x[parents[node]]
    return x, x[root] + max(right for _, right in outlines[root])


def _side_by_side(subtrees: list[Outline], gap: float) -> tuple[list[float], Outline]:
    """Each subtree's offset from their middle, and their joint outline."""
    joint, offsets = subtrees[0], [0.0]
    for outline in subtrees[1:]:
        offset = gap + max(a[1] - b[0] for a, b in zip(joint, outline, strict=False))
        moved = [(left + offset, right + offset) for left, right in outline]
        joint = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(joint, moved)]
        offsets.append(offset)
    middle = offsets[-1] / 2
    return [at - middle for at in offsets], [(a - middle, b - middle) for a, b in joint]


def squeezed(
    x: Mapping[int, float],
    rows: list[list[int]],
    widths: Mapping[int, float],
    gap: float,
    share: float,
) -> tuple[dict[int, float], float]:
    """A layout narrowed to a share of its width, or to its fullest row. Parents go off centre."""
    fullest = max(sum(widths[node] + gap for node in row) - gap for row in rows)
    before = max(x[node] + widths[node] / 2 for node in x)
    width = max(fullest, share * before)
    moved: dict[int, float] = {}
    for row in rows:
        sizes = np.array([widths[node] for node in row])
        packed = (sizes + gap).cumsum() - gap - sizes / 2  # with every box pushed to the left
        slack = np.array([x[node] for node in row]) * width / before - packed
        # Boxes keep apart as long as the slack never falls along the row.
        rising = np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
        places = packed + (rising / 2).clip(0, width - packed[-1] - sizes[-1] / 2)
        moved.update(zip(row, places.tolist(), strict=True))
    return moved, width
