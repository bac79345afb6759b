"""The tree as a file: DOT, SVG, PNG or PDF."""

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
_FONT = {"fontname": "Helvetica,Arial,sans-serif", "fontsize": "12"}
_LONGEST_SIDE = {"png": "60,60", "pdf": "190,190"}  # inches; past these, viewers give up
_BAR_WIDTH = 110
_KEYS_A_LINE = 6


def draw(scene: Scene, file_format: str) -> bytes:
    graph = _graph(scene)
    if file_format == "dot":
        return str(graph.source).encode()
    if file_format in _LONGEST_SIDE:
        graph.graph_attr["size"] = _LONGEST_SIDE[file_format]
    if file_format == "png":
        graph.graph_attr["dpi"] = "144"
    return render(graph.source, file_format)


def _graph(scene: Scene) -> graphviz.Digraph:
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "nodesep": "0.2", "ranksep": "0.3", "pad": "0.1"},
        node_attr={"shape": "box", "style": "rounded", "margin": "0.08,0.04", **_FONT},
        edge_attr={"arrowhead": "none", "color": "#9a9db0", **_FONT},
    )
    graph.graph_attr.update(_FONT, label=_heading(scene), labelloc="t")
    inks, every = palette.inks(scene.class_names), cards(scene)
    depth = scene.tree.depth
    too_deep = depth[every[MOST_NODES].id] if len(every) > MOST_NODES else depth[every[-1].id] + 1
    for card in every:
        if depth[card.id] == too_deep:
            break
        look = {"color": "#9a9db0"}
        note = card.why
        if not card.question:
            look = {"color": inks[card.ink]["colour"], "penwidth": "2"}
        elif depth[card.id] == too_deep - 1:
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
