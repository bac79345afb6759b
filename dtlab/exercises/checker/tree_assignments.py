"""Checking `grow` and `predict`, whose trees may be built of anything."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import ge, gt, le, lt
from typing import NamedTuple

from dtcore import textbook
from dtcore.textbook import Fork, Leaf
from dtlab.exercises.checker import names, returned, working
from dtlab.exercises.checker.assignments import MEASURES, Assignment, Reading, Shown
from dtlab.exercises.checker.cases import Case, Row
from dtlab.exercises.checker.conventions import Convention, Function, conventions
from dtlab.exercises.checker.returned import BadReturnError
from dtlab.exercises.checker.searches import DEPTH_HABITS, HABITS, RIGHT, Habit

Test = Callable[[float, float], bool]  # of a value and a threshold

_GROW = (("rows", "labels"), ("joined",), ("joined", "target"))
_PREDICT = (("tree", "row"), ("tree", "new rows"))


class Predicted(NamedTuple):
    rows: Sequence[Row]
    labels: list[int]
    tree: Fork | Leaf | None  # if it could be read


def _helpers(
    function: Function, kind: str, convention: Convention
) -> list[tuple[Function, Convention]]:
    """The learner's own `grow` or `predict`, called with the same kind of table."""
    return [
        (helper, its)
        for helper in names.beside(function, kind)
        for its in conventions(helper, _GROW if kind == "grow" else _PREDICT)
        if (its.table, its.vector, its.numbered)
        == (convention.table, convention.vector, convention.numbered)
    ]


def _predictions(
    predict: Function, convention: Convention, tree: object, case: Case, rows: Sequence[Row]
) -> list[int]:
    if convention.takes("row"):
        each = [convention.call(predict, case, tree=tree, row=convention.as_row(r)) for r in rows]
        return [returned.label(label) for label in each]
    table = convention.as_table(rows, case.width)
    found = returned.plain(convention.call(predict, case, tree=tree, **{"new rows": table}))
    if not isinstance(found, list) or len(found) != len(rows):
        raise BadReturnError
    return [returned.label(label) for label in found]


def _call_method(tree: object, rows: object) -> object:
    if not hasattr(tree, "predict"):
        raise BadReturnError
    return tree.predict(rows)


class GrowAssignment(Assignment[Predicted]):
    """A tree is judged by what it says of its training rows, so it may break ties in any way."""

    name, signature = "grow", "grow(rows, labels, max_depth=None, min_samples_leaf=1)"
    returns = "a tree whose nodes have a column, a threshold, a left and a right"
    layouts = _GROW

    def readings(self, function: Function, convention: Convention) -> list[Reading]:
        by_method = [
            (_call_method, replace(its, table=convention.table))
            for layout in _PREDICT[::-1]
            for its in conventions(_call_method, [layout])[:1]
        ]
        helpers = [None, *_helpers(function, "predict", convention), *by_method]
        constants = [
            value
            for name, value in names.neighbours(function).items()
            if "depth" in name.lower() and type(value) is int and not convention.takes("max_depth")
        ]
        return [
            Reading(convention, impurity, helper=helper, fixed_depth=depth)
            for helper in helpers
            for depth in (None, *constants)
            for impurity in MEASURES
        ]

    def ask(self, function: Function, reading: Reading, case: Case) -> object:
        grown = reading.convention.call(function, case)
        if grown is None:
            return None
        if reading.helper:
            return Predicted(case.rows, _predictions(*reading.helper, grown, case, case.rows), None)
        tree = returned.tree(grown, case.width)
        return Predicted(case.rows, [int(textbook.predict(tree, row)) for row in case.rows], tree)

    def read(self, value: object, reading: Reading, case: Case) -> Predicted:
        if not isinstance(value, Predicted):
            raise BadReturnError
        return value

    def is_right(self, got: Predicted, reading: Reading, case: Case) -> bool:
        return self._by(RIGHT, reading, got, case)

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[Predicted, Case], bool]]:
        habits = {**DEPTH_HABITS, **HABITS}
        return {name: partial(self._by, habit, reading) for name, habit in habits.items()}

    @staticmethod
    def _by(habit: Habit, reading: Reading, got: Predicted, case: Case) -> bool:
        if reading.fixed_depth is not None:
            case = replace(case, max_depth=reading.fixed_depth)
        return habit.could_predict(case, reading.impurity, got.labels)

    def show(self, got: Predicted | None, reading: Reading, case: Case) -> Shown:
        def told(labels: Sequence[int], tree: Fork | Leaf | None) -> str:
            says = f"a tree that says {working.labels_text(labels, reading.convention)} of them"
            return f"{says}:\n{working.tree_text(tree, reading.convention)}" if tree else says

        depth = case.max_depth if reading.fixed_depth is None else reading.fixed_depth
        ours = textbook.grow(case.rows, case.labels, depth, case.min_samples_leaf, reading.impurity)
        return Shown(
            working.table_lines(case, reading.convention),
            told([int(textbook.predict(ours, row)) for row in case.rows], ours),
            told(got.labels, got.tree) if got else "",
        )


