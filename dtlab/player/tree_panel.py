"""The tree as a panel."""

from dataclasses import fields
from typing import Any

from dtlab.lab.scene import Scene
from dtlab.player.board import Panel
from dtlab.views import layout, palette
from dtlab.views.cards import Card, cards
from dtlab.views.markup import Markup

_FIELDS = [field.name for field in fields(Card)]


def tree_panel(
    scene: Scene,
    name: str = "tree",
    title: Markup = "Tree",
    width: float = 1,
    caption: Markup = "",
    **spec: Any,
) -> Panel:
    """Besides a frame's state, `spec` takes:

    order: the nodes in the order that `upto` counts them; by default, by number
    cut_order, cut_label: the nodes that `cuts` counts, and what such a leaf then says
    hide_cut: what lies under a cut is not drawn, where it would otherwise fade
    marked: nodes to flag
    overview: open on the whole tree, as dots if need be, and not on its top few levels
    action: clicking a node sends {"action": action, "value": node}
    """
    drawn = cards_spec(cards(scene), palette.inks(scene.class_names))
    return Panel(name, "tree", title, drawn | spec, width, caption)


def cards_spec(every: list[Card], inks: list[dict[str, str]]) -> dict[str, Any]:
    arranger = layout.Arranger(every)
    return {
        "nodes": {
            **{name: [getattr(card, name) for card in every] for name in _FIELDS},
            "span": list(arranger.widths.values()),
        },
        "inks": inks,
        "whole": arranger.whole(),
        "chapters": arranger.chapters(),
        "size": {
            "leaf": layout.LEAF_WIDTH,
            "question": arranger.question_width,
            "height": layout.CARD_HEIGHT,
        },
    }
