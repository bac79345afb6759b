"""The main loop. It handles every node of one depth at a time."""

from dtcore.growing.steps import Growth, Insist, Overrule
from dtcore.record.blocks import Record
from dtcore.search.problem import Problem
from dtcore.tree.structure import Tree


def grow(
    problem: Problem,
    record: Record | None = None,
    overrule: Overrule | None = None,
    insist: Insist | None = None,
) -> Tree:
    """Grow a tree from its root, until every node is a leaf."""
    tree = Growth(problem, record, overrule, insist)
    nodes = tree.plant()
    while nodes := tree.close_finished(nodes):
        candidates = tree.score_every_question(nodes)
        best = tree.choose_best(nodes, candidates)
        nodes = tree.send_rows_down(nodes, best)
    return tree.finish()