def _our_tree(shape: str, rows: textbook.Rows, labels: textbook.Labels) -> object:
    """The textbook's tree, built of what a `predict` with no `grow` beside it may expect."""

    def built(node: Fork | Leaf) -> object:
        if isinstance(node, Leaf):
            return {"label": node.label} if shape == "dicts" else node.label
        parts = node.column, node.threshold, built(node.left), built(node.right)
        keys = "column", "threshold", "left", "right"
        return parts if shape == "tuples" else dict(zip(keys, parts, strict=True))

    tree = textbook.grow(rows, labels)
    return tree if shape == "objects" else built(tree)


_OUR_TREES = [partial(_our_tree, s) for s in ("objects", "dicts", "dicts and labels", "tuples")]


def _thresholds(tree: Fork | Leaf) -> set[float]:
    if isinstance(tree, Leaf):
        return set()
    return {tree.threshold} | _thresholds(tree.left) | _thresholds(tree.right)


def _reached(tree: Fork | Leaf, goes_left: Test, row: Row) -> textbook.Label:
    while isinstance(tree, Fork):
        tree = tree.left if goes_left(row[tree.column], tree.threshold) else tree.right
    return tree.label


def _on_thresholds(tree: Fork | Leaf, row: Row) -> list[Row]:
    """This row, moved onto each threshold of its path."""
    if isinstance(tree, Leaf):
        return []
    moved = (*row[: tree.column], tree.threshold, *row[tree.column + 1 :])
    below = tree.left if row[tree.column] <= tree.threshold else tree.right
    return [moved, *_on_thresholds(below, row)]


class PredictAssignment(Assignment[Predicted]):
    name, signature, returns = "predict", "predict(tree, row)", "a label"
    layouts = _PREDICT

    def readings(self, function: Function, convention: Convention) -> list[Reading]:
        lists = replace(conventions(_OUR_TREES[0], _GROW)[0], numbered=convention.numbered)
        ours = [(grow, lists) for grow in _OUR_TREES if convention.table == "lists"]
        helpers: list[tuple[Function, Convention]] = [
            *_helpers(function, "grow", convention),
            *ours,
        ]
        return [Reading(convention, helper=helper) for helper in helpers]

    def suits(self, case: Case) -> bool:
        return len(set(case.rows)) == len(case.rows)

    def ask(self, function: Function, reading: Reading, case: Case) -> object:
        assert reading.helper is not None
        grow, its_convention = reading.helper
        try:
            grown = its_convention.call(grow, case)
            tree = returned.tree(grown, case.width)
        except Exception as error:
            raise BadReturnError from error  # no fault of `predict`
        moved = [each for row in case.rows for each in _on_thresholds(tree, row)]
        rows = list(dict.fromkeys([*case.rows, *moved]))
        return Predicted(rows, _predictions(function, reading.convention, grown, case, rows), tree)

    def read(self, value: object, reading: Reading, case: Case) -> Predicted:
        assert isinstance(value, Predicted)
        return value

    def is_right(self, got: Predicted, reading: Reading, case: Case) -> bool:
        """Their `grow` may mean another test than <=. If so, its training rows show which."""
        assert got.tree is not None
        tree, values = got.tree, {value for row in case.rows for value in row}
        tests = (le, gt, lt, ge) if values & _thresholds(tree) else (le, gt)

        def fit(test: Test) -> int:
            pairs = zip(case.rows, case.labels, strict=True)
            return sum(_reached(tree, test, row) == label for row, label in pairs)

        meant = [test for test in tests if test is le or fit(test) == max(map(fit, tests))]
        return any(self._follows(test, got, case) for test in meant)

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[Predicted, Case], bool]]:
        return {
            "wrong-side": partial(self._follows, lt),
            "sides-swapped": partial(self._follows, gt),
            "sides-swapped#>=": partial(self._follows, ge),
        }

    @staticmethod
    def _follows(goes_left: Test, got: Predicted, case: Case) -> bool:
        assert got.tree is not None
        return got.labels == [_reached(got.tree, goes_left, row) for row in got.rows]

    def show(self, got: Predicted | None, reading: Reading, case: Case) -> Shown:
        convention = reading.convention
        tree = got.tree if got and got.tree else textbook.grow(case.rows, case.labels)
        given = ["the tree:", *working.tree_text(tree, convention).splitlines()]
        if got is None:
            return Shown(given, "the label of the leaf that each row reaches", "")
        row, label = next(
            (row, label)
            for row, label in zip(got.rows, got.labels, strict=True)
            if textbook.predict(tree, row) != label
        )
        expected = convention.label(int(textbook.predict(tree, row)))
        return Shown([*given, f"row = {list(row)}"], repr(expected), repr(convention.label(label)))


def as_grow(model: type) -> Function:
    """A class with `fit` and `predict`, as a function that grows a tree."""

    def grow(rows: object, labels: object, **settings: object) -> object:
        made = model(**settings)
        made.fit(rows, labels)
        return _Model(made.predict)

    its_own = inspect.signature(model).parameters.values()
    settings = [
        p.replace(kind=p.KEYWORD_ONLY)
        for p in its_own
        if p.kind < p.VAR_POSITIONAL or p.kind is p.KEYWORD_ONLY
    ]
    data = list(inspect.signature(grow).parameters.values())[:2]
    grow.__signature__ = inspect.Signature([*data, *settings])  # type: ignore[attr-defined]
    return grow


class _Model(NamedTuple):
    predict: Function
