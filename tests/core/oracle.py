"""The slow, obvious way to score every question at a node. It shares no code with dtcore.

A row is a `Row`; a gap is None.
"""

import math
from collections import Counter
from itertools import combinations, pairwise
from typing import NamedTuple


class Row(NamedTuple):
    cells: dict
    y: object
    weight: float
    part: float = 1.0


class Option(NamedTuple):
    column: str
    groups: tuple  # the set of values that takes each branch; None stands for the gaps
    gain: float
    ratio: float
    barred: bool


def weight(rows):
    return sum(row.weight * row.part for row in rows)


def count(rows):
    return sum(row.part for row in rows)


def mean(rows):
    return sum(row.weight * row.part * row.y for row in rows) / weight(rows)


def class_shares(rows):
    totals = Counter()
    for row in rows:
        totals[row.y] += row.weight * row.part
    return {name: total / weight(rows) for name, total in totals.items()}


def bits(shares):
    return -sum(share * math.log2(share) for share in shares if share > 0)


def impurity(rows, criterion):
    if criterion == "squared_error":
        centre = mean(rows)
        return sum(row.weight * row.part * (row.y - centre) ** 2 for row in rows) / weight(rows)
    shares = class_shares(rows).values()
    return 1 - sum(share**2 for share in shares) if criterion == "gini" else bits(shares)


def partitions(rows, column, categorical, missing):
    """Every question about one column, in the order that ties are settled."""
    values = sorted({row.cells[column] for row in rows} - {None})
    if not values:
        return []
    multiway = isinstance(values[0], str) and categorical == "multiway"
    if multiway:
        plain = [[{value} for value in values]] if len(values) > 1 else []
    elif isinstance(values[0], str):
        sides = (rest for size in range(1, len(values)) for rest in combinations(values[1:], size))
        plain = [[set(values) - set(right), set(right)] for right in sides]
    else:
        plain = [[set(values[:cut]), set(values[cut:])] for cut in range(1, len(values))]
    if missing == "fractional" or all(row.cells[column] is not None for row in rows):
        return plain
    if missing == "majority":
        return [option for groups in plain for option in _to_heaviest(rows, column, groups)]
    if multiway:
        return [[*({value} for value in values), {None}]]
    both = [[[left, right | {None}], [left | {None}, right]] for left, right in plain]
    return [*(groups for pair in both for groups in pair), [set(values), {None}]]


def _to_heaviest(rows, column, groups):
    """Two equally heavy subsets come in no set order, so either may take the gaps."""
    weights = [weight([row for row in rows if row.cells[column] in group]) for group in groups]
    tied = [branch for branch, each in enumerate(weights) if each >= max(weights) * (1 - 1e-9)]
    unordered = len(groups) == 2 and isinstance(next(iter(groups[0])), str)
    for heaviest in tied if unordered else tied[:1]:
        yield [group | {None} if at == heaviest else group for at, group in enumerate(groups)]


def branches(rows, column, groups):
    """The rows of each branch. A gap that no group names is shared out by weight."""
    known = [[row for row in rows if row.cells[column] in group] for group in groups]
    shared = [row for row in rows if not any(row.cells[column] in group for group in groups)]
    total = sum(map(weight, known))
    return [
        own + [row._replace(part=row.part * weight(own) / total) for row in shared] for own in known
    ]


def options(rows, criterion, categorical, missing, min_samples_leaf):
    found = []
    for column in rows[0].cells:
        for groups in partitions(rows, column, categorical, missing):
            parts = [[row for row in rows if row.cells[column] in group] for group in groups]
            known = [row for part in parts for row in part]
            after = sum(weight(part) * impurity(part, criterion) for part in parts) / weight(known)
            gain = (impurity(known, criterion) - after) * weight(known) / weight(rows)
            shares = [weight(part) / weight(rows) for part in parts]
            ratio = gain / bits([*shares, 1 - sum(shares)])
            smallest = min(map(count, branches(rows, column, groups)))
            barred = min_samples_leaf > 1 and smallest < min_samples_leaf - 1e-9
            found.append(Option(column, tuple(map(frozenset, groups)), gain, ratio, barred))
    return found


def weakest_link_path(tree):
    """Breiman's pruning, recomputing all at each step: each tree's alpha, cost and leaves."""
    children = {node: list(tree.children(node)) for node in tree.nodes.tolist()}

    def cost(node):
        return tree.impurity[node] * tree.weight[node] / tree.weight[0]

    def leaves(node):
        return [leaf for child in children[node] for leaf in leaves(child)] or [node]

    def splits(node):
        return [node, *(s for child in children[node] for s in splits(child))] * bool(
            children[node]
        )

    def alpha(node):
        return (cost(node) - sum(map(cost, leaves(node)))) / (len(leaves(node)) - 1)

    steps = [(0.0, sum(map(cost, leaves(0))), len(leaves(0)))]
    while children[0]:
        weakest = min(splits(0), key=alpha)
        at, children[weakest] = alpha(weakest), []
        steps.append((at, sum(map(cost, leaves(0))), len(leaves(0))))
    later = [b[0] > a[0] + 1e-11 for a, b in pairwise(steps)] + [True]
    return [steps[0]] + [s for s, last in zip(steps, later, strict=True) if last and s[0] > 1e-11]
