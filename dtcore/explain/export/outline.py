"""The shape of a tree as code, whatever the language.

Interpreters limit nesting, so a node's largest branch comes last and carries on at the same
indent, like an "else if". Each nested branch holds at most half of the leaves, so a tree of any
depth nests at most log₂(leaves) deep.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from dtcore.inputs.features import Column
from dtcore.kernels.arrays import Ints
from dtcore.tree.questions import Question, question_at
from dtcore.tree.structure import Tree


class Test(NamedTuple):
    """What sends a row down one branch."""

    question: Question
    branch: int

    @property
    def takes_missing(self) -> bool:
        return self.question.missing_branch == self.branch

    @property
    def codes(self) -> Ints:
        """The branch's categories; or, if it takes missing values, those of all the others."""
        groups = self.question.groups
        if not self.takes_missing:
            return groups[self.branch]
        return np.sort(np.concatenate(groups[: self.branch] + groups[self.branch + 1 :]))


class Line(NamedTuple):
    """With a test alone it opens a nested branch; with a leaf alone it closes one."""

    indent: int
    test: Test | None
    leaf: int | None


def outline(tree: Tree) -> Iterator[Line]:
    leaves = tree.sum_of_leaves(np.ones(len(tree.stop)))
    waiting: list[tuple[int, Test | None, int]] = [(0, None, 0)]
    while waiting:
        indent, test, node = waiting.pop()
        if not tree.is_split[node]:
            yield Line(indent, test, node)
            continue
        if test is not None:
            yield Line(indent, test, None)
            indent += 1
        question, children = question_at(tree, node), tree.children(node)
        largest = max(children[::-1], key=leaves.__getitem__)
        waiting.append((indent, None, largest))
        for branch, child in reversed(list(enumerate(children))):
            if child != largest:
                waiting.append((indent, Test(question, branch), child))


def asked_columns(tree: Tree) -> list[Column]:
    return [tree.columns[index] for index in np.unique(tree.splits.column[tree.is_split])]


def plain(value: Any) -> bool | int | float | str:
    """A class as a type that every language has; anything else as its text."""
    if isinstance(value, np.bool_ | np.number | np.str_):
        value = value.item()
    if type(value) in {bool, int} or (type(value) is float and np.isfinite(value)):
        return value  # type: ignore[no-any-return]
    return str(value)
