"""Checking `grow` and `predict`, whose trees may be built of anything."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import ge, gt, le, lt
from typing import NamedTuple

from dtcore import textbook
from dtcore.textbook import Fork, Leaf
from dtlab.exercises.checker import names, returned, working
from dtlab.exercises.checker.base import MEASURES, Assignment, Reading, Shown
from dtlab.exercises.checker.cases import Case, Row
from dtlab.exercises.checker.conventions import Convention, Function, conventions
from dtlab.exercises.checker.returned import BadReturnError
from dtlab.exercises.checker.searches import DEPTH_HABITS, HABITS, RIGHT, Habit, Test

_NEW_ROWS = 30  # at most, for each table
_GROW = (("rows", "labels"), ("joined",), ("joined", "target"))
_PREDICT = (("tree", "row"), ("tree", "new rows"))


class Predicted(NamedTuple):
    rows: Sequence[Row]
    labels: list[int]
    tree: Fork | Leaf | None  # if it could be read

    def follows(self, goes_left: Test) -> bool:
        return self.tree is not None and self == self.walked(goes_left)

    def walked(self, goes_left: Test) -> "Predicted":
        """What its tree says of the same rows, if this is the test."""
        assert self.tree is not None
        return self._replace(labels=[int(_reached(self.tree, goes_left, row)) for row in self.rows])

    def only(self, places: Iterable[int]) -> "Predicted":
        kept = list(places)
        return Predicted([self.rows[i] for i in kept], [self.labels[i] for i in kept], self.tree)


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


def _with_new_rows(case: Case) -> list[Row]:
    """Its rows, then mixtures of them. Any full tree fits the first, however bad its questions."""
    mixed = dict.fromkeys(
        (*row[:column], value, *row[column + 1 :])
        for row in case.rows
        for column in range(case.width)
        for value in case.values(column)
    )
    new = [row for row in mixed if row not in case.rows]
    return [*case.rows, *new[:: len(new) // _NEW_ROWS + 1]]


def _readable(grown: object, width: int) -> Fork | Leaf | None:
    try:
        return returned.tree(grown.root if isinstance(grown, _Model) else grown, width)
    except BadReturnError:
        return None


def _splits_pure_rows(tree: Fork | Leaf, case: Case) -> bool:
    if isinstance(tree, Leaf) or not case.rows:
        return False
    sides = map(case.only, case.sides(tree.column, tree.threshold))
    return len(set(case.labels)) == 1 or any(map(_splits_pure_rows, (tree.left, tree.right), sides))


class GrowAssignment(Assignment[Predicted]):
    """A tree is judged by what it says, so it may be built of anything and break ties any way."""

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
        rows = _with_new_rows(case)
        if not reading.helper:
            return Predicted(rows, [], returned.tree(grown, case.width)).walked(le)
        try:
            labels = _predictions(*reading.helper, grown, case, rows)
        except KeyError as error:  # as when ID3 has no branch for a value
            _predictions(*reading.helper, grown, case, case.rows)
            raise BadReturnError from error
        return Predicted(rows, labels, _readable(grown, case.width))

    def read(self, value: object, reading: Reading, case: Case) -> Predicted:
        if not isinstance(value, Predicted):
            raise BadReturnError
        return value

    def is_right(self, got: Predicted, reading: Reading, case: Case) -> bool:
        return self._by(RIGHT, reading, got, case)

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[Predicted, Case], bool]]:
        def mismatched(grown_with: Test, walked_with: Test, got: Predicted, case: Case) -> bool:
            return got.follows(walked_with) and self.is_right(got.walked(grown_with), reading, case)

        habits = {**DEPTH_HABITS, **HABITS}
        return {
            **{name: partial(self._by, habit, reading) for name, habit in habits.items()},
            **{
                f"{name}#{tests}": partial(mismatched, *tests)
                for name, other in (
                    ("wrong-side", lt),
                    ("sides-swapped", gt),
                    ("sides-swapped", ge),
                )
                for tests in ((le, other), (other, le))
            },
        }

    def is_surely_wrong(self, got: Predicted, reading: Reading, case: Case) -> bool:
        """A tree that cannot be read, and fits its training rows, may have a branch per value."""
        known = got.only(range(len(case.rows)))
        return got.tree is not None or not self.is_right(known, reading, case)

    def remark(self, got: Predicted, case: Case) -> str:
        is_wasteful = bool(got.tree and got.follows(le) and _splits_pure_rows(got.tree, case))
        return "It splits nodes whose rows all have one class. Make those leaves." * is_wasteful

    @staticmethod
    def _by(habit: Habit, reading: Reading, got: Predicted, case: Case) -> bool:
        if reading.fixed_depth is not None:
            case = replace(case, max_depth=reading.fixed_depth)
        return habit.could_predict(case, reading.impurity, dict(zip(*got[:2], strict=True)))

    def show(self, got: Predicted | None, reading: Reading, case: Case) -> Shown:
        def told(labels: Sequence[int], tree: Fork | Leaf | None) -> str:
            says = f"a tree that says {working.labels_text(labels, reading.convention)} of them"
            return f"{says}:\n{working.tree_text(tree, reading.convention)}" if tree else says

        depth = case.max_depth if reading.fixed_depth is None else reading.fixed_depth
        ours = textbook.grow(case.rows, case.labels, depth, case.min_samples_leaf, reading.impurity)
        given, places = working.table_lines(case, reading.convention), list(range(len(case.rows)))
        if got and self.is_right(got.only(places), reading, case):
            new = range(len(case.rows), len(got.rows))
            telling = (i for i in new if not self.is_right(got.only([*places, i]), reading, case))
            places = list(islice(telling, 1)) or list(new)
            given.append(f"new rows, to predict = {[list(got.rows[i]) for i in places]}")
        rows = [got.rows[i] for i in places] if got else case.rows
        return Shown(
            given,
            told([int(textbook.predict(ours, row)) for row in rows], ours),
            told(got.only(places).labels, got.tree if got.follows(le) else None) if got else "",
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

    def is_telling(self, got: Predicted | None, case: Case) -> bool:
        return got is None or isinstance(got.tree, Fork)

    def ask(self, function: Function, reading: Reading, case: Case) -> object:
        assert reading.helper is not None
        grow, its_convention = reading.helper
        try:
            grown = its_convention.call(grow, case)
            tree = returned.tree(grown, case.width)
        except Exception as error:
            raise BadReturnError from error  # no fault of `predict`
        if isinstance(tree, Leaf) and len(set(case.labels)) > 1 and len(case.rows) > 8:
            raise BadReturnError  # a `grow` that never splits would let any `predict` pass
        moved = [each for row in case.rows for each in _on_thresholds(tree, row)]
        rows = list(dict.fromkeys([*case.rows, *moved]))
        return Predicted(rows, _predictions(function, reading.convention, grown, case, rows), tree)

    def read(self, value: object, reading: Reading, case: Case) -> Predicted:
        assert isinstance(value, Predicted)
        return value

    def is_right(self, got: Predicted, reading: Reading, case: Case) -> bool:
        return any(map(got.follows, (le, *self._meant(got, case))))

    @staticmethod
    def _meant(got: Predicted, case: Case) -> list[Test]:
        """Their `grow` may mean another test than <=. If so, its training rows show which."""
        assert got.tree is not None
        tree, values = got.tree, {value for row in case.rows for value in row}
        on_values = isinstance(tree, Leaf) or values & _thresholds(tree)
        tests = (le, gt, lt, ge) if on_values else (le, gt)

        def fit(test: Test) -> int:
            pairs = zip(case.rows, case.labels, strict=True)
            return sum(_reached(tree, test, row) == label for row, label in pairs)

        return [test for test in tests if fit(test) == max(map(fit, tests))]

    def bugs(self, reading: Reading) -> Mapping[str, Callable[[Predicted, Case], bool]]:
        return {
            "sides-swapped#<": lambda got, case: got.follows(lt) and ge in self._meant(got, case),
            "wrong-side": lambda got, _: got.follows(lt),
            "sides-swapped": lambda got, _: got.follows(gt),
            "sides-swapped#>=": lambda got, _: got.follows(ge),
        }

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
        roots = (getattr(made, name, None) for name in ("root", "root_", "tree", "tree_"))
        return _Model(made.predict, next((each for each in roots if each is not None), None))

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
    root: object  # None if it was not found
