"""Choosing a split of a table's rows."""

from dataclasses import replace
from statistics import fmean

import pandas as pd

from dtcore.criteria import CRITERIA
from dtlab.exercises.answers import LONGEST
from dtlab.exercises.kinds import choosing, screening
from dtlab.exercises.kinds.common import equals, step, weighted
from dtlab.exercises.on_table.measures import split_of
from dtlab.exercises.on_table.source import MOST_COLUMNS, MOST_SHOWN, ExerciseError, Source, one_of
from dtlab.exercises.question import Exercise, Mistake, Option, short
from dtlab.views.markup import bold
from dtlab.views.numbers import fixed

_GAINS = {"gini": "Gini gain", "entropy": "information gain"}
_MOST_LISTED = 10  # rows whose thresholds fit in one answer


def thresholds(source: Source) -> Exercise:
    column = source.column(numeric=True)

    def about(rows: pd.DataFrame) -> Exercise:
        source.require_mixed(rows)
        if rows[column].nunique() < max(2, min(4, source.rows[column].nunique())):
            raise ExerciseError(f"{column} has too few different values in these rows.")
        # With a number to predict there is no change of class to be misled by.
        y = source.codes(rows) if source.classes else list(range(len(rows)))
        x = rows[column].astype(float).tolist()
        asked = choosing.thresholds_of(column, x, y, source.figure(rows, [column]))
        if len(asked.answer_text) > LONGEST:
            raise ExerciseError(f"The thresholds of {column} have too many digits to type.")
        return replace(
            asked, prompt=[f"A node holds {source.describe(rows, column)}. ", asked.prompt]
        )

    return source.ask(about, [column], whole_up_to=_MOST_LISTED, sample=6)


def best_split(source: Source) -> Exercise:
    """Each column's best question is offered; with one column, each of its thresholds."""
    criterion = one_of("criterion", source.options.get("criterion", "gini"), list(_GAINS))
    columns = [name for name in source.rows if name in source.columns[:MOST_COLUMNS]]
    names, measure = list(map(str, columns)), CRITERIA[criterion].impurity_name

    def about(rows: pd.DataFrame) -> Exercise:
        source.require_mixed(rows)
        varied = [name for name in names if rows[name].nunique() > 1]
        offered = [source.branches(rows, name, criterion) for name in varied]
        if len(varied) == 1 and source.is_number(varied[0]):
            cuts = source.candidates(rows, varied, criterion).threshold
            offered = [source.cut(rows, varied[0], threshold) for threshold in cuts]
        records = [split_of(source, each).record(criterion) for each in offered]
        found = [candidate for _, candidate in records]
        best = screening.highest([each.gain for each in found])
        if len(best) == len(found) or (len(best) > 2 and len(rows) < len(source.rows)):
            raise ExerciseError("These rows have no split that is clearly better than the rest.")
        before = records[0][0]
        options = [
            Option(by, f"{by}, a branch for each value" if by in names else by) for by, _ in offered
        ]
        slips = {
            "unweighted": screening.highest([-fmean(each.branch_impurities) for each in found]),
            "most-impure": screening.highest([-each.gain for each in found]),
        }
        working = [
            step(
                f"{option.key} leaves ",
                weighted(each.branch_rows, each.branch_impurities),
                equals(before - each.gain),
            )
            for option, each in zip(options, found, strict=True)
        ]
        winners = [options[at].key for at in best]
        verb = "tie for the least" if len(best) > 1 else "leaves the least"
        return Exercise(
            [
                f"A node holds {source.describe(rows)}. Which of these splits has the ",
                bold(f"highest {_GAINS[criterion]}"),
                "? In a tie, any of the best will do.",
            ],
            source.figure(rows, names),
            "choice",
            tuple(winners),
            tuple(Mistake(name, options[at].key) for name in slips for at in slips[name]),
            f"For each split, count the classes in every branch. Multiply each branch's {measure} "
            "by its share of the rows, and add. The lowest sum is the highest gain.",
            [
                step(f"Before any split, {measure} is {short(before)}."),
                *working,
                step(
                    bold(" and ".join(winners)), f" {verb}, a gain of {short(found[best[0]].gain)}."
                ),
            ],
            tuple(options),
        )

    return source.ask(about, names, whole_up_to=MOST_SHOWN, sample=10)


def leaf_size(source: Source) -> Exercise:
    column = source.column(numeric=True)
    chosen = source.whole_number("min_samples_leaf", range(2, MOST_SHOWN // 2 + 1))

    def about(rows: pd.DataFrame) -> Exercise:
        source.require_mixed(rows)
        found = choosing.lines_of(source.candidates(rows, [column], "gini"))
        for least in [chosen] if chosen else range(2, len(rows) // 2 + 1):
            allowed = [each for each in found if min(each.branch_rows) >= least]
            if not (best := choosing.best_with(found, least)):
                continue
            printed = fixed(best[0].gain)
            clear = [fixed(each.gain) for each in allowed].count(printed) == 1
            if clear and best[0].gain > 1e-9 and best[0] not in choosing.best_with(found, 1):
                return choosing.leaf_size_of(found, least, source.figure(rows, [column]), found)
        limit = f"min_samples_leaf = {chosen}" if chosen else "A limit on leaf size"
        raise ExerciseError(f"{limit} does not make another threshold of {column} the one best.")

    size = max(10, 2 * (chosen or 0) + 2)
    return source.ask(about, [column], whole_up_to=MOST_SHOWN, sample=size, or_sample=True)
