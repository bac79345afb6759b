"""One split in words. Every picture, table and rule takes its wording from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from dtcore.inputs.features import Column, Kind, moment_of
from dtcore.kernels.arrays import Ints
from dtcore.tree.splits import IS_MISSING, SHARED
from dtcore.tree.structure import Tree

MOST_CATEGORIES_NAMED = 20


def number_text(number: float) -> str:
    """The shortest text that reads back as this very number."""
    return repr(float(number) + 0.0).removesuffix(".0")


def value_text(column: Column, value: float) -> str:
    """A coded value as its column would show it."""
    if column.kind is Kind.CATEGORY:
        return str(column.categories[int(value)])
    if column.kind is Kind.DATE:
        return str(moment_of(float(value))).removesuffix(" 00:00:00")
    return number_text(value)


def category_list(
    column: Column, codes: Sequence[int] | Ints, most: int = MOST_CATEGORIES_NAMED
) -> str:
    if end := _end_of_scale(column, codes):
        return end
    named = ", ".join(value_text(column, code) for code in sorted(codes)[:most])
    return named if len(codes) <= most else f"{named} and {len(codes) - most} more"


def _end_of_scale(column: Column, codes: Sequence[int] | Ints) -> str:
    """An ordered column is cut like a number, so a side is named by its edge: "M or below"."""
    count = len(column.categories)
    if column.ordered and 1 < len(codes) < count:
        if max(codes) == len(codes) - 1:
            return f"{value_text(column, max(codes))} or below"
        if min(codes) == count - len(codes):
            return f"{value_text(column, min(codes))} or above"
    return ""


def categories_text(column: Column, codes: Sequence[int] | Ints, most: int | None = None) -> str:
    named = category_list(column, codes, most or MOST_CATEGORIES_NAMED)
    is_set = len(codes) > 1 and not _end_of_scale(column, codes)
    return f"{column.name} in {{{named}}}" if is_set else f"{column.name} = {named}"


@dataclass(frozen=True, eq=False)
class Question:
    column: Column
    index: int  # of the column
    n_branches: int
    threshold: float  # NaN for categories
    groups: tuple[Ints, ...]  # for categories: the codes that take each branch
    missing_branch: int  # a branch, or SHARED
    saw_missing: bool

    @property
    def asks_missing(self) -> bool:
        """Whether it parts the missing values from everything else."""
        if self.groups:
            return self.n_branches == 2 and not len(self.groups[1])
        return self.threshold == IS_MISSING

    def condition(self, branch: int, most: int = MOST_CATEGORIES_NAMED) -> str:
        """What holds of the training rows that take a branch: "age <= 30 or missing"."""
        name = self.column.name
        if self.asks_missing:
            return f"{name} is missing" if branch else f"{name} is not missing"
        if not self.groups:
            text = f"{name} {'>' if branch else '<='} {value_text(self.column, self.threshold)}"
        elif len(codes := self.groups[branch]):
            text = categories_text(self.column, codes, most)
        else:
            return f"{name} is missing"
        if self.saw_missing and self.missing_branch == SHARED:
            return f"{text} (missing values shared)"
        return f"{text} or missing" if self.saw_missing and self.missing_branch == branch else text

    @property
    def text(self) -> str:
        """The whole question on one line."""
        if self.asks_missing:
            return self.condition(1)
        if self.n_branches == 2:
            return self.condition(0)
        return f"{self.column.name}: one branch per value"


def question_at(tree: Tree, node: int) -> Question:
    """The split of a node, also if the node has since been cut back to a leaf."""
    splits = tree.splits
    index, n_branches = int(splits.column[node]), int(splits.n_branches[node])
    column, start = tree.columns[index], int(splits.route_start[node])
    groups: tuple[Ints, ...] = ()
    if start >= 0:
        routes = splits.routes[start : start + len(column.categories)]
        groups = group_codes(np.arange(len(routes)), routes, n_branches)
    threshold, missing_branch = float(splits.threshold[node]), int(splits.missing_branch[node])
    saw_missing = bool(tree.saw_missing[node])
    return Question(column, index, n_branches, threshold, groups, missing_branch, saw_missing)


def group_codes(codes: Ints, branch: Ints, n_branches: int) -> tuple[Ints, ...]:
    order = branch.argsort(kind="stable")
    edges = branch[order].searchsorted(np.arange(n_branches + 1)).tolist()
    codes = codes[order]
    return tuple(codes[start:end] for start, end in pairwise(edges))
