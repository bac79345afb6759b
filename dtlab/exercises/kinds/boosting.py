"""Boosting: one round of AdaBoost, of gradient boosting, and of XGBoost."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from dtcore.tree.questions import number_text
from dtlab.exercises.figures import table
from dtlab.exercises.kinds.common import STORIES, equals, if_apart, number_question, step
from dtlab.exercises.kinds.regression import COLUMNS, stump
from dtlab.exercises.question import Exercise, short
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, fraction


class WeightedRound(NamedTuple):
    """A round of AdaBoost after the first, so that the rows' weights differ."""

    weights: list[float]
    wrong: list[int]  # the rows that the round's stump gets wrong
    figure: Markup

    @property
    def error(self) -> float:
        return sum(self.weights[row] for row in self.wrong)

    @property
    def error_step(self) -> Markup:
        rows = " and ".join(str(row + 1) for row in self.wrong)
        total = " + ".join(short(self.weights[row]) for row in self.wrong)
        return step(f"The stump is wrong on rows {rows}, so e = {total}", equals(self.error))


def _weighted_round(dice: StableRandom) -> WeightedRound | None:
    story, n = dice.pick(STORIES), dice.between(5, 7)
    twentieths, wrong = dice.several(n, 1, 7), sorted(dice.sample(range(n), 2))
    if sum(twentieths) != 20 or sum(twentieths[row] for row in wrong) > 8:
        return None
    weights, y = [each / 20 for each in twentieths], dice.several(n, 0, 1)
    said = [y[row] ^ (row in wrong) for row in range(n)]
    if len(set(y)) == 1 or len(set(said)) == 1:
        return None
    rows = [
        [str(row + 1), short(weights[row]), story.label(y[row]), story.label(said[row])]
        for row in range(n)
    ]
    return WeightedRound(weights, wrong, table(["row", "weight", "truth", "stump says"], rows))


def adaboost_alpha(dice: StableRandom) -> Exercise | None:
    if (drawn := _weighted_round(dice)) is None:
        return None
    error, counted = drawn.error, len(drawn.wrong) / len(drawn.weights)
    odds = (1 - error) / error
    asked = number_question(
        [
            (
                "In one round of AdaBoost, a stump answers as below. With e for its error, its "
                "say is α = ln((1 − e) ÷ e). What is "
            ),
            bold("α"),
            "?",
        ],
        drawn.figure,
        math.log(odds),
        {
            "rows-counted": math.log((1 - counted) / counted),
            "half-alpha": math.log(odds) / 2,
            "log-key": math.log10(odds),
            "error-for-alpha": error,
        },
        "AdaBoost's error is not a share of the rows. It is the total weight of the wrong ones.",
        [
            drawn.error_step,
            step("α = ln ", fraction(short(1 - error), short(error)), equals(math.log(odds))),
            step("Some books halve every α. That changes no vote."),
        ],
    )
    return if_apart(asked)


def adaboost_weights(dice: StableRandom) -> Exercise | None:
    if (drawn := _weighted_round(dice)) is None:
        return None
    row = dice.pick(drawn.wrong) if dice.between(0, 2) else dice.between(0, len(drawn.weights) - 1)
    error, weight, is_wrong = drawn.error, drawn.weights[row], row in drawn.wrong
    odds, total = (1 - error) / error, 2 * (1 - error)
    raised = weight * odds if is_wrong else weight
    # Raising the right rows in place of the wrong ones gives another total.
    contrary = (weight if is_wrong else weight * odds) / (error + (1 - error) * odds)
    mistakes = {"not-rescaled": raised, "right-rows-raised": contrary}
    own = (
        step(f"Row {row + 1} is wrong: {short(weight)} × {short(odds)}", equals(raised))
        if is_wrong
        else step(f"Row {row + 1} is right, so it stays at {short(weight)} for now.")
    )
    asked = number_question(
        [
            "In one round of AdaBoost, a stump answers as below. What is the ",
            bold(f"weight of row {row + 1}"),
            " in the next round, when the weights add up to 1 again?",
        ],
        drawn.figure,
        raised / total,
        mistakes,
        "The error e is the total weight of the wrong rows. Multiply each of their weights by "
        "(1 − e) ÷ e. Then divide every weight by the new total.",
        [
            drawn.error_step,
            step("Wrong rows grow by ", fraction(short(1 - error), short(error)), equals(odds)),
            own,
            step(f"new total = {short(error)} × {short(odds)} + {short(1 - error)}", equals(total)),
            step("new weight = ", fraction(short(raised), short(total)), equals(raised / total)),
        ],
    )
    return if_apart(asked)


