"""The ways in which a function may take its arguments. A right one fits at least one of them."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Literal

import numpy as np
import pandas as pd

from dtcore import textbook
from dtlab.exercises.checker.cases import CLASSES, Case

Function = Callable[..., object]
Holder = Literal["lists", "NumPy arrays", "pandas", "dicts"]
Layout = tuple[str, ...]  # the role of each argument

NO_LIMIT = 99
TARGET = "label"
_ROWS = "rows x xs data dataset table df frame features samples examples train matrix records"
_LABELS = "labels y ys target targets classes outcomes parent node label answers"
# Each role in words, and the words by which a parameter's name may show it.
ROLES = {
    "rows": ("the rows", _ROWS),
    "labels": ("the labels", _LABELS),
    "joined": ("the rows, each ending in its label", _ROWS),
    "target": ("the label's column", "target label"),
    "counts": ("the count of each class", "counts count freqs frequencies histogram"),
    "counter": ("a dict of counts", "counts count counter freqs frequencies"),
    "shares": ("the share of each class", "p ps probs probabilities shares proportions"),
    "share": ("the share of one of two classes", "p q prob share"),
    "first": ("the count of one class", "pos positive positives yes p"),
    "second": ("the count of the other", "neg negative negatives no n"),
    "values": ("one column's values", "values vals x xs column col feature"),
    "column": ("the column", "column col feature feat attribute attr index idx j f"),
    "threshold": ("the threshold", "threshold thresh thr t value val cut"),
    "left": ("the left labels", "left l yes true"),
    "right": ("the right labels", "right r no false"),
    "left counts": ("the left counts", "left"),
    "right counts": ("the right counts", "right"),
    "left joined": ("the left rows, with labels", "left true"),
    "right joined": ("the right rows, with labels", "right false"),
    "left places": ("the left rows' positions", "left"),
    "right places": ("the right rows' positions", "right"),
    "branches": ("the labels of each branch", "branches children groups splits subsets parts"),
    "mask": ("True for each row that goes left", "mask"),
    "before": ("the parent's impurity", "before current impurity uncertainty"),
    "tree": ("the tree", "tree node root model"),
    "row": ("one row", "row x sample example instance point inputs"),
    "new rows": ("some rows", _ROWS),
}
# Arguments that only their names can show. Where one has a default, the first four are still given.
_SETTINGS = {
    "max_depth": r"max(imum)?_?depth|depth_(limit|left|remaining)|remaining_depth",
    "min_samples_leaf": r"min_?(samples?_|rows_)?leaf(_size|_samples|_rows)?|leaf_size",
    "min_samples_split": r"min_?(samples?_|rows_)?split",
    "least": r"min_?(samples?|size|rows)",
    "depth": r"(cur_|curr_|current_)?(depth|level)",
    "impurity": r"(impurity|criterion|measure|metric)(_fn|_func|_function)?",
    "n_classes": r"(n|num)_classes",
    "n_columns": r"(n|num)_(features|columns|cols)",
    "columns": r"feature_(indices|idxs|names)|feat_idxs|columns|attributes",
}
_HOLDERS: Sequence[tuple[Holder, Holder]] = (
    ("lists", "lists"),
    ("NumPy arrays", "NumPy arrays"),
    ("pandas", "pandas"),
    ("NumPy arrays", "lists"),
    ("pandas", "NumPy arrays"),
    ("dicts", "lists"),
)


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


@dataclass(frozen=True)
class Convention:
    parameters: tuple[tuple[inspect.Parameter, str], ...]  # each with its role or setting
    table: Holder = "lists"
    vector: Holder = "lists"
    numbered: bool = False  # labels are 0, 1 and 2
    other_settings: bool = False  # the root's depth is given as 1, and the impurity by name

    @property
    def roles(self) -> Layout:
        return tuple(role for _, role in self.parameters if role in ROLES)

    @property
    def strange_names(self) -> int:
        """How many parameters have a name that does not show their role."""
        return sum(not _shows(each.name, role) for each, role in self.parameters if role in ROLES)

    @property
    def is_misnamed(self) -> bool:
        """Whether some parameter's name says that it is something else, such as `groups`."""
        return any(
            not _shows(each.name, role) and _shows(each.name, other)
            for each, role in self.parameters
            for other in ("branches", "tree", "threshold")
            if role in ROLES
        )

    def takes(self, role: str) -> bool:
        return any(role == its for _, its in self.parameters)

    def label(self, position: int) -> str | int:
        return position if self.numbered else CLASSES[position]

    def column_key(self, column: int) -> str | int:
        return f"x{column}" if self.table in ("pandas", "dicts") else column

    def fitted(self, case: Case) -> Case:
        """The case without what this function cannot be told."""
        if not self.takes("max_depth"):
            case = replace(case, max_depth=None)
        if not self.takes("min_samples_leaf"):
            case = replace(case, min_samples_leaf=1)
        if self.takes("values"):
            case = replace(case, rows=tuple((v,) for v in case.values(case.column)), column=0)
        if self.takes("share") or self.takes("first"):
            case = replace(case, labels=tuple(label % 2 for label in case.labels))
        if self.takes("column") and not self.takes("threshold") and len(self.roles) > 2:
            # As in ID3, where each value has its own branch.
            rows = tuple(tuple(int(v > case.threshold) for v in row) for row in case.rows)
            case = replace(case, rows=rows, threshold=0.5)
        return case

    def call(self, function: Function, case: Case, **given: object) -> object:
        in_order, by_name = [], {}
        for parameter, role in self.parameters:
            value = given[role] if role in given else self._argument(role, case)
            if value is None and role == "max_depth" and parameter.default is not None:
                value = NO_LIMIT
            if parameter.kind is parameter.POSITIONAL_ONLY:
                in_order.append(value)
            else:
                by_name[parameter.name] = value
        return function(*in_order, **by_name)

    def as_row(self, row: Sequence[float]) -> object:
        if self.table == "pandas":
            return pd.Series(row, [self.column_key(j) for j in range(len(row))])
        if self.table == "dicts":
            return {self.column_key(j): value for j, value in enumerate(row)}
        return list(row) if self.table == "lists" else np.array(row)

    def as_table(self, rows: Sequence[Sequence[object]], width: int) -> object:
        """A cell past `width` is the row's label."""
        lines = [list(row) for row in rows]
        names = [*map(self.column_key, range(width)), TARGET][: len(lines[0]) if lines else width]
        if self.table == "pandas":
            return pd.DataFrame(lines, columns=names)
        if self.table == "dicts":
            return [dict(zip(names, line, strict=True)) for line in lines]
        mixed = len(names) > width and not self.numbered
        return lines if self.table == "lists" else np.array(lines, object if mixed else None)

    def _as_vector(self, items: Sequence[object]) -> object:
        if self.vector == "pandas":
            return pd.Series(np.array(items).tolist())
        return list(items) if self.vector == "lists" else np.array(items)

    def _argument(self, role: str, case: Case) -> object:
        side, _, form = role.partition(" ")
        if side in ("left", "right"):
            places = case.sides(case.column, case.threshold)[side == "right"]
            if form == "places":
                return self._as_vector(places)
            return self._argument(form or "labels", case.only(places))
        labels = [self.label(position) for position in case.labels]
        counts = [case.labels.count(position) for position in range(len(CLASSES))]
        joined = [(*row, label) for row, label in zip(case.rows, labels, strict=True)]
        makers: Mapping[str, Callable[[], object]] = {
            "rows": lambda: self.as_table(case.rows, case.width),
            "labels": lambda: self._as_vector(labels),
            "joined": lambda: self.as_table(joined, case.width),
            "target": lambda: TARGET if self.table in ("pandas", "dicts") else case.width,
            "counts": lambda: self._as_vector([n for n in counts if n]),
            "counter": lambda: {label: labels.count(label) for label in labels},
            "shares": lambda: self._as_vector([n / len(labels) for n in counts if n]),
            "share": lambda: counts[0] / len(labels),
            "first": lambda: counts[0],
            "second": lambda: counts[1],
            "values": lambda: self._as_vector(case.values(case.column)),
            "column": lambda: self.column_key(case.column),
            "threshold": lambda: case.threshold,
            "branches": lambda: [self._argument(each, case) for each in ("left", "right")],
            "mask": lambda: self._as_vector(
                [v <= case.threshold for v in case.values(case.column)]
            ),
            "before": lambda: (_entropy if self.other_settings else _gini)(labels),
            "max_depth": lambda: case.max_depth,
            "min_samples_leaf": lambda: case.min_samples_leaf,
            "min_samples_split": lambda: 2,
            "least": lambda: 1,
            "depth": lambda: int(self.other_settings),
            "impurity": lambda: "gini" if self.other_settings else _gini,
            "n_classes": lambda: len(CLASSES),
            "n_columns": lambda: case.width,
            "columns": lambda: [self.column_key(j) for j in range(case.width)],
        }
        return makers[role]()


