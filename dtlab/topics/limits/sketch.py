"""The top of a tree as boxes, small enough to compare nine at a glance."""

import numpy as np

from dtlab.lab.scene import Scene
from dtlab.views import labels, palette
from dtlab.views.cards import asked, node_inks
from dtlab.views.markup import Markup, class_name, el
from dtlab.views.tidy import tidy_tree

LEVELS = 3
MOST_ACROSS = 4
# In percent of the panel's width or height.
_WIDEST, _GAP, _HEIGHT, _PITCH = 70, 1, 29, 35


def sketch(scene: Scene, reference: Scene) -> Markup:
    """A box is marked where the reference tree, reached by the same branches, asks otherwise."""
    tree, other = scene.tree, reference.tree
    top = tree.nodes[tree.depth[tree.nodes] < LEVELS]
    questions, inks = asked(scene, top), palette.inks(scene.class_names)

    boxes: dict[int, tuple[str, Markup, str]] = {}  # each one's classes, content and title
    widths: dict[int, float] = {}

    def add(node: int, twin: int | None, across: int) -> None:
        widths[node] = min(_WIDEST, 100 / across - _GAP)
        children = tree.children(node)
        twins = other.children(twin) if twin is not None else range(0)
        alike = twin is not None and len(twins) == len(children)
        if alike and children:
            alike = tree.splits.column[node] == other.splits.column[twin]
        mark = ".differs" if twin is not None and not alike else ""
        if not children:
            here = np.array([node])
            ink, answer = int(node_inks(scene, here)[0]), labels.answers(scene, here)[0]
            said = class_name(ink, answer) if scene.class_names else answer
            look = {"--ink": inks[ink]["colour"]}
            boxes[node] = mark, el("div.ends", said, style=look), answer
            return
        words = "".join(labels.words(*questions[node]).test)
        boxes[node] = mark, el("div", el("span", words)), words
        across *= len(children)
        if tree.depth[node] + 1 < LEVELS and across <= MOST_ACROSS:
            for i, child in enumerate(children):
                add(child, twins[i] if alike else None, across)

    add(0, 0, 1)
    parents = {node: int(tree.parent[node]) for node in boxes}
    middles, width = tidy_tree(parents, widths, _GAP)
    x = {node: middle + (100 - width) / 2 for node, middle in middles.items()}
    y = {node: int(tree.depth[node]) * _PITCH for node in boxes}
    edges = "".join(
        f"M{(x[up] + x[node]) / 2:.1f} {y[up] + _HEIGHT}L{x[node]:.1f} {y[node]}"
        for node, up in parents.items()
        if up >= 0
    )
    parts = [
        el(
            "svg",
            el("path", d=edges),
            viewBox="0 0 100 100",
            preserveAspectRatio="none",
            aria_hidden="true",
        )
    ]
    for node, (mark, content, title) in boxes.items():
        sides = {
            "left": x[node] - widths[node] / 2,
            "top": y[node],
            "width": widths[node],
            "height": _HEIGHT,
        }
        style = {side: f"{share:.1f}%" for side, share in sides.items()}
        parts.append(el(f"div.box{mark}", content, style=style, title=title))
    return el("div.sketch", parts)
