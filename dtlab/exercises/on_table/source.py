"""The rows and columns of a teacher's table that a question is about, as its options choose."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from statistics import pvariance
from typing import NamedTuple

import pandas as pd
from pandas.api import types

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.tree.questions import number_text
from dtlab.data.dataset import Dataset
from dtlab.exercises.answers import UnreadableError, read_number
from dtlab.exercises.figures import table
from dtlab.exercises.question import Exercise, as_typed
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, class_name

MOST_SHOWN = 16  # rows; a larger table is given by its counts, or by a sample
MOST_COLUMNS = 5  # beside the target
MOST_CATEGORIES = 8  # and classes
_SAMPLES_TRIED = 40
_LEAST_VARIANCE = 0.01  # below this, three decimals show nothing of the working


class ExerciseError(ValueError):
    """A question that cannot be asked of this table. The message is for its author."""


class TableSplit(NamedTuple):
    by: str  # the column, or the question about it
    rows: dict[str, pd.DataFrame]  # by the branch's name; none is empty


class Source:
    """Rows are frames of the features and then the target, indexed as in the whole table."""

    def __init__(self, kind: str, dataset: Dataset, options: Mapping[str, str], variant: int):
        self.options, self.variant = options, variant
        self.dice = StableRandom("on a table", kind, variant)
        self.target, self.is_regression = str(dataset.target.name), dataset.task == "regression"
        self._features = list(dataset.features.columns)
        self.rows = dataset.features.copy()
        self.rows[self.target] = dataset.target
        self.classes: list[str] = []
        if not self.is_regression:
            fitted = DecisionTreeClassifier(max_depth=0).fit(dataset.features, dataset.target)
            self.classes = [str(name) for name in fitted.classes_]
            self.rows[self.target] = dataset.target.astype(str)
        if len(self.classes) > MOST_CATEGORIES:
            raise ExerciseError(
                f"{self.target} has {len(self.classes)} classes. A question to be worked by hand "
                f"can have {MOST_CATEGORIES}."
            )
        self._where = ""
        if "where" in options:
            name, _, category = options["where"].partition(":")
            cells = self.texts(self.rows, one_of("The column of where", name, self._features))
            one_of(f"In where={name}:…, the value", category, sorted(set(cells.dropna())))
            self.rows, self._where = self.rows[cells == category], f" where {name} is {category}"

    def is_number(self, column: str) -> bool:
        cells = self.rows[column]
        return types.is_numeric_dtype(cells) and not types.is_bool_dtype(cells)

    def texts(self, rows: pd.DataFrame, column: str) -> "pd.Series[str]":
        """As they are shown. A missing value stays missing."""
        show = number_text if self.is_number(column) else str
        return rows[column].astype(object).map(show, na_action="ignore")

    @cached_property
    def columns(self) -> list[str]:
        """Those that suit a pencil: numbers or a few categories, mostly known. The best first."""

        def suits(name: str) -> bool:
            cells = self.rows[name]
            few = cells.nunique() <= MOST_CATEGORIES and not types.is_datetime64_any_dtype(cells)
            return (
                cells.nunique() > 1 and cells.notna().mean() > 0.5 and (self.is_number(name) or few)
            )

        if not (names := list(filter(suits, self._features))):
            raise ExerciseError(
                f"No column has numbers that vary, or 2 to {MOST_CATEGORIES} categories."
            )
        self.require_mixed(self.rows)
        gains = self.candidates(self.rows, names, "entropy").groupby("feature").gain.max()
        return sorted(names, key=lambda name: -round(gains.get(name, 0), 9))

    def column(self, *, numeric: bool = False) -> str:
        """The one that the options name, or else the best."""
        if "column" in self.options:
            name = one_of("column", self.options["column"], self._features)
            if types.is_datetime64_any_dtype(self.rows[name]):
                raise ExerciseError(f"{name} holds dates. Name a column of numbers or categories.")
            if numeric and not self.is_number(name):
                raise ExerciseError(f"This kind needs a column of numbers, which {name} is not.")
            return name
        if {"threshold", "category"} & self.options.keys():
            raise ExerciseError("Say which column to split, with column=NAME.")
        if not (names := [name for name in self.columns if self.is_number(name) or not numeric]):
            raise ExerciseError("This kind needs a column of numbers, and the table has none.")
        return names[0]

    def number(self, name: str) -> float:
        try:
            return read_number(self.options[name]).value
        except UnreadableError:
            raise ExerciseError(f"{name} must be a number, not “{self.options[name]}”.") from None

    def whole_number(self, name: str, allowed: range) -> int | None:
        text = self.options.get(name)
        return None if text is None else int(one_of(name, text, list(map(str, allowed))))

    def ask(
        self,
        about: Callable[[pd.DataFrame], Exercise],
        known: Sequence[str] = (),
        whole_up_to: int | None = None,
        sample: int = 20,
        *,
        or_sample: bool = False,
    ) -> Exercise:
        """Ask about the rows that have the `known` columns, or the first sample that suits.

        With `or_sample`, samples are also tried if the whole of a small table does not suit.
        """
        rows = self.rows.dropna(subset=list(known))
        if not self.variant and (whole_up_to is None or len(rows) <= whole_up_to):
            try:
                return about(rows)
            except ExerciseError:
                if not or_sample:
                    raise
        size = min(sample, len(rows) * 4 // 5)
        for _ in range(_SAMPLES_TRIED):
            try:
                return about(rows.iloc[sorted(self.dice.sample(range(len(rows)), size))])
            except ExerciseError as error:
                reason = str(error)
        raise ExerciseError(f"None of {_SAMPLES_TRIED} samples of {size} rows suits. {reason}")

    def describe(self, rows: pd.DataFrame, column: str = "") -> str:
        """As in "14 rows where outlook is sunny", and saying if they are not all of those."""
        if len(rows) == len(self.rows):
            return f"{len(rows)} rows{self._where}"
        if column and len(rows) == self.rows[column].count():
            return f"{len(rows)} rows{self._where} with a value of {column}"
        return f"{len(rows)} of the {len(self.rows)} rows{self._where}"

    def require_mixed(self, rows: pd.DataFrame) -> None:
        if rows[self.target].nunique() < 2:
            raise ExerciseError(f"{self.target} does not vary in these rows.")

    def variance(self, rows: pd.DataFrame) -> float:
        if (found := pvariance(map(float, rows[self.target]))) < _LEAST_VARIANCE:
            raise ExerciseError(
                f"{self.target} varies too little for three decimals. Give it in smaller units."
            )
        return found

    def counts(self, rows: pd.DataFrame) -> list[int]:
        return [int((rows[self.target] == name).sum()) for name in self.classes]

    def codes(self, rows: pd.DataFrame) -> list[int]:
        return [self.classes.index(name) for name in rows[self.target]]

    def candidates(self, rows: pd.DataFrame, columns: list[str], criterion: str) -> pd.DataFrame:
        """At the root of a tree with a branch for each category."""
        model: DecisionTreeClassifier | DecisionTreeRegressor
        if self.is_regression:
            model = DecisionTreeRegressor(max_depth=1, categorical="multiway")
        else:
            model = DecisionTreeClassifier(criterion=criterion, max_depth=1, categorical="multiway")
        return model.fit(rows[columns], rows[self.target]).candidates(0)

    def branches(self, rows: pd.DataFrame, column: str, criterion: str) -> TableSplit:
        """Numbers are cut at `threshold`, or else the best. Categories get a branch each."""
        self.require_mixed(rows)
        if rows[column].nunique() < 2:
            raise ExerciseError(f"{column} does not vary in these rows.")
        wanted, other = ("threshold", "category")[:: 1 if self.is_number(column) else -1]
        if other in self.options:
            raise ExerciseError(f"To split {column} in two, give a {wanted} and not a {other}.")
        if self.is_number(column):
            if "threshold" in self.options:
                return self.cut(rows, column, self.number("threshold"))
            found = self.candidates(rows, [column], criterion)
            return self.cut(rows, column, found.threshold.iloc[int(found.gain.round(9).argmax())])
        cells = self.texts(rows, column)
        categories = sorted(set(cells))
        if "category" in self.options:
            category = one_of("category", self.options["category"], categories)
            return _two_ways(f"{column} = {category}", rows, cells == category)
        if len(categories) > MOST_CATEGORIES:
            raise ExerciseError(
                f"{column} has {len(categories)} categories, too many to work by hand. "
                "Split one from the rest, with category=NAME."
            )
        return TableSplit(column, {name: rows[cells == name] for name in categories})

    def cut(self, rows: pd.DataFrame, column: str, threshold: float) -> TableSplit:
        shown = as_typed(threshold)
        return _two_ways(f"{column} ≤ {number_text(shown)}", rows, rows[column] <= shown)

    def figure(self, rows: pd.DataFrame, columns: Sequence[str]) -> Markup:
        """The rows, under their numbers in the table."""
        names = [name for name in self._features if name in columns]
        cells = [self.texts(rows, name).fillna("missing").tolist() for name in names]
        targets: list[Markup] = list(self.texts(rows, self.target))
        if self.classes:
            targets = [class_name(k, self.classes[k]) for k in self.codes(rows)]
        numbers = [str(index + 1) for index in rows.index]
        return table(["row", *names, self.target], list(zip(numbers, *cells, targets, strict=True)))

    def shown_with(self, *needed: str) -> Sequence[str]:
        """A narrow table is shown whole."""
        return self._features if len(self._features) <= MOST_COLUMNS else needed


def _two_ways(question: str, rows: pd.DataFrame, passes: "pd.Series[bool]") -> TableSplit:
    if passes.all() or not passes.any():
        raise ExerciseError(f"The question {question} sends every row the same way.")
    return TableSplit(question, {"yes": rows[passes], "no": rows[~passes]})


def one_of(what: str, value: str, allowed: Sequence[str]) -> str:
    if value not in allowed:
        named = ", ".join(allowed[:20]) + (" and more" if len(allowed) > 20 else "")
        raise ExerciseError(f"{what} must be one of {named}, not “{value}”.")
    return value
