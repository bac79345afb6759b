"""Judging a tree: its scores, its best depth, and the branch to prune first."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dtcore import DecisionTreeClassifier, metrics, validation_curve
from dtcore.kernels.arrays import Array, Ints
from dtcore.prune import cost_complexity, leaf_costs
from dtcore.tree.structure import Tree
from dtlab.exercises.figures import curves, table, tree_drawing
from dtlab.exercises.kinds import screening
from dtlab.exercises.kinds.common import (
    STORIES,
    equals,
    fit,
    if_apart,
    number_question,
    share,
    step,
)
from dtlab.exercises.question import Exercise, Mistake, Option
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, class_name, el, fraction
from dtlab.views.numbers import fixed

_DEPTHS = range(1, 9)
_CLEAR_ALPHA = 0.00413  # more than costs rounded to three decimals can hide


def precision_or_recall(dice: StableRandom) -> Exercise | None:
    story, measure = dice.pick(STORIES), dice.pick(("precision", "recall"))
    hit, missed, false_alarm, rest = (
        dice.between(4, 18),
        *dice.several(2, 1, 9),
        dice.between(9, 30),
    )
    counts = [hit, missed, false_alarm, rest]
    if sum(counts) % 10:
        return None
    opening = f"A tree was tried on {sum(counts)} new {story.rows}."
    return if_apart(measure_of(opening, story.classes, [counts[:2], counts[2:]], 0, measure))


def measure_of(
    opening: str, classes: Sequence[str], confusion: list[list[int]], k: int, measure: str
) -> Exercise:
    """The precision or recall of class `k`, from the counts of truth × prediction."""
    cells = np.indices(np.shape(confusion)).reshape(2, -1)
    truth, predicted = cells.repeat(np.ravel(confusion), axis=1)
    report = metrics.class_report(truth != k, predicted != k).iloc[0]
    other = "recall" if measure == "precision" else "precision"
    name, hit = classes[k], confusion[k][k]
    among, total = f"truly “{name}”", sum(confusion[k])
    if measure == "precision":
        among, total = f"predicted “{name}”", sum(line[k] for line in confusion)
    rows: list[list[Markup]] = [
        [["truly ", class_name(at, classes[at])], *map(str, line)]
        for at, line in enumerate(confusion)
    ]
    return number_question(
        [f"{opening} What is its ", bold(measure), f" for the class “{name}”?"],
        table(["", *(f"predicted {each}" for each in classes)], rows),
        report[measure],
        {"precision-recall": report[other], "accuracy": metrics.accuracy(truth, predicted)},
        f"Of the rows that are {among}, what share did the tree get right?",
        [
            step(f"{hit} + {total - hit} = {total} rows are {among}. The tree got {hit} right."),
            step(f"{measure} = ", share(hit, total), equals(report[measure])),
        ],
    )


def best_depth(dice: StableRandom) -> Exercise | None:
    # A real tree on a noisy slanted border. 100 rows a side make every score a whole percentage.
    points = np.array(dice.several(400, 0, 99)).reshape(200, 2)
    y = (points[:, 0] > points[:, 1]) ^ (np.array(dice.several(200, 1, 8)) == 1)
    train, validation = scores_by_depth(points, y)
    gap = train - validation
    best, closest, fullest = int(validation.argmax()), int(gap.argmin()), int(train.argmax())
    clear = validation[[closest, fullest, -1]].max() <= validation.max() - 3
    if gap.min() < 0 or not clear or not closest < best < fullest:
        return None
    return best_depth_of(train, validation)


def scores_by_depth(features: "Array | pd.DataFrame", y: Array) -> tuple[Ints, Ints]:
    """Whole percentages, on the first half of the rows, which train, and on the second."""
    rows = np.arange(len(y))
    halves = [(rows[: len(y) // 2], rows[len(y) // 2 :])]
    train, validation = validation_curve(
        DecisionTreeClassifier(),
        features,
        y,
        param_name="max_depth",
        param_range=_DEPTHS,
        cv=halves,
    )
    return np.rint(100 * train[:, 0]).astype(int), np.rint(100 * validation[:, 0]).astype(int)


def best_depth_of(train: Ints, validation: Ints) -> Exercise:
    """The validation curve must fall after its peak."""
    peak, closest, fullest = validation.max(), (train - validation).argmin(), int(train.argmax())
    underfits = closest < validation.argmax()
    mistakes = [Mistake("smallest-gap", str(_DEPTHS[closest]))] if underfits else []
    mistakes += [
        Mistake("training-score", str(d)) for d in _DEPTHS[fullest:] if validation[d - 1] < peak
    ]
    tied = [str(depth) for depth in _DEPTHS if validation[depth - 1] == peak]
    return Exercise(
        [
            "One tree was scored at each depth. Which ",
            bold("max_depth"),
            " should do best on new rows? In a tie, either will do.",
        ],
        curves(
            "max_depth", _DEPTHS, {"training": train.tolist(), "validation": validation.tolist()}
        ),
        "choice",
        tuple(tied),
        tuple(mistakes),
        "Only one of the curves is measured on rows that the tree has never seen.",
        [
            step("The validation rows stand in for new ones, so only their curve counts."),
            step(f"It peaks at {peak}%, at ", bold(f"depth {' or '.join(tied)}"), "."),
            step(
                f"By depth {_DEPTHS[-1]} training accuracy is up to {train[-1]}%, but validation "
                f"is down to {validation[-1]}%. The extra splits fit noise."
            ),
        ],
        tuple(Option(str(depth), f"depth {depth}") for depth in _DEPTHS),
    )


def _slips_disagree(branches: list[screening.Branch]) -> bool:
    """Whether there are four nodes, and the rule and its two slips each pick a different one."""
    ways = [(cost, cost - kept, (cost - kept) / (leaves - 1)) for cost, kept, leaves in branches]
    return len(ways) == 4 and len({way.index(min(way)) for way in zip(*ways, strict=True)}) == 3


def weakest_link(dice: StableRandom) -> Exercise | None:
    columns = {name: dice.several(16, 1, 6) for name in "xy"}
    y = dice.several(16, 0, 1)
    if not _slips_disagree(screening.branches(columns, y, 3)):
        return None
    tree: Tree = fit(columns, y, max_depth=3).tree_
    return weakest_link_of(tree, dice, every_slip=True)


def weakest_link_of(tree: Tree, dice: StableRandom, *, every_slip: bool) -> Exercise | None:
    """None unless the answer is clear; and, with `every_slip`, each slip leads to its own node."""
    if len(tree.leaves) != 5:
        return None
    splits = tree.is_split.nonzero()[0]
    cost = leaf_costs(tree)
    as_branch, n_leaves = tree.sum_of_leaves(cost), tree.sum_of_leaves(np.ones(len(cost), int))
    added = (cost - as_branch)[splits]
    alpha = added / (n_leaves[splits] - 1)
    ways = (alpha, added, cost[splits]) if every_slip else (alpha,)
    if any(np.diff(np.sort(each)[:2])[0] < _CLEAR_ALPHA for each in ways):
        return None
    right = cost_complexity(tree).cuts[0].node
    mistakes = {
        "not-per-leaf": int(splits[added.argmin()]),
        "cheapest-leaf": int(splits[cost[splits].argmin()]),
    }
    if every_slip and len({right, *mistakes.values()}) < 3:
        return None
    letters = dict(zip(dice.shuffled(splits.tolist()), "ABCD", strict=True))

    def lines(node: int) -> list[str]:
        return [f"node {letters[node]}" if node in letters else "leaf", f"cost {fixed(cost[node])}"]

    working = [
        step(
            f"node {letters[node]}: α = ",
            fraction(f"{fixed(cost[node])} − {fixed(as_branch[node])}", f"{n_leaves[node]} − 1"),
            equals(alpha[splits == node][0]),
        )
        for node in letters
    ]
    note = "A node's cost is what it would cost as a leaf: its Gini × its share of the rows."
    return Exercise(
        ["Cost-complexity pruning cuts the ", bold("weakest link"), " first. Which node is it?"],
        [tree_drawing(tree, lines, answers=False), el("p.note", note)],
        "choice",
        (letters[right],),
        tuple(Mistake(name, letters[node]) for name, node in mistakes.items()),
        "For each node, take the total cost of the leaves under it from its own cost. Divide by "
        "the number of leaves that the cut would remove. The lowest result goes first.",
        [
            step("α = (cost as a leaf − cost of its leaves) ÷ (its leaves − 1)"),
            *working,
            step(bold(f"Node {letters[right]}"), " has the lowest α, so it becomes a leaf first."),
        ],
        tuple(Option(letter, f"node {letter}") for letter in letters.values()),
    )
