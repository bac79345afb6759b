"""Reading and judging a tree that is grown on a table."""

import math
from collections.abc import Callable
from itertools import pairwise

import pandas as pd

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.tree.questions import Question, number_text, question_at, value_text
from dtcore.tree.structure import Tree
from dtlab.exercises.figures import left_to_right, table
from dtlab.exercises.kinds import judging, regression
from dtlab.exercises.kinds.common import step
from dtlab.exercises.on_table.source import MOST_COLUMNS, MOST_SHOWN, ExerciseError, Source, one_of
from dtlab.exercises.question import Exercise, Mistake, Option, as_typed, short
from dtlab.views.markup import Markup, bold, el

_MOST_FITTED = 400  # rows
_ENOUGH_TO_HOLD_OUT = 60


def route(source: Source) -> Exercise:
    columns = source.columns[:MOST_COLUMNS]

    def about(rows: pd.DataFrame) -> Exercise:
        source.require_mixed(rows)
        grower = DecisionTreeRegressor if source.is_regression else DecisionTreeClassifier
        model = grower(max_depth=3, max_leaf_nodes=5).fit(rows[columns], rows[source.target])
        tree: Tree = model.tree_
        if len(tree.leaves) < 2:
            raise ExerciseError("The tree of these rows asks no question.")
        asked = {node: question_at(tree, node) for node in tree.nodes if tree.is_split[node]}
        ends = model.apply(rows[columns])
        deepest = (tree.depth[ends] == tree.depth[ends].max()).nonzero()[0].tolist()
        at = source.dice.pick(deepest)
        row = {name: rows[name].iloc[at] for name in columns}
        # The new row meets the last threshold on its way exactly.
        on_the_way = [asked[node] for node in tree.path(int(ends[at]))[:-1]]
        row |= {q.column.name: q.threshold for q in [q for q in on_the_way if not q.groups][-1:]}
        leaf = int(model.apply(pd.DataFrame([row]))[0])
        above = {n: math.nextafter(v, math.inf) for n, v in row.items() if source.is_number(n)}
        contrary = 0
        while children := tree.children(contrary):
            contrary = children[_passes(asked[contrary], row[asked[contrary].column.name])]
        slips = {
            "wrong-side": int(model.apply(pd.DataFrame([row | above]))[0]),
            "sides-swapped": contrary,
        }
        letters = dict(zip(left_to_right(tree), "ABCDE", strict=False))
        shown = {n: number_text(v) if source.is_number(n) else str(v) for n, v in row.items()}

        def words(node: int) -> str:
            if node in asked:
                return asked[node].text.replace(" <= ", " ≤ ") + "?"
            says = tree.prediction[node]
            return (
                f"leaf {letters[node]}, which says {short(says) if source.is_regression else says}"
            )

        working = [
            step(
                f"{asked[node].column.name} is {shown[asked[node].column.name]}. {words(node)} ",
                bold("yes" if child == tree.first_child[node] else "no"),
            )
            for node, child in pairwise(tree.path(leaf))
        ]
        return Exercise(
            ["A new row has these values. ", bold("Which leaf"), " does it reach?"],
            [table(["column", "value"], list(shown.items())), _outline(tree, 0, words)],
            "choice",
            (letters[leaf],),
            tuple(Mistake(name, letters[node]) for name, node in slips.items()),
            "Start at the top. Put the row's value into each test; ≤ includes equal.",
            [*working, step("It reaches ", bold(words(leaf)), ".")],
            tuple(Option(letter, f"leaf {letter}") for letter in letters.values()),
        )

    return source.ask(about, columns, whole_up_to=_MOST_FITTED, sample=_MOST_FITTED)


def _passes(question: Question, value: float | str) -> bool:
    if question.groups:
        return str(value) in {value_text(question.column, code) for code in question.groups[0]}
    return float(value) <= question.threshold


