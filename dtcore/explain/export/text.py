"""A tree as an indented outline."""

import re

from dtcore.explain.rules import prediction_text
from dtcore.tree.questions import Question, question_at
from dtcore.tree.splits import SHARED
from dtcore.tree.structure import Tree

# Not `str.isprintable`, which also refuses no-break spaces, and the joiners in emoji and Persian.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_OTHERS = "* also takes any missing value or category that no branch of its question names"
_SHARED = "A missing value or unnamed category takes every branch in part, and the leaves vote."


def export_text(tree: Tree) -> str:
    if not tree.is_split[0]:
        return _printable(f"always {_leaf(tree, 0)}") + "\n"
    lines, notes = [], set()
    waiting = _branches(tree, 0)
    while waiting:
        node, question, branch = waiting.pop()
        line = "|   " * (tree.depth[node] - 1) + question.condition(
            branch, len(question.column.categories)
        )
        if question.missing_branch == SHARED:
            notes.add(_SHARED)
        elif question.missing_branch == branch and (question.groups or not question.saw_missing):
            notes.add(_OTHERS)
            line += " *"
        lines.append(_printable(line if tree.is_split[node] else f"{line}: {_leaf(tree, node)}"))
        waiting += _branches(tree, node)
    return "\n".join([*lines, *([""] if notes else []), *sorted(notes)]) + "\n"


def _branches(tree: Tree, node: int) -> list[tuple[int, Question, int]]:
    if not tree.is_split[node]:
        return []
    question = question_at(tree, node)
    return [(child, question, branch) for branch, child in enumerate(tree.children(node))][::-1]


def _leaf(tree: Tree, node: int) -> str:
    rows = f"{tree.n_rows[node]:.2f}".rstrip("0").removesuffix(".")
    text = prediction_text(tree, tree.answer(node))
    return f"{text} ({rows} row{'' if rows == '1' else 's'})"


def _printable(line: str) -> str:
    """A line break or control code in a name is spelt out, so that a line stays one line."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], line)