def residual_step(dice: StableRandom) -> Exercise | None:
    (name, target), x = dice.pick(COLUMNS), sorted(dice.sample(range(1, 13), 6))
    cut, rate, row = dice.between(2, 4), dice.pick((0.1, 0.2, 0.5)), dice.between(0, 5)
    y = [dice.between(2, 12) + 10 * (at >= cut) for at in range(6)]
    leaf = range(cut) if row < cut else range(cut, 6)
    if sum(y) % 6 or sum(y[at] for at in leaf) % len(leaf):
        return None  # these means would not suit a pencil
    start = fmean(y)
    residuals = [each - start for each in y]
    model, threshold = stump(name, x, residuals), (x[cut - 1] + x[cut]) / 2
    if model.tree_.splits.threshold[0] != threshold:
        return None
    value = float(model.predict([[x[row]]])[0])
    working = ", ".join(f"{y[at]} − {short(start)} = {short(residuals[at])}" for at in leaf)
    asked = number_question(
        [
            (
                f"Gradient boosting starts by predicting the mean, {short(start)}, for every row. "
                f"Its first tree asks {name} ≤ {number_text(threshold)}, and the learning rate "
                f"is {rate}. "
            ),
            bold(f"What does it predict for row {row + 1}"),
            " after this round?",
        ],
        table(["row", name, target], [[str(at + 1), str(x[at]), str(y[at])] for at in range(6)]),
        start + rate * value,
        {
            "whole-step": start + value,
            "residual-reversed": start - rate * value,
            "own-residual": start + rate * residuals[row],
            "target-for-residual": start + rate * (start + value),
            "step-alone": rate * value,
        },
        "A residual is the true number less the prediction. The row's leaf holds the mean of its "
        "rows' residuals. Add the learning rate times that to the old prediction.",
        [
            step(f"The residuals in row {row + 1}'s leaf: {working}."),
            step("The leaf's value is their mean", equals(value)),
            step(f"{short(start)} + {rate} × {_bracketed(value)}", equals(start + rate * value)),
        ],
    )
    return if_apart(asked)


def xgboost_gain(dice: StableRandom) -> Exercise | None:
    (name, _), penalty = dice.pick(COLUMNS), dice.between(1, 3)
    left, right = dice.several(dice.between(2, 3), -5, 1), dice.several(dice.between(2, 3), -1, 5)
    left, right = dice.shuffled([left, right])
    both = left + right
    x = sorted(dice.sample(range(1, 10), len(both)))

    def similarity(residuals: Sequence[int]) -> float:
        return sum(residuals) ** 2 / (len(residuals) + penalty)

    def gain(score: Callable[[Sequence[int]], float]) -> float:
        return score(left) + score(right) - score(both)

    def working(label: str, residuals: Sequence[int]) -> Markup:
        ratio = fraction(f"{_bracketed(sum(residuals))}²", f"{len(residuals)} + {penalty}")
        return step(f"{label}: similarity ", ratio, equals(similarity(residuals)))

    if not 1 < gain(similarity) < 10:
        return None
    threshold = number_text((x[len(left) - 1] + x[len(left)]) / 2)
    terms = (short(similarity(each)) for each in (left, right, both))
    asked = number_question(
        [
            (
                f"XGBoost tries the split {name} ≤ {threshold} on these residuals, with squared "
                f"error and λ = {penalty}. What is the "
            ),
            bold("gain"),
            ": the two branches' similarity scores, less the node's own?",
        ],
        table(
            ["row", name, "residual"],
            [[str(at + 1), str(x[at]), short(both[at])] for at in range(len(x))],
        ),
        gain(similarity),
        {
            "lambda-left-out": gain(lambda rows: sum(rows) ** 2 / len(rows)),
            "squared-first": gain(lambda rows: sum(r * r for r in rows) / (len(rows) + penalty)),
            "parent-kept": similarity(left) + similarity(right),
            "half-gain": gain(similarity) / 2,
        },
        "A node's similarity is (the sum of its residuals)² ÷ (its number of rows + λ).",
        [
            *map(working, ("yes", "no", "all rows"), (left, right, both)),
            step("gain = {} + {} − {}".format(*terms), equals(gain(similarity))),
        ],
    )
    return if_apart(asked)


def _bracketed(value: float) -> str:
    return f"({short(value)})" if value < 0 else short(value)
