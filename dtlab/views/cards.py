"""What each node of a tree shows, wherever it is drawn."""

from dataclasses import dataclass

import numpy as np

from dtcore.kernels.arrays import Ints
from dtcore.tree.questions import Question, question_at
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree, likeliest
from dtlab.lab.scene import MOST_NODES, Scene
from dtlab.views import labels, palette
from dtlab.views.numbers import amount, count_of

_CLASSES_NAMED = 5


@dataclass(slots=True)
class Card:
    id: int
    parent: int  # -1 at the root
    edge: str  # the answer that leads here
    question: str  # "" at a leaf
    answer: str  # the prediction if the tree stopped here
    why: str  # the reason that it did; "" if it did not
    ink: int  # its position in `palette.inks`
    bar: list[float]  # class shares; empty for regression
    rows: str
    width: float  # of its edge, from 0 to 1
    detail: str
    below: int  # leaves under it


def drawn_nodes(tree: Tree, most: int = MOST_NODES) -> Ints:
    """All the nodes, or else as many whole depths as a picture can hold."""
    nodes = tree.nodes
    if len(nodes) <= most:
        return nodes
    drawn: Ints = nodes[tree.depth[nodes] < tree.depth[nodes[most]]]
    return drawn


def node_inks(scene: Scene, nodes: Ints) -> Ints:
    output = scene.tree.output[nodes]
    if scene.class_names:
        return likeliest(output)
    inks: Ints = palette.ramp_position(output[:, 0], scene.y.min(), scene.y.max())
    return inks


def asked(scene: Scene, nodes: Ints) -> dict[int, tuple[Question, str]]:
    """The question of each node that splits, and its threshold as shown."""
    splits, asking = scene.tree.splits, nodes[scene.tree.is_split[nodes]]
    shown = labels.shown_thresholds(scene, splits.column[asking], splits.threshold[asking])
    questions = ((node, question_at(scene.tree, node)) for node in asking.tolist())
    return {
        node: (question, labels.threshold_text(question, threshold))
        for (node, question), threshold in zip(questions, shown.tolist(), strict=True)
    }


def cards(scene: Scene) -> list[Card]:
    """In order of node number, so a parent comes before its children."""
    tree = scene.tree
    nodes = drawn_nodes(tree, scene.most_nodes)

    questions: dict[int, str] = {}
    edges: dict[int, str] = {}
    for node, (question, threshold) in asked(scene, nodes).items():
        has_missing = scene.has_missing[question.index]
        questions[node], answers = labels.card_words(question, threshold, has_missing)
        edges.update(zip(tree.children(node), answers, strict=True))

    below = tree.sum_of_leaves(np.ones(len(tree.stop), np.intp))[nodes] * tree.is_split[nodes]
    bars = tree.output[nodes].round(4).tolist() if scene.class_names else [[]] * len(nodes)
    facts = zip(
        nodes.tolist(),
        tree.parent[nodes].tolist(),
        labels.answers(scene, nodes),
        tree.stop[nodes].tolist(),
        node_inks(scene, nodes).tolist(),
        bars,
        tree.n_rows[nodes].tolist(),
        (tree.n_rows[nodes] / tree.n_rows[0]).round(3).tolist(),
        contents(scene, nodes),
        below.tolist(),
        strict=True,
    )
    return [
        Card(node, parent, edges.get(node, ""), questions.get(node, ""), answer,
             labels.STOP_LABELS[Stop(stop)] if stop else "", ink, bar, amount(rows), *rest)
        for node, parent, answer, stop, ink, bar, rows, *rest in facts
    ]  # fmt: skip


def is_weighted(tree: Tree) -> bool:
    return not np.allclose(
        tree.class_rows, tree.value if tree.classes is not None else tree.weight[:, None]
    )


def by_class(amounts: list[float], class_names: list[str]) -> str:
    """ "3 no, 1 yes". Of many classes, only the largest are named."""
    pairs = [pair for pair in zip(amounts, class_names, strict=True) if pair[0]]
    rest = ""
    if len(pairs) > _CLASSES_NAMED + 1:
        rest = f" and {len(pairs) - _CLASSES_NAMED} more classes"
        pairs = sorted(pairs, key=lambda pair: -pair[0])[:_CLASSES_NAMED]
    return ", ".join(f"{amount(value)} {_after_count(name)}" for value, name in pairs) + rest


def _after_count(name: str) -> str:
    """Without its quotes, 50 “0” would read as one number."""
    return f"“{name}”" if name.lstrip("+-−")[:1].isdigit() else name


def contents(scene: Scene, nodes: Ints) -> list[str]:
    """ "4 rows: 3 no, 1 yes". Weights, where they differ from rows, are named as weights."""
    tree = scene.tree
    sizes = [count_of(rows, "row") for rows in tree.n_rows[nodes].tolist()]
    if scene.class_names:
        held = [by_class(rows, scene.class_names) for rows in tree.class_rows[nodes].tolist()]
        weights = [by_class(sums, scene.class_names) for sums in tree.value[nodes].tolist()]
    else:
        means = labels.answers(scene, nodes)
        called = "leaf value" if scene.criterion.is_second_order else f"mean {scene.target}"
        held = [
            f"{called} {mean}" * (rows > 0)
            for mean, rows in zip(means, tree.n_rows[nodes].tolist(), strict=True)
        ]
        weights = [amount(weight) for weight in tree.weight[nodes].tolist()]
    texts = [f"{size}: {text}" if text else size for size, text in zip(sizes, held, strict=True)]
    if is_weighted(tree):
        return [
            f"{text}; weights: {weight}" if weight else text
            for text, weight in zip(texts, weights, strict=True)
        ]
    return texts