def _gini(labels: textbook.Labels) -> float:
    return textbook.gini(list(labels))


def _entropy(labels: textbook.Labels) -> float:
    return textbook.entropy(list(labels))


def conventions(function: Function, layouts: Sequence[Layout]) -> list[Convention]:
    """Each way that this function might be called, the likeliest first."""
    try:
        every = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []
    named = [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    settings = _settings(named)
    free = [each for each in named if _setting(each) is None]
    required = sum(each.default is each.empty for each in free)
    if (
        any(each.kind is each.VAR_POSITIONAL for each in every) and not free
    ):  # a decorator's wrapper
        free = [inspect.Parameter(r, inspect.Parameter.POSITIONAL_ONLY) for r in layouts[0]]
    found = [
        Convention((*zip(free, order, strict=False), *settings))
        for layout in layouts
        if required <= len(layout) <= len(free)
        for order in _orders(free, layout)
    ]
    found.sort(key=lambda each: (len(each.roles) > required, each.strange_names))
    return [
        replace(each, table=table, vector=vector, numbered=numbered, other_settings=other)
        for each in found
        for other in (False, True)[: 1 + any(map(each.takes, ("depth", "impurity", "before")))]
        for table, vector in _HOLDERS
        if table == vector or any(map(each.takes, ("rows", "joined", "row", "new rows")))
        for numbered in (False, True)
    ]


def _shows(name: str, role: str) -> bool:
    words = words_of(name)
    if role not in ("left", "right") and " " not in role and {"left", "right"} & {*words}:
        return False
    return bool({*words} & {*ROLES[role][1].split()})


def _orders(free: Sequence[inspect.Parameter], layout: Layout) -> list[Layout]:
    """The orders of these roles that best suit the parameters' names."""
    numbers = {"counts", "counter", "shares", "share"}
    if numbers & {*layout} and any(each.name in ("labels", "y") for each in free):
        return []  # whatever it does with them, it says that they are labels
    shown = {
        order: sum(_shows(each.name, role) for each, role in zip(free, order, strict=False))
        for order in permutations(layout)
    }
    return [order for order, count in shown.items() if count == max(shown.values())]


def _setting(parameter: inspect.Parameter) -> str | None:
    name = "_".join(words_of(parameter.name))
    return next((key for key, pattern in _SETTINGS.items() if re.fullmatch(pattern, name)), None)


def _settings(named: Sequence[inspect.Parameter]) -> list[tuple[inspect.Parameter, str]]:
    found = {setting: each for each in named if (setting := _setting(each))}
    if "max_depth" not in found and "depth" in found and found["depth"].default not in (0, 1):
        found["max_depth"] = found.pop("depth")  # it counts down
    always = list(_SETTINGS)[:4]
    return [
        (each, key) for key, each in found.items() if key in always or each.default is each.empty
    ]
