"""Trees that predict a number."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, median, variance
from typing import Any

import pandas as pd

from dtcore import DecisionTreeRegressor
from dtcore.tree.questions import number_text
from dtlab.exercises.figures import table
from dtlab.exercises.kinds.common import equals, if_apart, number_question, step, weighted
from dtlab.exercises.kinds.gain import gain_mistakes
from dtlab.exercises.question import Exercise, short
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, fraction

COLUMNS = (("distance", "minutes"), ("rooms", "rent"), ("hours", "mark"), ("weeks", "height"))


def variance_reduction(dice: StableRandom) -> Exercise | None:
    n_left, n_right = dice.pick(((2, 3), (3, 2), (2, 4), (4, 2)))
    left, right = dice.several(n_left, 1, 7), dice.several(n_right, 4, 12)
    if sum(left) % n_left or sum(right) % n_right or 10 * sum(left + right) % (n_left + n_right):
        return None  # these means would not suit a pencil
    (name, target), x = dice.pick(COLUMNS), sorted(dice.sample(range(1, 10), n_left + n_right))
    model = stump(name, x, left + right)
    if not model.get_depth():
        return None
    test = f"{name} ≤ {number_text((x[n_left - 1] + x[n_left]) / 2)}"
    figure = _rows(name, x, target, left + right)
    branches = {"yes": left, "no": right}
    return if_apart(variance_of(f"The split is {test}.", target, figure, branches))


def variance_of(
    opening: str, target: str, figure: Markup, branches: Mapping[str, Sequence[float]]
) -> Exercise:
    y = [value for group in branches.values() for value in group]
    x = [f"branch {at}" for at, group in enumerate(branches.values()) for _ in group]
    model = stump("x", x, y)
    before, found = float(model.tree_.impurity[0]), model.candidates(0).iloc[0]
    impurities, after = [before, *found.branch_impurities], before - found.gain
    names, groups = ["all rows", *branches], [y, *branches.values()]

    def fall(whole: float, *parts: float) -> float:
        return whole - fmean(parts, list(found.branch_rows))

    mistakes = gain_mistakes(before, found)
    if min(map(len, groups)) > 1:
        mistakes["sample-variance"] = fall(*(variance(map(float, group)) for group in groups))
    mistakes["sum-of-squares"] = found.gain * len(y)
    mistakes["standard-deviation"] = fall(*(math.sqrt(max(0, each)) for each in impurities))
    return number_question(
        [f"{opening} By how much does it ", bold("reduce the variance"), f" of {target}?"],
        figure,
        found.gain,
        mistakes,
        "A group's variance is the mean squared distance from its own mean. Weight each branch's "
        "variance by its share of the rows, and take the sum from the variance of all the rows.",
        [
            *map(_variance_step, names, groups, impurities),
            step("after the split = ", weighted(found.branch_rows, impurities[1:]), equals(after)),
            step(f"reduction = {short(before)} − {short(after)}", equals(found.gain)),
        ],
    )


def _variance_step(label: str, group: Sequence[float], impurity: float) -> Markup:
    mean = fmean(group)
    squares = fraction(" + ".join(f"{short(abs(y - mean))}²" for y in group), str(len(group)))
    return step(f"{label}: mean {short(mean)}, variance ", squares, equals(impurity))


def leaf_value(dice: StableRandom) -> Exercise | None:
    (name, target), x = dice.pick(COLUMNS), dice.sample(range(1, 13), 8)
    y = [dice.between(2, 12) + 8 * (value > 6) for value in x]
    model, new = stump(name, x, y), dice.between(1, 12)
    threshold = float(model.tree_.splits.threshold[0])
    if new in x or sum((a <= threshold) == (new <= threshold) for a in x) not in (4, 5):
        return None
    return if_apart(leaf_value_of(model, name, x, target, y, new))


def leaf_value_of(
    model: Any, name: str, x: Sequence[float], target: str, y: Sequence[float], new: float
) -> Exercise:
    threshold = float(model.tree_.splits.threshold[0])
    reached = [b for a, b in zip(x, y, strict=True) if (a <= threshold) == (new <= threshold)]
    right, other = model.predict([[new], [max(x) if new <= threshold else min(x)]])
    test = f"{name} ≤ {number_text(threshold)}"
    mean = fraction(" + ".join(map(number_text, reached)), str(len(reached)))
    return number_question(
        [
            f"A tree grown on these rows asks one question: {test}. What {target} does it ",
            bold("predict"),
            f" for a new row with {name} = {number_text(new)}?",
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


def stump(name: str, x: Sequence[float | str], y: Sequence[float]) -> Any:
    model = DecisionTreeRegressor(max_depth=1, categorical="multiway")
    return model.fit(pd.DataFrame({name: x}), list(y))


def _rows(name: str, x: Sequence[float], target: str, y: Sequence[float]) -> Markup:
    rows = [[str(at + 1), number_text(x[at]), number_text(y[at])] for at in range(len(x))]
    return table(["row", name, target], rows)
