"""The tree as a panel."""

from typing import Unpack

from dtlab.lab.scene import Scene
from dtlab.player.board import Panel
from dtlab.player.specs import TreeOptions, TreeSpec
from dtlab.views import layout, palette
from dtlab.views.cards import Card, cards
from dtlab.views.markup import Markup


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
    return Panel(name, title, drawn, width, caption)


def cards_spec(
    every: list[Card], inks: list[palette.Ink], **options: Unpack[TreeOptions]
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
        "whole": arranger.whole(),
        "chapters": arranger.chapters(),
        "size": {
            "leaf": layout.LEAF_WIDTH,
            "question": arranger.question_width,
            "height": layout.CARD_HEIGHT,
        },
    }
