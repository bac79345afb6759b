"""Rows that fall through a finished tree, and pile up under its leaves as right or wrong."""

import numpy as np

from dtcore.kernels.arrays import Flags, Ints
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel
from dtlab.player.rows_panel import sample
from dtlab.player.specs import FallingRows, TreeOptions
from dtlab.player.tree_panel import tree_panel
from dtlab.views import palette
from dtlab.views.markup import Markup
from dtlab.views.numbers import amount, count_of, percent, squared_error_text

MOST_ROWS = 250


def falling_panel(
    scene: Scene,
    rows: Ints,
    noun: str = "validation row",
    name: str = "falling",
    title: Markup = "",
    width: float = 1,
) -> Panel:
    """A tree panel through which `rows` fall. `noun` is what one of them is called."""
    options: TreeOptions = {"falling": falling_rows(scene, rows, noun)} if len(rows) else {}
    title = title or f"{noun.capitalize()}s fall through the tree"
    return tree_panel(scene, name, title, width, **options)


def falling_rows(scene: Scene, rows: Ints, noun: str) -> FallingRows:
    # Tables are often sorted by class, which would make the running count mislead.
    shown = np.random.default_rng(0).permutation(sample(rows, MOST_ROWS))
    y = scene.y[shown]
    if scene.class_names:
        ink, names = y, ("Right", "Wrong")
        right: Flags = scene.predict(shown) == scene.truth(shown)
        n_right = int((scene.predict(rows) == scene.truth(rows)).sum())
        result = f"{n_right:,} of {count_of(len(rows), noun)} right: "
        result += f"{percent(n_right / len(rows))} accuracy."
    else:
        near = _near(scene)
        ink = palette.ramp_position(y, scene.y.min(), scene.y.max())
        names = (f"Off by {amount(near)} or less", "Off by more")
        right = np.abs(scene.predict(shown) - y) <= near * (1 + 1e-9)
        result = f"The mean squared error on {count_of(len(rows), noun)} is "
        result += f"{squared_error_text(scene.error(rows))}."
    leaves, any_shared = _leaves(scene, shown)
    if len(shown) < len(rows):
        result += f" The piles hold a random {len(shown)} of them."
    if any_shared:
        result += " A row shared between branches is drawn in just one."
    return {
        "paths": [_path(scene, leaf) for leaf in leaves],
        "ink": ink,
        "right": right,
        "rightSoFar": np.append(0, right.cumsum()),
        "piles": names,
        "result": result,
        "replay": "Replay",
    }


def _near(scene: Scene) -> float:
    """A round number close to half the target's standard deviation."""
    return float(f"{np.std(scene.y[scene.train]) / 2:.1g}")


def _leaves(scene: Scene, rows: Ints) -> tuple[list[int], bool]:
    """Each row's leaf, and whether any row reaches several.

    Of several, take the heaviest of those that give the tree's own answer for the row.
    """
    visits = scene.arrivals(rows)
    agrees = scene.tree.prediction[visits.nodes] == scene.predict(rows)[visits.rows]
    shares = np.ones(len(agrees)) if visits.fractions is None else visits.fractions
    order = np.lexsort((-shares, ~agrees, visits.rows))
    firsts = np.unique(visits.rows[order], return_index=True)[1]
    return visits.nodes[order[firsts]].tolist(), len(order) > len(rows)


def _path(scene: Scene, leaf: int) -> list[int]:
    path = [leaf]
    while (parent := int(scene.tree.parent[path[-1]])) >= 0:
        path.append(parent)
    return path[::-1]
