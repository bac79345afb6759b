"""The search for a split as it should go, and as it goes with each of the usual bugs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from dtcore import textbook
from dtcore.textbook import Labels, Measure
from dtlab.exercises.checker.cases import Case

TIE = 1e-6  # wider than ours, as many solutions add a little to what they take a logarithm of
Cut = tuple[int, float]
Score = Callable[[Labels, Labels, Labels, Measure], float]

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
    "unsorted": _as_they_come,
    "unsorted#first seen": lambda values: _as_they_come(list(dict.fromkeys(values))),
    "unsorted#as in a set": lambda values: _as_they_come(list(set(values))),
    "whole-division": lambda values: [cut // 1 for cut in textbook.thresholds(values)],
}


@dataclass(frozen=True)
class Habit:
    """One way to search. The defaults are the right way."""

    score: Score = textbook.gain
    thresholds: Callable[[Sequence[float]], list[float]] = textbook.thresholds
    columns: Callable[[int], range] = range
    strictly: bool = False  # `<` sends a row left
    least: Callable[[int], int] = lambda rows: rows  # what it makes of min_samples_leaf
    gives_up: bool = False  # when the winner is barred
    extra_depth: int = 0

    def gains(self, case: Case, impurity: Measure) -> dict[Cut, float]:
        """Of each question that it tries and allows."""
        found, least = {}, 1 if self.gives_up else self.least(case.min_samples_leaf)
        for column in self.columns(case.width):
            for threshold in self.thresholds(case.values(column)):
                left, right = ([case.labels[i] for i in s] for s in case.sides(column, threshold))
                if min(len(left), len(right)) >= least:
                    found[column, threshold] = self.score(case.labels, left, right, impurity)
        return found

    def choices(self, case: Case, impurity: Measure) -> list[Cut | None]:
        """Every question that ties for best; and None, if it may ask nothing."""
        gains = self.gains(case, impurity)
        top = max(gains.values(), default=0.0)
        best = [cut for cut, gain in gains.items() if gain > top - TIE]
        least = case.min_samples_leaf if self.gives_up else 1
        allowed = [cut for cut in best if min(map(len, case.sides(*cut))) >= least]
        # Many books stop when nothing gains, and many go on, as we do.
        return [*allowed, None] if top < TIE or len(allowed) < len(best) else [*allowed]

    def could_choose(self, case: Case, impurity: Measure, cut: Cut | None) -> bool:
        choices = self.choices(case, impurity)
        if cut is None:
            return None in choices
        sides = case.sides(*cut, self.strictly)
        return any(each and each[0] == cut[0] and case.sides(*each) == sides for each in choices)

    def could_predict(
        self, case: Case, impurity: Measure, predicted: Sequence[int], depth: int = 0
    ) -> bool:
        """Whether some way of breaking ties grows a tree that says this of its training rows."""
        counts = [case.labels.count(label) for label in case.labels]
        is_leaf = len(set(predicted)) == 1 and case.labels.count(predicted[0]) == max(counts)
        too_deep = case.max_depth is not None and depth >= case.max_depth + self.extra_depth
        if too_deep or len(set(case.labels)) == 1:
            return is_leaf
        return any(
            is_leaf
            if cut is None
            else all(
                self.could_predict(
                    case.only(side), impurity, [predicted[i] for i in side], depth + 1
                )
                for side in case.sides(*cut)
            )
            for cut in self.choices(case, impurity)
        )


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
    "most-impure": Habit(score=lambda *split: -textbook.gain(*split)),
}
DEPTH_HABITS: Mapping[str, Habit] = {
    "one-too-deep": replace(RIGHT, extra_depth=1),
    "depth-from-one": replace(RIGHT, extra_depth=-1),
    "depth-ignored": replace(RIGHT, extra_depth=99),
}
