"""Choosing a split: which thresholds are tried, which wins, and what a limit changes."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Protocol, cast

import pandas as pd

from dtcore.tree.questions import number_text
from dtlab.exercises.figures import table
from dtlab.exercises.kinds import screening
from dtlab.exercises.kinds.common import STORIES, equals, fit, step, weighted
from dtlab.exercises.question import Exercise, Mistake, Option, as_typed, short
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import fixed

_CLEAR_LEAD = 0.0113  # more than rounding to two decimals can hide
_NO_SPLIT = Option("leaf", "None: the root stays a leaf")


class CandidateLine(Protocol):
    """One line of `candidates()`."""

    Index: int
    feature: str
    threshold: float
    gain: float
    chosen: bool
    tied: bool
    branch_rows: list[int]
    branch_impurities: list[float]


def lines_of(candidates: pd.DataFrame) -> list[CandidateLine]:
    return cast("list[CandidateLine]", list(candidates.itertuples()))


def thresholds(dice: StableRandom) -> Exercise | None:
    story, distinct = dice.pick(STORIES), dice.sample(range(1, 16), 5)
    x, y = dice.shuffled([*distinct, dice.pick(distinct)]), dice.several(6, 0, 1)
    if len(set(y)) < 2:
        return None
    name, rows = story.numbers[0], sorted(zip(x, y, strict=True))
    slips = _threshold_slips(x, y).values()
    if len(set(rows)) > len(distinct) or len({_midpoints(sorted(distinct)), *slips}) < 5:
        return None
    return thresholds_of(name, x, y, story.rows_table({name: x}, y))


def _threshold_slips(x: Sequence[float], y: Sequence[int]) -> dict[str, tuple[float, ...]]:
    rows = sorted(zip(x, y, strict=True))
    changes = [_midpoints([a, b])[0] for (a, k), (b, m) in pairwise(rows) if k != m and a != b]
    return {
        "values-themselves": tuple(map(float, sorted(set(x)))),
        "unsorted": _midpoints(x),
        "between-equals": _midpoints(sorted(x)),
        "class-changes": tuple(changes),
    }


def thresholds_of(name: str, x: Sequence[float], y: Sequence[int], figure: Markup) -> Exercise:
    in_order = sorted(set(x))
    right = tuple(map(as_typed, fit({name: x}, y, max_depth=1).candidates(0).threshold))
    listed = ", ".join(map(number_text, in_order))
    halves = [
        step(f"({number_text(a)} + {number_text(b)}) ÷ 2 = ", bold(number_text(middle)))
        for (a, b), middle in zip(pairwise(in_order), right, strict=True)
    ]
    return Exercise(
        ["List ", bold("every threshold"), f" that the tree tries for the column “{name}”."],
        figure,
        "numbers",
        (right,),
        tuple(Mistake(*pair) for pair in _threshold_slips(x, y).items() if pair[1]),
        "Sort the values and drop repeats. A threshold lies halfway between each two neighbours.",
        [step(f"In order, the distinct values are {listed}."), *halves],
    )


def _midpoints(values: Sequence[float]) -> tuple[float, ...]:
    return tuple(sorted({as_typed((a + b) / 2) for a, b in pairwise(values)}))


def best_split(dice: StableRandom) -> Exercise | None:
    story, y = dice.pick(STORIES), dice.several(8, 0, 1)
    if not 3 <= sum(y) <= 5:
        return None
    first, second = story.numbers
    columns = {first: sorted(dice.several(8, 1, 9)), second: dice.several(8, 1, 9)}
    quick = [cut.scored for cut in screening.cuts(columns, y)]
    best = screening.highest([each.gain for each in quick])
    losers = [at for at, each in enumerate(quick) if each.gain < quick[best[0]].gain - _CLEAR_LEAD]
    if len(best) > 2 or len(losers) < 3:
        return None
    places = best + dice.sample(losers, 4 - len(best))
    tempting = _lowest(places, [fmean(quick[at].branch_impurities) for at in places])
    worst = _lowest(places, [quick[at].gain for at in places])
    if tempting is None or worst is None or tempting in (worst, *best):
        return None
    model = fit(columns, y, max_depth=1)
    found = lines_of(model.candidates(0))
    offered = [found[at] for at in sorted(places)]
    winners = [each for each in found if each.chosen or each.tied]
    before = float(model.tree_.impurity[0])
    working = [
        step(
            f"{_option(each).label} leaves ",
            weighted(each.branch_rows, each.branch_impurities),
            equals(before - each.gain),
        )
        for each in offered
    ]
    names = " and ".join(_option(each).label for each in winners)
    verb = "tie for the least" if len(winners) > 1 else "leaves the least"
    return Exercise(
        [
            "Which of these splits has the ",
            bold("highest Gini gain"),
            "? In a tie, either will do.",
        ],
        story.rows_table(columns, y),
        "choice",
        tuple(_option(each).key for each in winners),
        (
            Mistake("unweighted", _option(found[tempting]).key),
            Mistake("most-impure", _option(found[worst]).key),
        ),
        "For each split, count the classes on both sides. Multiply each side's Gini by its share "
        "of the rows, and add. The lowest sum is the highest gain.",
        [
            step(f"Before any split, Gini is {short(before)}."),
            *working,
            step(bold(names), f" {verb}, a gain of {short(winners[0].gain)}."),
        ],
        tuple(map(_option, offered)),
    )


def _lowest(items: list[int], scores: list[float]) -> int | None:
    """The item with the lowest score, or None if another comes close."""
    low, second = sorted(scores)[:2]
    return items[scores.index(low)] if second - low > _CLEAR_LEAD else None


def _option(candidate: CandidateLine) -> Option:
    name, threshold = candidate.feature, number_text(as_typed(candidate.threshold))
    return Option(f"{name} <= {threshold}", f"{name} ≤ {threshold}")


def leaf_size(dice: StableRandom) -> Exercise | None:
    story, least = dice.pick(STORIES), dice.between(2, 4)
    name, y = story.numbers[1], dice.several(10, 0, 1)
    if not 3 <= sum(y) <= 7:
        return None
    x = sorted(dice.sample(range(1, 21), 10))
    quick = [cut.scored.gain for cut in screening.cuts({name: x}, y)]
    places: list[int] = []
    for size in (1, least, least + 1):
        best, *tied = screening.highest(quick[size - 1 : len(x) - size])
        if tied or best + size - 1 in places:
            return None
        places.append(best + size - 1)
    found = lines_of(fit({name: x}, y, max_depth=1, min_samples_leaf=least).candidates(0))
    free, strict = found[places[0]], found[places[2]]
    right = next(each for each in found if each.chosen)
    winners = [free, right, strict]
    if sum(fixed(each.gain) == fixed(right.gain) for each in found[least - 1 : 1 - least]) > 1:
        return None  # as printed, it would look like a tie
    rest = [each for each in found if each.Index not in {one.Index for one in winners}]
    offered = sorted([*winners, dice.pick(rest)], key=lambda each: each.Index)
    return leaf_size_of(found, least, story.rows_table({name: x}, y), offered)


def best_with(found: Sequence[CandidateLine], least: int) -> list[CandidateLine]:
    """The best candidates that leave at least so many rows on each side."""
    allowed = [each for each in found if min(each.branch_rows) >= least]
    return [allowed[at] for at in screening.highest([each.gain for each in allowed])]


def leaf_size_of(
    found: list[CandidateLine], least: int, rows: Markup, offered: list[CandidateLine]
) -> Exercise:
    """`found` are one column's candidates, of which the limit bars the best."""
    free, right = best_with(found, 1)[0], best_with(found, least)[0]
    strict = [Mistake("more-than", _option(each).key) for each in best_with(found, least + 1)]
    gains = [[_option(each).label, fixed(each.gain)] for each in found]
    allowed = [as_typed(each.threshold) for each in found if min(each.branch_rows) >= least]
    return Exercise(
        [
            "Here are the rows, and the Gini gain of every threshold. With ",
            bold(f"min_samples_leaf = {least}"),
            ", which question does the root ask?",
        ],
        el("div.side-by-side", rows, table(["question", "gain"], gains)),
        "choice",
        (_option(right).key,),
        (
            Mistake("limit-ignored", _option(free).key),
            *strict,
            Mistake("gives-up", _NO_SPLIT.key),
        ),
        f"Cross out each threshold that leaves fewer than {least} rows on either side. "
        "The best of the rest wins.",
        [
            step(
                f"With no limit {_option(free).label} wins, but it parts the rows {_sizes(free)}."
            ),
            step(
                f"Only the thresholds from {number_text(allowed[0])} to "
                f"{number_text(allowed[-1])} leave at least {least} rows on each side."
            ),
            step(
                "The best of those is ",
                bold(_option(right).label),
                f", which parts them {_sizes(right)} and gains {fixed(right.gain)}.",
            ),
        ],
        (*map(_option, offered), _NO_SPLIT),
    )


def _sizes(candidate: CandidateLine) -> str:
    return " and ".join(map(str, candidate.branch_rows))
