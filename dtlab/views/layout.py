"""Where the cards go: the whole tree, and small chapters of it for following one node."""

import heapq
import math
from typing import TypedDict

from dtlab.views.cards import Card
from dtlab.views.tidy import squeezed, tidy_tree

CARD_HEIGHT = 48
DEPTH_GAP = 27  # holds the edge's label
SHALLOW_GAP = 44  # a tree of depth 2 or less has room for longer edges
CARD_GAP = 6
CHARACTER = 5.8  # the mean width of a letter on a card, in pixels
LIGHT_CHARACTER = 5.6
LEAF_WIDTH = 80
WIDEST = 176
CHAPTER_DEPTH = 3
CHAPTER_WIDTHS = (700, 340)  # for a laptop, and for a phone
SQUEEZE_TO, TIGHTEST = 600, 0.7  # a whole tree that nearly fits half a laptop is made to
MOST_IN_OVERVIEW = 700


class Layout(TypedDict):
    """The middle of each box, and the size of them all, in pixels."""

    nodes: list[int]
    x: list[int]
    y: list[int]
    width: int
    height: int


class Arranger:
    def __init__(self, cards: list[Card]) -> None:
        self.cards = {card.id: card for card in cards}
        self.children: dict[int, list[int]] = {card.id: [] for card in cards}
        for card in cards[1:]:
            self.children[card.parent].append(card.id)
        longest_word = max(max(map(len, card.question.split(" "))) for card in cards)
        asks = max(longest_word, max(len(card.question) for card in cards) * 0.62)  # two lines
        self.question_width = _clamp(asks * CHARACTER + 18, 104, WIDEST)
        self.widths = {card.id: self._width(card) for card in cards}

    def width(self, node: int) -> int:
        return self.widths[node]

    def _width(self, card: Card) -> int:
        edge = len(card.edge) * LIGHT_CHARACTER
        if card.question:
            return _clamp(edge, self.question_width, WIDEST)
        return _clamp(max(edge, len(card.answer) * CHARACTER + 38), LEAF_WIDTH, WIDEST)

    def whole(self, own_columns: bool = False) -> Layout:
        """Every node; or, of a huge tree, the branches that hold most rows."""
        root = next(iter(self.cards))
        nodes, waiting = [root], [(0.0, root)]
        while waiting and len(nodes) < MOST_IN_OVERVIEW:
            for child in self.children[heapq.heappop(waiting)[1]]:
                nodes.append(child)
                heapq.heappush(waiting, (-self.cards[child].width, child))
        return self._place(sorted(nodes), own_columns, squeeze=not own_columns)

    def chapters(self, width: int) -> list[Layout]:
        """As much under the root as fits a width, then under each node where that ends, and so on.

        A chapter holds at least a node and its children.
        """
        chapters, tops = [], [next(iter(self.cards))]
        for top in tops:
            nodes, edge = [top], [top]
            for depth in range(CHAPTER_DEPTH):
                wider = [child for node in edge for child in self.children[node] or [node]]
                below = [child for node in edge for child in self.children[node]]
                if depth and not below:
                    break
                deeper = self._place(nodes + below)
                if depth and deeper["width"] > width:
                    break
                chapter, nodes, edge = deeper, nodes + below, wider
            chapters.append(chapter)
            tops += [node for node in edge if self.children[node]]
        return chapters

    def _place(self, nodes: list[int], own_columns: bool = False, squeeze: bool = False) -> Layout:
        parents = {node: self.cards[node].parent for node in nodes}
        x, width = tidy_tree(parents, self.widths, CARD_GAP, own_columns)
        depth: dict[int, int] = {}
        for node, parent in parents.items():
            depth[node] = depth.get(parent, -1) + 1
        deepest = max(depth.values())
        if squeeze and TIGHTEST <= SQUEEZE_TO / width < 1:
            rows = [[node for node in nodes if depth[node] == at] for at in range(deepest + 1)]
            x, width = squeezed(x, rows, self.widths, CARD_GAP, SQUEEZE_TO / width)
        pitch = CARD_HEIGHT + (SHALLOW_GAP if deepest <= 2 else DEPTH_GAP)
        return {
            "nodes": nodes,
            "x": [round(x[node]) for node in nodes],
            "y": [CARD_HEIGHT // 2 + pitch * depth[node] for node in nodes],
            "width": round(width),
            "height": CARD_HEIGHT + pitch * deepest,
        }


def _clamp(pixels: float, least: int, most: int) -> int:
    return min(max(math.ceil(pixels / 8) * 8, least), most)
