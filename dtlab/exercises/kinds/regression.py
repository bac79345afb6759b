"""Trees that predict a number."""

import math
from statistics import fmean, median, variance
from typing import Any

import pandas as pd

from dtcore import DecisionTreeRegressor
from dtcore.tree.questions import number_text
from dtlab.exercises.figures import table
from dtlab.exercises.kinds.common import equals, number_question, step, weighted
from dtlab.exercises.kinds.gain import gain_mistakes
from dtlab.exercises.question import Exercise, short
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, fraction

_COLUMNS = (("distance", "minutes"), ("rooms", "rent"), ("hours", "mark"), ("weeks", "height"))


def variance_reduction(dice: StableRandom) -> Exercise | None:
    n_left, n_right = dice.pick(((2, 3), (3, 2), (2, 4), (4, 2)))
    left, right = dice.several(n_left, 1, 7), dice.several(n_right, 4, 12)
    groups = {"all rows": left + right, "yes": left, "no": right}
    if sum(left) % n_left or sum(right) % n_right or 10 * sum(left + right) % (n_left + n_right):
        return None  # these means would not suit a pencil
    (name, target), x = dice.pick(_COLUMNS), sorted(dice.sample(range(1, 10), n_left + n_right))
    model = _stump(name, x, left + right)
    if not model.get_depth():
        return None
    before, found = float(model.tree_.impurity[0]), model.candidates(0).iloc[n_left - 1]
    impurities, after = [before, *found.branch_impurities], before - found.gain

    def fall(whole: float, *parts: float) -> float:
        return whole - fmean(parts, (n_left, n_right))

    mistakes = gain_mistakes(before, found) | {
        "sample-variance": fall(*(variance(map(float, group)) for group in groups.values())),
        "sum-of-squares": found.gain * len(x),
        "standard-deviation": fall(*(math.sqrt(max(0, each)) for each in impurities)),
    }
    test = f"{name} ≤ {number_text(found.threshold)}"
    return number_question(
        [
            f"The split is {test}. By how much does it ",
            bold("reduce the variance"),
            f" of {target}?",
        ],
        _rows(name, x, target, left + right),
        found.gain,
        mistakes,
        "A group's variance is the mean squared distance from its own mean. Weight each branch's "
        "variance by its share of the rows, and take the sum from the variance of all the rows.",
        [
            *map(_variance_step, groups, groups.values(), impurities),
            step("after the split = ", weighted(found.branch_rows, impurities[1:]), equals(after)),
            step(f"reduction = {short(before)} − {short(after)}", equals(found.gain)),
        ],
    )


def _variance_step(label: str, group: list[int], impurity: float) -> Markup:
    mean = fmean(group)
    squares = fraction(" + ".join(f"{short(abs(y - mean))}²" for y in group), str(len(group)))
    return step(f"{label}: mean {short(mean)}, variance ", squares, equals(impurity))


def leaf_value(dice: StableRandom) -> Exercise | None:
    (name, target), x = dice.pick(_COLUMNS), dice.sample(range(1, 13), 8)
    y = [dice.between(2, 12) + 8 * (value > 6) for value in x]
    model = _stump(name, x, y)
    threshold, new = float(model.tree_.splits.threshold[0]), dice.between(1, 12)
    reached = [b for a, b in zip(x, y, strict=True) if (a <= threshold) == (new <= threshold)]
    if new in x or len(reached) not in (4, 5):
        return None
    right, other = model.predict([[new], [99 if new <= threshold else 0]])
    test = f"{name} ≤ {number_text(threshold)}"
    mean = fraction(" + ".join(map(str, reached)), str(len(reached)))
    return number_question(
        [
            f"A tree grown on these rows asks one question: {test}. What {target} does it ",
            bold("predict"),
            f" for a new row with {name} = {new}?",
        ],
        _rows(name, x, target, y),
        right,
        {"median": median(reached), "all-rows": fmean(y), "other-leaf": other},
        "Find the training rows that give the same answer to the question as the new row does. "
        "The leaf predicts their mean.",
        [
            step(
                f"The new row answers “{'yes' if new <= threshold else 'no'}”, as do "
                f"{len(reached)} of the training rows."
            ),
            step("Their mean is ", mean, equals(right)),
        ],
    )


def _stump(name: str, x: list[int], y: list[int]) -> Any:
    return DecisionTreeRegressor(max_depth=1).fit(pd.DataFrame({name: x}), y)


def _rows(name: str, x: list[int], target: str, y: list[int]) -> Markup:
    rows = [[str(at + 1), str(x[at]), str(y[at])] for at in range(len(x))]
    return table(["row", name, target], rows)
