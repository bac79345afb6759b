"""The rows as points among the tree's regions."""

from collections.abc import Mapping, Sequence
from typing import Unpack

import numpy as np

from dtcore.inputs.features import Column
from dtcore.kernels.arrays import Ints
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel
from dtlab.player.packing import pack
from dtlab.player.specs import RowsOptions, RowsSpec
from dtlab.views import labels, palette, regions
from dtlab.views.cards import asked, drawn_nodes, node_inks
from dtlab.views.markup import Markup, class_name, el, slot
from dtlab.views.numbers import count_of, fixed

MOST_POINTS = 1500
MOST_WAYS = 200  # the note names only the first few, near the root
TOP_DEPTHS = 4
TARGET = -1  # as an axis: the number being predicted


class RowsLook(RowsOptions, total=False):
    pair: Sequence[int | None]  # the two columns to open on; TARGET draws the leaves as steps
    ranges: Mapping[int, Sequence[float]]  # a column's low and high, to see beyond the data
    inks: list[palette.Ink]


def rows_panel(
    scene: Scene,
    rows: Ints | None = None,
    name: str = "rows",
    title: Markup = "Training rows",
    width: float = 1,
    caption: Markup = "",
    rings: dict[str, Ints] | None = None,
    **options: Unpack[RowsLook],
) -> Panel:
    """`rows` are the training rows by default. `rings` maps "good", "bad" or "accent" to rows."""
    return Panel(name, title, rows_spec(scene, rows, rings, **options), width, caption)


def rows_spec(
    scene: Scene,
    rows: Ints | None = None,
    rings: dict[str, Ints] | None = None,
    *,
    pair: Sequence[int | None] | None = None,
    ranges: Mapping[int, Sequence[float]] | None = None,
    inks: list[palette.Ink] | None = None,
    **options: Unpack[RowsOptions],
) -> RowsSpec:
    rows = scene.train if rows is None else rows
    shown = sample(rows, min(MOST_POINTS, scene.most_values // len(scene.values)))
    tree, nodes = scene.tree, drawn_nodes(scene.tree, scene.most_nodes)
    axes = list(map(regions.axis, tree.columns, scene.values))
    for column, limits in (ranges or {}).items():
        axes[column]["range"] = list(limits)
    covered = regions.stretches(scene, nodes, axes)
    arrived = scene.arrivals(shown)
    ends = arrived.nodes
    while (too_deep := ends > nodes[-1]).any():
        ends = np.where(too_deep, tree.parent[ends], ends)

    values, y = scene.values.take(shown, axis=1), scene.y.take(shown)
    if not scene.class_names:
        axes.append(regions.axis(Column(scene.target), scene.y))
        values = np.vstack([values, y])
        y = palette.ramp_position(y, scene.y.min(), scene.y.max())
    return {
        **options,
        "kind": "rows",
        "axes": axes,
        "columns": len(tree.columns),
        "pair": pair or usual_pair(scene, axes),
        "inks": inks or palette.inks(scene.class_names),
        "legend": legend(scene),
        "values": pack(values),
        "ink": pack(y),
        "visits": {"row": pack(arrived.rows), "node": pack(ends)},
        "rings": {look: np.isin(shown, its).nonzero()[0] for look, its in (rings or {}).items()},
        "nodes": {
            "id": nodes,
            "parent": tree.parent[nodes],
            "column": np.where(tree.is_split[nodes], tree.splits.column[nodes], -1),
            "ink": node_inks(scene, nodes),
            "weight": tree.weight[nodes],
            "mean": tree.value[nodes, 0] if not scene.class_names else np.empty(0),
            "way": _ways(scene, nodes),
            "stretch": [covered.get(node) for node in nodes.tolist()],
        },
        "sampled": "" if len(shown) == len(rows) else _sample_note(len(shown), len(rows)),
        "noneSampled": "None of this node's rows is in the plotted sample.",
        "leftOut": [
            "Faded rows take other branches. The regions follow the branches ",
            slot("branches"),
            ".",
        ],
    }


def _ways(scene: Scene, nodes: Ints) -> list[str]:
    """The branch that leads to each node, in words, for when its column is off the axes."""
    ways: dict[int, str] = {}
    for node, (question, threshold) in asked(
        scene, nodes[: MOST_WAYS * (len(scene.values) > 1)]
    ).items():
        name = question.column.name + (":" if question.groups or question.asks_missing else "")
        branches = zip(
            scene.tree.children(node), labels.words(question, threshold).branches, strict=True
        )
        ways.update((child, f"{name} {''.join(parts)}") for child, parts in branches)
    return [ways.get(node, "") for node in nodes.tolist()]


def sample(rows: Ints, most: int) -> Ints:
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def usual_pair(scene: Scene, axes: list[regions.Axis]) -> list[int | None]:
    """The two columns that do most near the root, in the table's order if it has only two."""
    tree = scene.fitted.grown
    if len(tree.columns) <= 2:
        only = TARGET if not scene.class_names else None
        return [0, 1 if len(tree.columns) == 2 else only]
    asks = (tree.splits.n_branches > 0) & (tree.depth < TOP_DEPTHS)
    work = np.bincount(tree.splits.column[asks], (tree.weight * tree.gain)[asks], len(tree.columns))
    few_values = np.array([bool(axis["spread"]) for axis in axes[: len(work)]])  # a dull picture
    return [int(column) for column in np.argsort(-work / (1 + few_values), kind="stable")[:2]]


def legend(scene: Scene) -> Markup:
    if scene.class_names:
        return [class_name(*named) for named in enumerate(scene.class_names)]
    decimals = labels.mean_decimals(scene)
    low, high = (fixed(float(end), decimals) for end in (scene.y.min(), scene.y.max()))
    ramp = el(".ramp", style={"background": f"linear-gradient(90deg,{','.join(palette.ramp())})"})
    return el(".class-name", f"{scene.target} {low}", ramp, high)


def _sample_note(shown: int, total: int) -> str:
    return f"A random {shown:,} of {count_of(total, 'row')}."
