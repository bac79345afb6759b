"""Each function that can be checked: how to ask it, what is right, and how it tends to go wrong."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from dtcore import textbook
from dtcore.textbook import Labels, Measure
from dtlab.exercises.checker import returned, working
from dtlab.exercises.checker.base import MEASURES, Assignment, Reading, Shown
from dtlab.exercises.checker.cases import Case
from dtlab.exercises.checker.conventions import Convention, Function
from dtlab.exercises.checker.returned import BadReturnError
from dtlab.exercises.checker.searches import (
    HABITS,
    RIGHT,
    WRONG_GAINS,
    WRONG_THRESHOLDS,
    Cut,
    Habit,
)
from dtlab.views.numbers import fixed

CLOSE = 1e-3  # so that a result may be rounded to three decimals


def _near(formula: Callable[[Case], float], close: float = CLOSE) -> Callable[[float, Case], bool]:
    return lambda got, case: abs(got - formula(case)) <= close


def _shares(labels: Labels) -> list[float]:
    return [labels.count(each) / len(labels) for each in set(labels)]


class ImpurityAssignment(Assignment[float]):
    returns = "a number"
    layouts = (
        *((role,) for role in ("labels", "joined", "counts", "shares", "counter", "share")),
        ("joined", "target"),
        ("rows", "labels"),
        ("first", "second"),
    )

    def __init__(self, impurity: Measure, wrong: Mapping[str, Measure]) -> None:
        self.impurity, self.name = impurity, impurity.__name__
        self.signature = f"{self.name}(labels)"
        self.wrong = {"sign": lambda labels: -impurity(labels), **wrong}

    def read(self, value: object, reading: Reading, case: Case) -> float:
        return returned.number(value)

    def is_right(self, got: float, reading: Reading, case: Case) -> bool:
        return abs(got - self.impurity(case.labels)) <= CLOSE

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[float, Case], bool]]:
        def of_labels(wrong: Measure, close: float = CLOSE) -> Callable[[float, Case], bool]:
            return _near(lambda case: wrong(case.labels), close)

        found = {name: of_labels(wrong) for name, wrong in self.wrong.items()}
        return {**found, "rounding": of_labels(self.impurity, 0.051)}

    def show(self, got: float | None, reading: Reading, case: Case) -> Shown:
        given = [f"labels = {working.labels_text(case.labels, reading.convention)}"]
        return Shown(given, working.impurity_text(case.labels, self.impurity), _number(got))


def _number(got: float | None) -> str:
    return "" if got is None else fixed(got) if math.isfinite(got) else str(got)


GINI = ImpurityAssignment(
    textbook.gini,
    {
        "not-subtracted": lambda labels: 1 - textbook.gini(labels),
        "entropy-for-gini": textbook.entropy,
        "error-rate": lambda labels: 1 - max(_shares(labels)),
        "not-squared": lambda _: 0,
        "not-squared#doubled": lambda _: -1,
        "counts-for-shares": lambda labels: 1 - len(labels) ** 2 * (1 - textbook.gini(labels)),
        "each-row": lambda labels: 1 - sum(len(labels) * p**3 for p in _shares(labels)),
    },
)
ENTROPY = ImpurityAssignment(
    textbook.entropy,
    {
        "natural-log": lambda labels: textbook.entropy(labels) * math.log(2),
        "log-ten": lambda labels: textbook.entropy(labels) * math.log10(2),
        "gini-for-entropy": textbook.gini,
        "counts-for-shares": lambda labels: (
            len(labels) * (textbook.entropy(labels) - math.log2(len(labels)))
        ),
        "each-row": lambda labels: -sum(len(labels) * p**2 * math.log2(p) for p in _shares(labels)),
    },
)


def _parted(case: Case) -> tuple[Labels, Labels, Labels]:
    left, right = case.sides(case.column, case.threshold)
    return case.labels, case.only(left).labels, case.only(right).labels


class GainAssignment(Assignment[float]):
    name, signature, returns = "gain", "gain(labels, left, right)", "a number"
    layouts = (
        ("labels", "left", "right"),
        ("left", "right"),
        ("labels", "branches"),
        ("branches",),
        ("labels", "mask"),
        ("labels", "values", "threshold"),
        ("rows", "labels", "column", "threshold"),
        ("joined", "column", "threshold"),
        ("joined", "column", "threshold", "target"),
        ("rows", "labels", "column"),
        ("joined", "column", "target"),
        ("labels", "left places", "right places"),
        ("counts", "left counts", "right counts"),
        ("joined", "left joined", "right joined"),
        ("left", "right", "before"),
        ("left joined", "right joined", "before"),
    )

    def readings(self, function: Function, convention: Convention) -> list[Reading]:
        # "Information gain" is by entropy in most books, and by Gini in some.
        by_entropy = "info" in getattr(function, "__name__", "").lower()
        return [Reading(convention, each) for each in MEASURES[:: -1 if by_entropy else 1]]

    def suits(self, case: Case) -> bool:
        return all(_parted(case))

    def read(self, value: object, reading: Reading, case: Case) -> float:
        return returned.number(value)

    def is_right(self, got: float, reading: Reading, case: Case) -> bool:
        return abs(got - textbook.gain(*_parted(case), reading.impurity)) <= CLOSE

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[float, Case], bool]]:
        mix = reading.impurity

        def gain(case: Case) -> float:
            return textbook.gain(*_parted(case), mix)

        def by(name: str) -> Callable[[Case], float]:
            return lambda case: WRONG_GAINS[name](*_parted(case), mix)

        def strictly(case: Case) -> float:
            return gain(replace(case, threshold=case.threshold - 1e-9))

        formulas: dict[str, Callable[[Case], float]] = {
            **{name: by(name) for name in WRONG_GAINS},
            "impurity-after": lambda case: mix(case.labels) - gain(case),
            "impurity-before": lambda case: mix(case.labels),
            "sign": lambda case: -gain(case),
            "natural-log": lambda case: gain(case) * math.log(2),
            "log-ten": lambda case: gain(case) * math.log10(2),
            "wrong-side": strictly,
        }
        found = {name: _near(formula) for name, formula in formulas.items()}
        return {**found, "rounding": _near(gain, 0.0051)}

    def show(self, got: float | None, reading: Reading, case: Case) -> Shown:
        given = [
            f"{name} = {working.labels_text([int(each) for each in labels], reading.convention)}"
            for name, labels in zip(("labels", "left  ", "right "), _parted(case), strict=True)
        ]
        if reading.convention.takes("threshold"):
            given += [f"values = {case.values(case.column)}", f"threshold = {case.threshold}"]
        expected = working.gain_text(case, (case.column, case.threshold), reading.impurity)
        return Shown(given, f"{expected}, by {reading.impurity.__name__}", _number(got))


class ThresholdsAssignment(Assignment[list[float]]):
    name, signature, returns = "thresholds", "thresholds(values)", "a list of numbers"
    layouts = (("values",), ("rows", "column"))

    def ask(self, function: Function, reading: Reading, case: Case) -> object:
        return returned.plain(super().ask(function, reading, case))  # a generator runs here

    def read(self, value: object, reading: Reading, case: Case) -> list[float]:
        if not isinstance(value, list):
            raise BadReturnError
        return [returned.number(each) for each in value]

    def is_right(self, got: list[float], reading: Reading, case: Case) -> bool:
        useful = [each for each in got if all(case.sides(case.column, each))]
        return self._parts_as(textbook.thresholds)(useful, case)

    def remark(self, got: list[float], case: Case) -> str:
        is_idle = any(not all(case.sides(case.column, each)) for each in got)
        return (
            "Some of its thresholds send every row one way, so the search must skip those."
            * is_idle
        )

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[list[float], Case], bool]]:
        wrong: Mapping[str, Callable[[Sequence[float]], list[float]]] = {
            **WRONG_THRESHOLDS,
            "wrong-side": lambda values: sorted(set(values))[1:],
        }
        return {name: self._parts_as(each) for name, each in wrong.items()}

    @staticmethod
    def _parts_as(
        thresholds: Callable[[Sequence[float]], list[float]],
    ) -> Callable[[list[float], Case], bool]:
        def alike(got: list[float], case: Case) -> bool:
            theirs, ours = (
                {len(case.sides(case.column, each)[0]) for each in cuts}
                for cuts in (got, thresholds(case.values(case.column)))
            )
            return theirs == ours

        return alike

    def show(self, got: list[float] | None, reading: Reading, case: Case) -> Shown:
        values = case.values(case.column)
        expected = f"{textbook.thresholds(values)}, one in each space of {sorted(set(values))}"
        return Shown([f"values = {values}"], expected, "" if got is None else str(got))


class SplitAssignment(Assignment[list[object]]):
    name, signature = "split", "split(rows, labels, column, threshold)"
    returns = "the left rows, their labels, the right rows and their labels"
    layouts = (
        ("rows", "labels", "column", "threshold"),
        ("rows", "column", "threshold"),
        ("joined", "column", "threshold"),
        ("values", "labels", "threshold"),
        ("values", "threshold"),
    )

    def suits(self, case: Case) -> bool:
        return all(_parted(case))

    def read(self, value: object, reading: Reading, case: Case) -> list[object]:
        parts = returned.plain(list(value.values()) if isinstance(value, dict) else value)
        if not isinstance(parts, list):
            raise BadReturnError
        return parts

    def is_right(self, got: list[object], reading: Reading, case: Case) -> bool:
        values, sides = case.values(case.column), case.sides(case.column, case.threshold)
        orders: Sequence[Callable[[int], tuple[object, ...]]] = (  # it may sort the rows first
            lambda i: (i,),
            lambda i: (values[i],),
            lambda i: (values[i], case.labels[i]),
            lambda i: (values[i], case.rows[i], case.labels[i]),
        )
        return any(
            self._holds(got, reading, case, *(sorted(side, key=order) for side in sides))
            for order in orders
        )

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[list[object], Case], bool]]:
        def sides(case: Case, strictly: bool = False) -> tuple[list[int], list[int]]:
            return case.sides(case.column, case.threshold, strictly)

        return {
            "wrong-side": lambda got, case: self._holds(got, reading, case, *sides(case, True)),
            "sides-swapped": lambda got, case: self._holds(got, reading, case, *sides(case)[::-1]),
            "wrong-side#neither": lambda got, case: self._holds(
                got, reading, case, sides(case, True)[0], sides(case)[1]
            ),
        }

    @staticmethod
    def _holds(
        got: list[object], reading: Reading, case: Case, left: list[int], right: list[int]
    ) -> bool:
        """Whether `got` is these two sides, in any of the usual shapes."""
        convention, every = reading.convention, range(len(case.rows))
        labels = [convention.label(each) for each in case.labels]
        table = list(map(list, case.rows))
        if convention.takes("joined"):
            table = [[*row, label] for row, label in zip(table, labels, strict=True)]  # type: ignore[list-item]
        rows: Sequence[object] = case.values(0) if convention.takes("values") else table
        pairs = [[row, label] for row, label in zip(rows, labels, strict=True)]
        (rl, rr), (ll, lr), (pl, pr) = (
            ([items[i] for i in left], [items[i] for i in right]) for items in (rows, labels, pairs)
        )
        masks = [[i in side for i in every] for side in (left, right)]
        return got in (
            [rl, ll, rr, lr], [rl, rr, ll, lr], [ll, rl, lr, rr], [[rl, ll], [rr, lr]],
            [[rl, rr], [ll, lr]], [rl, rr], [ll, lr], [pl, pr], [left, right], masks, masks[0],
        )  # fmt: skip

    def show(self, got: list[object] | None, reading: Reading, case: Case) -> Shown:
        given = working.table_lines(case, reading.convention)
        given.append(f"column = {case.column}, threshold = {case.threshold}")
        left, right = (
            [list(case.rows[i]) for i in side] for side in case.sides(case.column, case.threshold)
        )
        return Shown(given, f"{left} left and {right} right", "" if got is None else str(got))


class MajorityAssignment(Assignment[int]):
    name, signature, returns = "majority", "majority(labels)", "a label"
    layouts = (("labels",), ("joined",), ("joined", "target"), ("counter",))

    def read(self, value: object, reading: Reading, case: Case) -> int:
        return returned.label(value)

    def is_right(self, got: int, reading: Reading, case: Case) -> bool:
        return case.labels.count(got) == max(map(case.labels.count, case.labels))

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[int, Case], bool]]:
        return {"largest-label": lambda got, case: got == max(case.labels)}

    def show(self, got: int | None, reading: Reading, case: Case) -> Shown:
        label, commonest = reading.convention.label, int(textbook.majority(case.labels))
        return Shown(
            [f"labels = {working.labels_text(case.labels, reading.convention)}"],
            f"{label(commonest)!r}, with {case.labels.count(commonest)} of the {len(case.labels)}",
            "" if got is None else repr(label(got)),
        )


class Chosen(NamedTuple):
    cut: Cut | None


class BestSplitAssignment(Assignment[Chosen]):
    name, signature = "best_split", "best_split(rows, labels)"
    returns = "(column, threshold), or None"
    layouts = (("rows", "labels"), ("joined",), ("joined", "target"), ("values", "labels"))

    def readings(self, function: Function, convention: Convention) -> list[Reading]:
        # A result may also hold the gain, before or after.
        places = [(0, 1), None, *list(permutations(range(3), 2))[1:]]
        # The books whose rows end in their label also ask with < or >=.
        tests = (False, True) if convention.takes("joined") else (False,)
        return [
            Reading(convention, each, at, strictly=strictly)
            for strictly in tests
            for at in places
            for each in MEASURES
        ]

    def is_telling(self, got: Chosen | None, case: Case) -> bool:
        is_empty = got is not None and got.cut is not None and not all(case.sides(*got.cut))
        return not is_empty

    def read(self, value: object, reading: Reading, case: Case) -> Chosen:
        if reading.convention.takes("values") and value is not None:
            items = returned.plain(value)
            value = [0, *items] if isinstance(items, list) else [0, items]
        return Chosen(returned.cut(value, case.width, reading.places))

    def is_right(self, got: Chosen, reading: Reading, case: Case) -> bool:
        return Habit(strictly=reading.strictly).could_choose(case, reading.impurity, got.cut)

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[Chosen, Case], bool]]:
        mix = reading.impurity

        def is_empty(got: Chosen, case: Case) -> bool:
            return got.cut is not None and not all(case.sides(*got.cut, reading.strictly))

        def by(habit: Habit, or_empty: bool) -> Callable[[Chosen, Case], bool]:
            habit = replace(habit, strictly=habit.strictly or reading.strictly)
            return lambda got, case: (
                habit.could_choose(case, mix, got.cut) or (or_empty and is_empty(got, case))
            )

        def never_none(got: Chosen, case: Case) -> bool:
            return self.is_right(Chosen(None) if is_empty(got, case) else got, reading, case)

        return {
            "empty-branch": never_none,
            **{name: by(habit, False) for name, habit in HABITS.items()},
            "empty-branch#wins": by(RIGHT, True),
            "empty-branch#with no limit": by(HABITS["limit-ignored"], True),
            **{f"{name}#and empty": by(habit, True) for name, habit in HABITS.items()},
        }

    def show(self, got: Chosen | None, reading: Reading, case: Case) -> Shown:
        mix = reading.impurity
        best = textbook.best_split(case.rows, case.labels, mix, case.min_samples_leaf)
        expected = working.cut_text(case, best, mix) if best else "None, as no question is allowed"
        theirs = "" if got is None else working.cut_text(case, got.cut, mix)
        return Shown(working.table_lines(case, reading.convention), expected, theirs)
