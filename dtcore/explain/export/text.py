"""A tree as an indented outline."""

import re

from dtcore.explain.rules import prediction_text
from dtcore.tree.questions import Question, question_at
from dtcore.tree.splits import SHARED
from dtcore.tree.structure import Tree, likeliest

# Not `str.isprintable`, which also refuses no-break spaces, and the joiners in emoji and Persian.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_OTHERS = "* also takes any missing value or category that no branch of its question names"
_SHARED = "A missing value or unnamed category takes every branch in part, and the leaves vote."


def export_text(tree: Tree, errors: bool = False) -> str:
    """With `errors`, each leaf also says how wrong it is on its training rows."""
    if not tree.is_split[0]:
        return _printable(f"always {_leaf(tree, 0, errors)}") + "\n"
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
        lines.append(
            _printable(line if tree.is_split[node] else f"{line}: {_leaf(tree, node, errors)}")
        )
        waiting += _branches(tree, node)
    return "\n".join([*lines, *([""] if notes else []), *sorted(notes)]) + "\n"


def _branches(tree: Tree, node: int) -> list[tuple[int, Question, int]]:
    if not tree.is_split[node]:
        return []
    question = question_at(tree, node)
    return [(child, question, branch) for branch, child in enumerate(tree.children(node))][::-1]


def _leaf(tree: Tree, node: int, errors: bool) -> str:
    facts = _counted(tree.n_rows[node], "row")
    if not tree.n_rows[node]:
        facts += ": its parent's answer"
    elif errors and tree.classes is None:
        facts += f", MSE {tree.impurity[node]:.4g}"
    elif errors:
        right = tree.class_rows[node, likeliest(tree.output[node : node + 1])[0]]
        facts += ", " + _counted(abs(tree.n_rows[node] - right), "error")
    return f"{prediction_text(tree, tree.answer(node))} ({facts})"


def _counted(amount: float, thing: str) -> str:
    number = f"{amount:.2f}".rstrip("0").removesuffix(".")
    if number == "0" and amount > 1e-9:  # a sliver of a shared row
        number = "<0.01"
    return f"{number} {thing}{'' if number == '1' else 's'}"


def _printable(line: str) -> str:
    """A line break or control code in a name is spelt out, so that a line stays one line."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], line)