def _outline(tree: Tree, node: int, words: Callable[[int], str]) -> Markup:
    """As nested lists, where a name of any length fits."""
    branches = [
        el("li", f"{answer}: ", _outline(tree, child, words))
        for answer, child in zip(("yes", "no"), tree.children(node), strict=False)
    ]
    if not branches:
        return words(node)
    outline = [bold(words(node)), el("ul", *branches)]
    return outline if node else el("div.outline", *outline)


def leaf_value(source: Source) -> Exercise:
    column = source.column(numeric=True)

    def about(rows: pd.DataFrame) -> Exercise:
        x, y = rows[column].astype(float).tolist(), rows[source.target].tolist()
        source.variance(rows)
        model = regression.stump(column, x, y)
        if not model.get_depth():
            raise ExerciseError(f"No threshold of {column} helps to predict these rows.")
        threshold = model.tree_.splits.threshold[0]
        sides = [[v for v in x if (v <= threshold) == passes] for passes in (True, False)]
        # In the fuller leaf, so that there is a mean to work out.
        new = as_typed(source.dice.pick(max(sides, key=len)))
        return regression.leaf_value_of(model, column, x, source.target, y, new)

    return source.ask(about, [column], whole_up_to=MOST_SHOWN, sample=8)


def recall(source: Source) -> Exercise:
    measure = one_of("measure", source.options.get("measure", "recall"), ["precision", "recall"])
    name = one_of("class", source.options.get("class", source.classes[-1]), source.classes)
    depth, columns = source.whole_number("max_depth", range(1, 21)), source.columns

    def about(rows: pd.DataFrame) -> Exercise:
        known = tried = rows
        opening = f"A tree was grown on {len(rows)} rows, and tried on those same rows."
        if len(rows) >= _ENOUGH_TO_HOLD_OUT:
            rows = _shuffled(source, rows)
            known, tried = rows.iloc[: len(rows) // 2], rows.iloc[len(rows) // 2 :]
            opening = f"A tree was tried on {len(tried)} rows that it had not seen."
        model = DecisionTreeClassifier(max_depth=depth or (1 if known is tried else 3))
        predicted = model.fit(known[columns], known[source.target]).predict(tried[columns])
        by_guess = [source.counts(tried[predicted == guess]) for guess in source.classes]
        confusion, k = (
            [list(line) for line in zip(*by_guess, strict=True)],
            source.classes.index(name),
        )
        if not (any(confusion[k]) and any(by_guess[k])):
            raise ExerciseError(
                f"The tree never meets or never predicts “{name}”. Try another class or max_depth."
            )
        return judging.measure_of(opening, source.classes, confusion, k, measure)

    return source.ask(about, whole_up_to=_ENOUGH_TO_HOLD_OUT - 1, sample=_MOST_FITTED)


def best_depth(source: Source) -> Exercise:
    if len(source.rows) < _ENOUGH_TO_HOLD_OUT:
        raise ExerciseError(f"A validation curve needs at least {_ENOUGH_TO_HOLD_OUT} rows.")
    columns = source.columns

    def about(rows: pd.DataFrame) -> Exercise:
        rows = _shuffled(source, rows)
        train, validation = judging.scores_by_depth(rows[columns], rows[source.target].to_numpy())
        overfits = validation[-1] <= validation.max() - 2
        if not (overfits and train[-1] > train[validation.argmax()] and all(train >= validation)):
            raise ExerciseError("Deeper trees do not clearly overfit this table.")
        return judging.best_depth_of(train, validation)

    return source.ask(about, whole_up_to=0, sample=_MOST_FITTED)


def weakest_link(source: Source) -> Exercise:
    columns = source.columns

    def about(rows: pd.DataFrame) -> Exercise:
        model = DecisionTreeClassifier(max_leaf_nodes=5).fit(rows[columns], rows[source.target])
        if not (asked := judging.weakest_link_of(model.tree_, source.dice, every_slip=False)):
            raise ExerciseError("These rows grow no tree of five leaves with one weakest link.")
        return asked

    return source.ask(about, whole_up_to=MOST_SHOWN, sample=_MOST_FITTED)


def _shuffled(source: Source, rows: pd.DataFrame) -> pd.DataFrame:
    return rows.iloc[source.dice.shuffled(range(len(rows)))]
