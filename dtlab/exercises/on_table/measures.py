"""A table's impurity, and what one split of it gains."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd

from dtlab.exercises.kinds import gain, impurity, regression
from dtlab.exercises.on_table.source import MOST_SHOWN, Source, TableSplit
from dtlab.exercises.question import Exercise
from dtlab.views.markup import Markup

_ROUNDING = 0.002  # of a variance: what three decimals in each branch's share can add up to


def gini(source: Source) -> Exercise:
    return _impurity(source, impurity.gini_of)


def entropy(source: Source) -> Exercise:
    return _impurity(source, impurity.entropy_of)


def _impurity(
    source: Source, pose: Callable[[str, Markup, Sequence[str], list[int]], Exercise]
) -> Exercise:
    def about(rows: pd.DataFrame) -> Exercise:
        source.require_mixed(rows)
        counts = source.counts(rows)
        figure = impurity.counts_table(source.classes, counts)
        if len(rows) <= MOST_SHOWN:
            figure = source.figure(rows, source.shown_with())
        opening = f"A node holds {source.describe(rows)}."
        return pose(opening, figure, source.classes, counts)

    return source.ask(about)


def gini_gain(source: Source) -> Exercise:
    return _gain(source, "gini", gain.gini_gain_of)


def information_gain(source: Source) -> Exercise:
    return _gain(source, "entropy", gain.information_gain_of)


def gain_ratio(source: Source) -> Exercise:
    return _gain(source, "entropy", gain.gain_ratio_of)


def _gain(
    source: Source, criterion: str, pose: Callable[[gain.CountedSplit], Exercise]
) -> Exercise:
    column = source.column()

    def about(rows: pd.DataFrame) -> Exercise:
        split = split_of(source, source.branches(rows, column, criterion))
        shown = source.figure(rows, source.shown_with(column)) if len(rows) <= MOST_SHOWN else ""
        return pose(replace(split, rows=f"These {source.describe(rows, column)}", shown=shown))

    return source.ask(about, [column])


def split_of(source: Source, branches: TableSplit) -> gain.CountedSplit:
    counts = [source.counts(rows) for rows in branches.rows.values()]
    names = list(branches.rows)
    return gain.CountedSplit("The rows", branches.by, source.classes, names, counts, quoted=True)


def variance(source: Source) -> Exercise:
    column = source.column()

    def about(rows: pd.DataFrame) -> Exercise:
        by, parts = source.branches(rows, column, "squared_error")
        before = source.variance(rows)
        asked = regression.variance_of(
            f"A split parts {source.describe(rows, column)} by {by}.",
            source.target,
            source.figure(rows, [column]),
            {name: part[source.target].tolist() for name, part in parts.items()},
        )
        return replace(asked, tolerance=_ROUNDING * before) if before > 5 else asked

    return source.ask(about, [column], whole_up_to=MOST_SHOWN, sample=6)
