"""The top of a tree as nested boxes, small enough to compare nine at a glance."""

import numpy as np

from dtlab.lab.scene import Scene
from dtlab.views import labels, palette
from dtlab.views.cards import asked, node_inks
from dtlab.views.markup import Markup, class_name, el

LEVELS = 3
MOST_ACROSS = 4


def sketch(scene: Scene, reference: Scene) -> Markup:
    """A box is marked where the reference tree, reached by the same branches, asks otherwise."""
    tree, other = scene.tree, reference.tree
    top = tree.nodes[tree.depth[tree.nodes] < LEVELS]
    questions, inks = asked(scene, top), palette.inks(scene.class_names)

    def box(node: int, twin: int | None, across: int) -> Markup:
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
            return el("div.twig", el(f"div.box.ends{mark}", said, style=look, title=answer))
        words = "".join(labels.words(*questions[node]).test)
        across *= len(children)
        below: Markup = ""
        if tree.depth[node] + 1 < LEVELS and across <= MOST_ACROSS:
            below = el(
                "div.fork",
                [
                    box(child, twins[i] if alike else None, across)
                    for i, child in enumerate(children)
                ],
            )
        return el("div.twig", el(f"div.box{mark}", el("span", words), title=words), below)

    return el("div.sketch", box(0, 0, 1))
