"""The tree as a panel."""

from typing import Unpack

import numpy as np

from dtcore.kernels.arrays import Floats
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel
from dtlab.player.packing import pack
from dtlab.player.specs import TreeOptions, TreeSpec
from dtlab.views import layout, palette
from dtlab.views.cards import Card, cards, drawn_nodes
from dtlab.views.markup import Markup

MOST_TRAVELLERS = 40  # marks that leave a node when it splits


def tree_panel(
    scene: Scene,
    name: str = "tree",
    title: Markup = "Tree",
    width: float = 1,
    caption: Markup = "",
    inks: list[palette.Ink] | None = None,
    **options: Unpack[TreeOptions],
) -> Panel:
    drawn = cards_spec(cards(scene), inks or palette.inks(scene.class_names), **options)
    drawn["travellers"] = pack(travellers(scene))
    return Panel(name, title, drawn, width, caption)


def travellers(scene: Scene) -> Floats:
    """How many marks of each class come down to each node: one a row, or fewer in proportion."""
    tree, nodes = scene.tree, drawn_nodes(scene.tree, scene.most_nodes)
    rows_a_mark = np.maximum(1, tree.n_rows[tree.parent[nodes].clip(0)] / MOST_TRAVELLERS)
    rows = tree.class_rows[nodes] if scene.class_names else tree.n_rows[nodes, None]
    # A mixed node must not look pure.
    marks: Floats = np.maximum(np.rint(rows / rows_a_mark[:, None]), rows > 0)
    return marks


def cards_spec(
    every: list[Card],
    inks: list[palette.Ink],
    **options: Unpack[TreeOptions],
) -> TreeSpec:
    arranger = layout.Arranger(every)
    return {
        **options,
        "kind": "tree",
        "nodes": {
            "id": [card.id for card in every],
            "parent": [card.parent for card in every],
            "edge": [card.edge for card in every],
            "question": [card.question for card in every],
            "answer": [card.answer for card in every],
            "why": [card.why for card in every],
            "ink": [card.ink for card in every],
            "bar": [card.bar for card in every],
            "rows": [card.rows for card in every],
            "width": [card.width for card in every],
            "detail": [card.detail for card in every],
            "below": [card.below for card in every],
            "span": list(arranger.widths.values()),
        },
        "inks": inks,
        "travellers": None,
        "whole": arranger.whole(own_columns="falling" in options),
        "chapters": [arranger.chapters(width) for width in layout.CHAPTER_WIDTHS],
        "size": {
            "leaf": layout.LEAF_WIDTH,
            "question": arranger.question_width,
            "height": layout.CARD_HEIGHT,
        },
    }
