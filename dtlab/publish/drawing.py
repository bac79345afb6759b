"""The tree as a file: DOT, SVG, PNG or PDF."""

import heapq
import re
import textwrap

import graphviz

from dtlab import escape
from dtlab.lab.scene import Scene
from dtlab.views import palette
from dtlab.views.cards import Card, cards
from dtlab.views.graphviz import render
from dtlab.views.numbers import count_of

FORMATS = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "pdf": "application/pdf",
    "dot": "text/plain",
}
MOST_NODES = 1000  # Graphviz takes seconds past this, and no page could show more
MOST_LEAVES_IN_PNG = 40  # side by side; pixels cannot be zoomed into, so more could not be read
_FONT = {"fontname": "Helvetica,Arial,sans-serif", "fontsize": "12"}
_LONGEST_SIDE = {"png": "80,80", "pdf": "190,190"}  # inches; past these, viewers give up
_BAR_WIDTH = 110
_KEYS_A_LINE = 6


def draw(scene: Scene, file_format: str) -> bytes:
    every = cards(scene)
    drawn = _largest_branches(every) if file_format == "png" else _whole_depths(scene, every)
    graph = _graph(scene, drawn)
    if file_format == "dot":
        return str(graph.source).encode()
    if file_format in _LONGEST_SIDE:
        graph.graph_attr["size"] = _LONGEST_SIDE[file_format]
    if file_format == "png":
        graph.graph_attr["dpi"] = "144"
    return render(graph.source, file_format)


def _whole_depths(scene: Scene, every: list[Card]) -> list[Card]:
    if len(every) <= MOST_NODES:
        return every
    depth = scene.tree.depth
    return [card for card in every if depth[card.id] < depth[every[MOST_NODES].id]]


def _largest_branches(every: list[Card]) -> list[Card]:
    """Open the nodes with most rows first, for as long as there is room across."""
    children: dict[int, list[Card]] = {}
    for card in every:
        children.setdefault(card.parent, []).append(card)
    opened, across, waiting = {-1}, 1, [(0.0, every[0].id)]
    while waiting:
        _, node = heapq.heappop(waiting)
        below = children.get(node, [])
        if below and across + len(below) - 1 <= MOST_LEAVES_IN_PNG:
            opened.add(node)
            across += len(below) - 1
            for child in below:
                heapq.heappush(waiting, (-child.width, child.id))
    return [card for card in every if card.parent in opened]


def _graph(scene: Scene, drawn: list[Card]) -> graphviz.Digraph:
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "nodesep": "0.2", "ranksep": "0.3", "pad": "0.1"},
        node_attr={"shape": "box", "style": "rounded", "margin": "0.08,0.04", **_FONT},
        edge_attr={"arrowhead": "none", "color": "#9a9db0", **_FONT},
    )
    graph.graph_attr.update(_FONT, label=_heading(scene), labelloc="t")
    inks, opened = palette.inks(scene.class_names), {card.parent for card in drawn}
    for card in drawn:
        look = {"color": "#9a9db0"}
        note = card.why
        if not card.question:
            look = {"color": inks[card.ink]["colour"], "penwidth": "2"}
        elif card.id not in opened:
            note = f"{count_of(card.below, 'leaf', 'leaves')} below, not drawn"
        graph.node(str(card.id), _label(card, note), **look)
        if card.parent >= 0:
            edge, width = escape.dot(f" {card.edge} "), f"{1 + 6 * card.width:.1f}"
            graph.edge(str(card.parent), str(card.id), edge, penwidth=width)
    return graph


def _heading(scene: Scene) -> str:
    """What the tree predicts, and the colour of each class."""
    keys = [
        f'<td width="12" bgcolor="{palette.class_colour(position)}"></td>'
        f'<td align="left">{_text(name)}</td>'
        for position, name in enumerate(scene.class_names)
    ]
    across = min(len(keys), _KEYS_A_LINE)
    title = _text(f"Predicting {scene.target}")
    lines = [f'<td colspan="{2 * across or 1}"><b>{title}</b></td>']
    lines += ["".join(keys[at : at + across]) for at in range(0, len(keys), _KEYS_A_LINE)]
    rows = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<<table border="0" cellspacing="3" cellpadding="0">{rows}</table>>'


def _text(text: str) -> str:
    # Graphviz reads \N and the like in HTML labels too.
    parts = (escape.html(part).replace("\\", "\\\\") for part in textwrap.wrap(text, 34))
    return "<br/>".join(parts) or " "


def _label(card: Card, note: str) -> str:
    def line(text: str, size: int, tag: str = "") -> str:
        words = f"<{tag}>{_text(text)}</{tag}>" if tag else _text(text)
        return f'<tr><td><font point-size="{size}">{words}</font></td></tr>'

    lines = [line(card.question or card.answer, 12, "b")]
    if card.bar:
        cells = "".join(
            f'<td width="{max(1, round(share * _BAR_WIDTH))}" height="7" '
            f'bgcolor="{palette.class_colour(position)}"></td>'
            for position, share in enumerate(card.bar)
            if share
        )
        bar = f'<table border="0" cellspacing="0" cellpadding="0"><tr>{cells}</tr></table>'
        lines.append(f"<tr><td>{bar}</td></tr>")
    detail = re.sub(r"([:,] [\d.,]+) ", "\\1\u00a0", card.detail)  # a count stays with its class
    lines += [line(detail, 10), *([line(note, 10, "i")] if note else [])]
    return f'<<table border="0" cellspacing="0" cellpadding="1">{"".join(lines)}</table>>'
