"""The top of a tree as boxes, small enough to compare nine at a glance."""

import numpy as np

from dtcore.tree.structure import Tree
from dtlab.lab.scene import Scene
from dtlab.views import labels, palette
from dtlab.views.cards import asked, node_inks
from dtlab.views.markup import Markup, class_name, el
from dtlab.views.tidy import tidy_tree

DEPTHS = 3
MOST_ACROSS = 4
UNSEEN = ".differs.below"
# In percent of the panel's width or height.
_WIDEST, _GAP, _HEIGHT, _PITCH = 70, 1, 29, 35


def first_difference(first: Tree, second: Tree, start: tuple[int, int] = (0, 0)) -> int | None:
    """The least depth at which the trees ask about different columns, or only one asks."""
    pairs = [start]
    for a, b in pairs:
        if _topic(first, a) != _topic(second, b):
            return int(first.depth[a])
        pairs += zip(first.children(a), second.children(b), strict=True)
    return None


def _topic(tree: Tree, node: int) -> tuple[int, int] | None:
    asks = tree.is_split[node]
    return (int(tree.splits.column[node]), len(tree.children(node))) if asks else None


def _opens(tree: Tree, node: int) -> bool:
    """Whether there is room to draw the node's children."""
    across, above = len(tree.children(node)), node
    while above:
        above = int(tree.parent[above])
        across *= len(tree.children(above))
    return bool(tree.depth[node] + 1 < DEPTHS and across <= MOST_ACROSS)


def marks(scene: Scene, reference: Scene) -> dict[int, str]:
    """The drawn nodes where the reference asks otherwise, and those that hide such a node."""
    tree, other = scene.tree, reference.tree
    found, pairs = {}, [(0, 0)]
    for node, twin in pairs:
        if _topic(tree, node) != _topic(other, twin):
            found[node] = ".differs"
        elif _opens(tree, node):
            pairs += zip(tree.children(node), other.children(twin), strict=True)
        elif first_difference(tree, other, (node, twin)) is not None:
            found[node] = UNSEEN
    return found


def sketch(scene: Scene, reference: Scene) -> Markup:
    tree, marked = scene.tree, marks(scene, reference)
    top = tree.nodes[tree.depth[tree.nodes] < DEPTHS]
    questions, inks = asked(scene, top), palette.inks(scene.class_names)

    boxes: dict[int, tuple[str, Markup, str]] = {}  # each one's classes, content and title
    widths: dict[int, float] = {}

    def add(node: int, across: int) -> None:
        widths[node] = min(_WIDEST, 100 / across - _GAP)
        children, mark = tree.children(node), marked.get(node, "")
        if not children:
            here = np.array([node])
            ink, answer = int(node_inks(scene, here)[0]), labels.answers(scene, here)[0]
            said = class_name(ink, answer) if scene.class_names else answer
            look = {"--ink": inks[ink]["colour"]}
            boxes[node] = mark, el("div.ends", said, style=look), answer
            return
        words = "".join(labels.words(*questions[node]).test)
        boxes[node] = mark, el("div", el("span", words)), words
        for child in children if _opens(tree, node) else ():
            add(child, across * len(children))

    add(0, 1)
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
