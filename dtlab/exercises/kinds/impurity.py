"""The impurity of one node."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from dtcore.criteria import error_rate, of_counts
from dtlab.exercises.figures import table, tally
from dtlab.exercises.kinds import screening
from dtlab.exercises.kinds.common import (
    equals,
    fit,
    formula,
    if_apart,
    joined,
    number_question,
    share,
    step,
)
from dtlab.exercises.question import Exercise
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, class_name

_CLASSES = (("apple", "pear", "plum"), ("bike", "bus", "car"), ("cat", "dog", "rabbit"))


def gini(dice: StableRandom) -> Exercise | None:
    return if_apart(gini_of(*_node(dice)))


def entropy(dice: StableRandom) -> Exercise | None:
    return if_apart(entropy_of(*_node(dice)))


def gini_of(opening: str, figure: Markup, names: Sequence[str], counts: list[int]) -> Exercise:
    right = _impurity("gini", *counts)
    mistakes = {
        "not-subtracted": 1 - right,
        "error-rate": float(of_counts(error_rate, counts)),
        "entropy-for-gini": screening.impurity("entropy", *counts),
    }
    return number_question(
        [f"{opening} What is its ", bold("Gini impurity"), "?"],
        figure,
        right,
        mistakes,
        "Find each class's share of the rows. Square the shares, and take their sum from 1.",
        [_shares(names, counts), step("Gini = ", formula("gini", counts), equals(right))],
    )


def entropy_of(opening: str, figure: Markup, names: Sequence[str], counts: list[int]) -> Exercise:
    right = _impurity("entropy", *counts)
    mistakes = {
        "natural-log": right * math.log(2),
        "log-ten": right * math.log10(2),
        "gini-for-entropy": screening.impurity("gini", *counts),
        "sign": -right,
    }
    return number_question(
        [f"{opening} What is its ", bold("entropy"), ", in bits?"],
        figure,
        right,
        mistakes,
        "For each class's share p, work out −p × log₂ p, and add them up. On a calculator, "
        "log₂ p is ln p ÷ ln 2.",
        [_shares(names, counts), step("entropy = ", formula("entropy", counts), equals(right))],
    )


def _node(dice: StableRandom) -> tuple[str, Markup, Sequence[str], list[int]]:
    total, n_classes = dice.pick((5, 6, 8, 10, 12, 16, 20)), dice.between(2, 3)
    cuts = sorted(dice.sample(range(1, total), n_classes - 1))
    names, counts = dice.pick(_CLASSES)[:n_classes], np.diff([0, *cuts, total]).tolist()
    figure = [tally(counts), counts_table(names, counts)]
    return f"A node holds these {total} rows.", figure, names, counts


@lru_cache(maxsize=1024)
def _impurity(criterion: str, *counts: int) -> float:
    y = [k for k, count in enumerate(counts) for _ in range(count)]
    return float(fit({"x": y}, y, criterion=criterion, max_depth=0).tree_.impurity[0])


def counts_table(names: Sequence[str], counts: list[int]) -> Markup:
    rows = [[class_name(k, name), str(counts[k])] for k, name in enumerate(names)]
    return table(["class", "rows"], rows)


def _shares(names: Sequence[str], counts: list[int]) -> Markup:
    each = [[f"{name} ", share(n, sum(counts))] for name, n in zip(names, counts, strict=True)]
    return step("The shares are ", joined(each, ", "))
