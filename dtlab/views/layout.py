"""Where the cards go: the whole tree, and small chapters of it for following one node."""

import heapq
from functools import lru_cache
from typing import TypedDict

from dtlab.views.cards import Card
from dtlab.views.graphviz import render

CARD_HEIGHT = 48
LEVEL_GAP = 27  # holds the edge's label
SHALLOW_GAP = 44  # up to three levels have room for longer edges
CARD_GAP = 6
CHARACTER = 5.8  # the mean width of a letter on a card, in pixels
LIGHT_CHARACTER = 5.6
LEAF_WIDTH = 80
WIDEST = 176
CHAPTER_LEVELS = 3
CHAPTER_WIDTH = 800
MOST_IN_OVERVIEW = 700
_POINTS = 72


class Places(TypedDict):
    """The middle of each box, and the size of them all, in pixels."""

    x: list[int]
    y: list[int]
    width: int
    height: int


class Layout(Places):
    nodes: list[int]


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
        return _clamp(max(edge, len(card.answer) * CHARACTER + 30), LEAF_WIDTH, WIDEST)

    def whole(self) -> Layout:
        """Every node; or, of a huge tree, the branches that hold most rows."""
        root = next(iter(self.cards))
        nodes, waiting = [root], [(0.0, root)]
        while waiting and len(nodes) < MOST_IN_OVERVIEW:
            for child in self.children[heapq.heappop(waiting)[1]]:
                nodes.append(child)
                heapq.heappush(waiting, (-self.cards[child].width, child))
        return self._place(sorted(nodes))

    def chapters(self) -> list[Layout]:
        """A few levels under the root, then a few under each node where those end, and so on."""
        chapters, tops = [], [next(iter(self.cards))]
        for top in tops:
            nodes, edge = [top], [top]
            for level in range(CHAPTER_LEVELS):
                wider = [child for node in edge for child in self.children[node] or [node]]
                if level and sum(self.width(node) + CARD_GAP for node in wider) > CHAPTER_WIDTH:
                    break
                nodes += [child for node in edge for child in self.children[node]]
                edge = wider
            chapters.append(self._place(nodes))
            tops += [node for node in edge if self.children[node]]
        return chapters

    def _place(self, nodes: list[int]) -> Layout:
        position = {node: index for index, node in enumerate(nodes)}
        shape = tuple((position.get(self.cards[n].parent, -1), self.width(n)) for n in nodes)
        return {"nodes": nodes, **_graphviz(shape)}


@lru_cache(maxsize=1024)
def _graphviz(shape: tuple[tuple[int, int], ...]) -> Places:
    """Lay out blank boxes, given each one's parent and width. Most chapters share a few shapes."""
    grandparents = (shape[parent][0] for parent, _ in shape[1:])
    shallow = all(above <= 0 for above in grandparents)
    level_gap = SHALLOW_GAP if shallow else LEVEL_GAP
    lines = [
        f"digraph{{ordering=out;splines=none;nodesep={CARD_GAP / _POINTS}",
        f'ranksep={level_gap / _POINTS};node[shape=box,fixedsize=true,label=""]',
    ]
    for index, (parent, width) in enumerate(shape):
        lines.append(f"{index}[width={width / _POINTS},height={CARD_HEIGHT / _POINTS}]")
        if parent >= 0:
            lines.append(f"{parent}->{index}")
    first, *rest = render("\n".join([*lines, "}"]), "plain").decode().splitlines()
    width, height = (round(float(inches) * _POINTS) for inches in first.split()[2:4])
    boxes = [line.split() for line in rest[: len(shape)]]
    x = [round(float(box[2]) * _POINTS) for box in boxes]
    y = [height - round(float(box[3]) * _POINTS) for box in boxes]
    return {"x": _centred(x, shape), "y": y, "width": width, "height": height}


def _centred(x: list[int], shape: tuple[tuple[int, int], ...]) -> list[int]:
    """Graphviz may leave a parent right over one child. Centre it where its level has room."""
    children: list[list[int]] = [[] for _ in shape]
    depth = [0] * len(shape)
    for index, (parent, _) in enumerate(shape[1:], 1):
        children[parent].append(index)
        depth[index] = depth[parent] + 1
    for index in reversed(range(len(shape))):
        if not children[index]:
            continue
        middle = (x[children[index][0]] + x[children[index][-1]]) // 2
        for other, nearest in ((index - 1, max), (index + 1, min)):
            if 0 <= other < len(shape) and depth[other] == depth[index]:
                apart = (shape[other][1] + shape[index][1]) // 2 + CARD_GAP
                middle = nearest(middle, x[other] + apart * (index - other))
        x[index] = middle
    return x


def _clamp(pixels: float, least: int, most: int) -> int:
    """In steps of 8 pixels, so that chapters still share their layouts."""
    return min(max(-int(-pixels // 8) * 8, least), most)
