"""The search for a split as it should go, and as it goes with each of the usual bugs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from operator import ge, gt, le, lt

from dtcore import textbook
from dtcore.textbook import Labels, Measure
from dtlab.exercises.checker.cases import Case, Row

TIE = 1e-6  # wider than ours, as many solutions add a little to what they take a logarithm of
Cut = tuple[int, float]
Score = Callable[[Labels, Labels, Labels, Measure], float]
Test = Callable[[float, float], bool]  # of a value and a threshold
Question = tuple[float, list[int], list[int]]  # a threshold, and the rows scored on each side

WRONG_GAINS: Mapping[str, Score] = {
    "unweighted": lambda both, left, right, mix: mix(both) - (mix(left) + mix(right)) / 2,
    "children-added": lambda both, left, right, mix: mix(both) - mix(left) - mix(right),
    "weights-swapped": lambda both, left, right, mix: (
        mix(both) - (len(right) * mix(left) + len(left) * mix(right)) / len(both)
    ),
}


def _as_they_come(values: Sequence[float]) -> list[float]:
    return [(first + second) / 2 for first, second in pairwise(values)]


WRONG_THRESHOLDS: Mapping[str, Callable[[Sequence[float]], list[float]]] = {
    "last-threshold": lambda values: textbook.thresholds(values)[:-1],
    "first-threshold": lambda values: textbook.thresholds(values)[1:],
    "last-threshold#by row": lambda values: _as_they_come(sorted(values)[:-1]),
    "first-threshold#by row": lambda values: _as_they_come(sorted(values)[1:]),
    "unsorted": _as_they_come,
    "unsorted#first seen": lambda values: _as_they_come(list(dict.fromkeys(values))),
    "unsorted#as in a set": lambda values: _as_they_come(list(set(values))),
    "whole-division": lambda values: [cut // 1 for cut in textbook.thresholds(values)],
}


def _compared(goes_left: Test, goes_right: Test, case: Case, column: int) -> list[Question]:
    """Each value is a threshold, and each side has a test of its own."""
    values = case.values(column)

    def side(test: Test, threshold: float) -> list[int]:
        return [i for i, value in enumerate(values) if test(value, threshold)]

    return [(each, side(goes_left, each), side(goes_right, each)) for each in sorted(set(values))]


def _swept(
    order: Callable[[float, int], tuple[float, ...]],
    case: Case,
    column: int,
    *,
    parts_equals: bool = False,
    last: int | None = None,
) -> list[Question]:
    """The rows move to the left one at a time, in an order of their values and labels."""
    values = case.values(column)
    rows = sorted(range(len(values)), key=lambda i: order(values[i], case.labels[i]))
    return [
        ((values[low] + values[high]) / 2, rows[:moved], rows[moved:])
        for moved, (low, high) in enumerate(pairwise(rows[:last]), 1)
        if parts_equals or values[low] != values[high]
    ]


def _best(gains: Mapping[Cut, float]) -> list[Cut]:
    top = max(gains.values(), default=0.0)
    return [cut for cut, gain in gains.items() if gain > top - TIE]


def _latest(gains: Mapping[Cut, float]) -> list[Cut]:
    """The last that beats a score which stays at 0, or lower."""
    start = max((place for place, gain in enumerate(gains.values()) if gain > TIE), default=0)
    return list(gains)[start:]


def _best_of_latest_column(gains: Mapping[Cut, float]) -> list[Cut]:
    columns = {column for column, _ in _latest(gains)}
    parts = ({cut: gain for cut, gain in gains.items() if cut[0] == each} for each in columns)
    return [cut for part in parts for cut in _best(part)]


@dataclass(frozen=True)
class Habit:
    """One way to search. The defaults are the right way."""

    score: Score = textbook.gain
    thresholds: Callable[[Sequence[float]], list[float]] = textbook.thresholds
    questions: Callable[[Case, int], list[Question]] | None = None  # in place of `thresholds`
    columns: Callable[[int], range] = range
    keeps: Callable[[Mapping[Cut, float]], list[Cut]] = _best
    stops: Callable[[float], bool] = lambda top: top < TIE  # given the best score
    strictly: bool = False  # `<` sends a row left
    least: Callable[[int], int] = lambda rows: rows  # what it makes of min_samples_leaf
    gives_up: bool = False  # when the winner is barred
    extra_depth: int = 0
    steps: tuple[int, int] = (1, 1)  # added to the depth, going left and going right

    def gains(self, case: Case, impurity: Measure) -> dict[Cut, float]:
        """Of each question that it tries and allows."""
        found: dict[Cut, float] = {}
        least = 1 if self.gives_up else self.least(case.min_samples_leaf)
        for column in self.columns(case.width):
            for threshold, *sides in (self.questions or self._at_thresholds)(case, column):
                left, right = ([case.labels[i] for i in side] for side in sides)
                if min(len(left), len(right)) >= least:
                    gain = self.score(case.labels, left, right, impurity)
                    found[column, threshold] = max(gain, found.get((column, threshold), gain))
        return found

    def _at_thresholds(self, case: Case, column: int) -> list[Question]:
        return [(each, *case.sides(column, each)) for each in self.thresholds(case.values(column))]

    def choices(self, case: Case, impurity: Measure) -> list[Cut | None]:
        """Every question that ties for best; and None, if it may ask nothing."""
        gains = self.gains(case, impurity)
        top, best = max(gains.values(), default=0.0), self.keeps(gains)
        least = case.min_samples_leaf if self.gives_up else 1
        allowed = [cut for cut in best if min(map(len, case.sides(*cut))) >= least]
        # Many books stop when nothing gains, and many go on, as we do.
        return [*allowed, None] if self.stops(top) or len(allowed) < len(best) else [*allowed]

    def could_choose(self, case: Case, impurity: Measure, cut: Cut | None) -> bool:
        choices = self.choices(case, impurity)
        if cut is None:
            return None in choices
        sides = case.sides(*cut, self.strictly)
        return any(each and each[0] == cut[0] and case.sides(*each) == sides for each in choices)

    def could_predict(
        self, case: Case, impurity: Measure, predicted: Mapping[Row, int], depth: int = 0
    ) -> bool:
        """Whether some way of breaking ties grows a tree that says this of these rows."""
        counts, said = [case.labels.count(label) for label in case.labels], {*predicted.values()}
        is_leaf = len(said) == 1 and case.labels.count(said.pop()) == max(counts)
        too_deep = case.max_depth is not None and depth >= case.max_depth + self.extra_depth
        if too_deep or len(set(case.labels)) == 1:
            return is_leaf
        return any(
            is_leaf
            if cut is None
            else all(
                self.could_predict(side, impurity, reaching, depth + step)
                for (side, reaching), step in zip(
                    _branches(case, cut, predicted), self.steps, strict=True
                )
            )
            for cut in self.choices(case, impurity)
        )


def _branches(
    case: Case, cut: Cut, predicted: Mapping[Row, int]
) -> list[tuple[Case, dict[Row, int]]]:
    """A new row between the two sides is dropped, as the threshold may stand anywhere there."""
    column, (left, right) = cut[0], map(case.only, case.sides(*cut))
    low, high = max(left.values(column)), min(right.values(column))
    return [
        (left, {row: label for row, label in predicted.items() if row[column] <= low}),
        (right, {row: label for row, label in predicted.items() if row[column] >= high}),
    ]


RIGHT = Habit()
# What follows a # tells apart two ways to make one mistake.
HABITS: Mapping[str, Habit] = {
    "limit-ignored": Habit(least=lambda _: 1),
    "more-than": Habit(least=lambda rows: rows + 1),
    "gives-up": Habit(gives_up=True),
    "wrong-side": Habit(strictly=True),
    "last-column": Habit(columns=lambda width: range(width - 1)),
    "last-column#of several": Habit(columns=lambda width: range(max(1, width - 1))),
    "first-column": Habit(columns=lambda width: range(1, width)),
    "first-column#only": Habit(columns=lambda width: range(min(1, width - 1), width)),
    "one-column": Habit(columns=lambda _: range(1)),
    "one-column#the last": Habit(columns=lambda width: range(width - 1, width)),
    **{name: Habit(thresholds=wrong) for name, wrong in WRONG_THRESHOLDS.items()},
    **{name: Habit(score=wrong) for name, wrong in WRONG_GAINS.items()},
    "most-impure": Habit(score=lambda *split: -textbook.gain(*split), stops=lambda top: top > -TIE),
    "one-column#each anew": Habit(keeps=_best_of_latest_column),
    "score-not-kept": Habit(keeps=_latest),
    "wrong-side#neither": Habit(questions=partial(_compared, lt, gt)),
    "both-sides": Habit(questions=partial(_compared, le, ge)),
    "last-threshold#swept": Habit(questions=partial(_swept, lambda value, _: (value,), last=-1)),
    "unsorted#swept": Habit(questions=partial(_swept, lambda *_: ())),
    "equal-values": Habit(questions=partial(_swept, lambda value, _: (value,), parts_equals=True)),
    "equal-values#by label": Habit(
        questions=partial(_swept, lambda *pair: pair, parts_equals=True)
    ),
}
DEPTH_HABITS: Mapping[str, Habit] = {
    "one-too-deep": replace(RIGHT, extra_depth=1),
    "depth-from-one": replace(RIGHT, extra_depth=-1),
    "depth-ignored": replace(RIGHT, extra_depth=99),
    "depth-ignored#left": replace(RIGHT, steps=(0, 1)),
    "depth-ignored#right": replace(RIGHT, steps=(1, 0)),
}
