"""Why one row gets its answer, and the least that would change it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtcore.explain.rules import prediction_text
from dtcore.inputs.features import MISSING, Features, Kind
from dtcore.inputs.params import refuse
from dtcore.kernels.arrays import Floats
from dtcore.tree.questions import question_at, value_text
from dtcore.tree.routing import arrivals, every_visit, outputs
from dtcore.tree.splits import SHARED, UNKNOWN
from dtcore.tree.structure import Tree


class Step(NamedTuple):
    """The row's move from a node to one of its children."""

    node: int
    child: int
    fraction: float  # of the row; below 1 once a missing value has been shared
    text: str


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]  # depth first, so that a shared row's paths follow one another
    leaves: dict[int, float]  # where the row ends, and how much of it
    prediction: Any
    probabilities: dict[Any, float]  # empty for regression
    conclusion: str

    def __str__(self) -> str:
        return "\n".join([*(step.text for step in self.steps), self.conclusion])


def read_row(features: Features, row: Any) -> tuple[Floats, list[Any]]:
    """One row, from a dict, Series, list or one-row DataFrame: coded, and as it was given."""
    if isinstance(row, pd.DataFrame):
        if len(row) != 1:
            raise ValueError(f"Give one row; got {len(row)}.")
        row = row.astype(object).iloc[0]
    names = [column.name for column in features.columns]
    if isinstance(row, Mapping) or (isinstance(row, pd.Series) and features.named):
        by_name = {str(name): cell for name, cell in row.items()}
        if absent := [name for name in names if name not in by_name]:
            raise ValueError(f"The row lacks {absent}; give None for a missing value.")
        row = [by_name[name] for name in names]
    if isinstance(row, str) or not np.iterable(row):
        raise refuse("row", row, "a dict, a Series, a list or a one-row DataFrame")
    return features.encode([list(row)]), list(row)


def explain(tree: Tree, features: Features, row: Any) -> Explanation:
    values, cells = read_row(features, row)
    visits = every_visit(tree, values)
    part = dict(zip(visits.nodes.tolist(), visits.parts().tolist(), strict=True))
    steps, waiting = [], [0]
    while waiting:
        child = waiting.pop()
        waiting += [below for below in tree.children(child)[::-1] if below in part]
        if (node := int(tree.parent[child])) >= 0:
            column = tree.splits.column[node]
            text = _step_text(tree, child, values[column], cells[column])
            steps.append(Step(node, child, part[child], text))

    output = outputs(tree, arrivals(tree, values), 1)
    prediction = tree.decide(output).astype(object)[0]
    leaves = {node: share for node, share in part.items() if not tree.is_split[node]}
    classes = [] if tree.classes is None else tree.classes.tolist()
    probabilities = dict(zip(classes, output[0].tolist(), strict=False))
    where = "Its leaf predicts"
    if len(leaves) > 1:
        where = f"Its {len(leaves)} leaves vote, each by its part of the row, for"
    how_sure = f" (probability {output.max():.3g})" if classes else ""
    conclusion = f"{where} {prediction_text(tree, prediction)}{how_sure}."
    return Explanation(tuple(steps), leaves, prediction, probabilities, conclusion)


def _step_text(tree: Tree, child: int, value: Floats, cell: Any) -> str:
    node = int(tree.parent[child])
    question = question_at(tree, node)
    name, branch = question.column.name, question.condition(child - int(tree.first_child[node]))
    if tree.splits.answer(np.array([node]), value)[0] != UNKNOWN:
        text = f'{name} is {value_text(question.column, value[0])}, so it takes "{branch}".'
        empty = " No training row took this branch, so it answers as the node above it does."
        return text if tree.n_rows[child] else text + empty
    if pd.isna(cell) or question.column.kind is not Kind.CATEGORY or not str(cell).strip():
        fact = f"{name} is missing"
    else:
        never = "the tree never saw" if value[0] == MISSING else "no training row at this node had"
        fact = f"{name} is {cell}, which {never}. That counts as a missing value"
    if question.missing_branch == SHARED:
        return f'{fact}, so it is shared: {100 * tree.share[child]:.3g}% takes "{branch}".'
    if question.saw_missing:
        return f'{fact}, so it takes "{branch}", as the missing values in training did.'
    return (
        f'{fact}. Training had no missing values here, so it takes the heaviest branch, "{branch}".'
    )


class Flip(NamedTuple):
    """A change to one column that changes the answer."""

    column: str
    value: Any  # a new value that does it: one from the training rows, if any does
    distance: float  # to the border, as a share of the column's range; 1 if there is none
    prediction: Any
    text: str


def smallest_flips(tree: Tree, features: Features, row: Any) -> list[Flip]:
    """For each column that can change the answer alone, its least change. Smallest first."""
    values, _ = read_row(features, row)
    answer = _answers(tree, values)[0]
    flips = []
    for index in np.unique(tree.splits.column[tree.is_split]).tolist():
        tries, distances, changes = _changes(tree, features, index, float(values[index, 0]))
        changed = values.repeat(len(tries), axis=1)
        changed[index] = tries
        answers = _answers(tree, changed)
        differs = (answers != answer).nonzero()[0]
        if len(differs):
            best, column = differs[distances[differs].argmin()], features.columns[index]
            text = f"If {column.name} were {changes[best]}, the answer would be "
            text += f"{prediction_text(tree, answers[best])}."
            value = column.decode(tries[best])
            flips.append(Flip(column.name, value, float(distances[best]), answers[best], text))
    return sorted(flips, key=lambda flip: flip.distance)


def _answers(tree: Tree, values: Floats) -> Any:
    return tree.decide(outputs(tree, arrivals(tree, values), values.shape[1])).astype(object)


def _changes(
    tree: Tree, features: Features, index: int, now: float
) -> tuple[Floats, Floats, list[str]]:
    """A value from each stretch that the tree tells apart, how far it is, and its words."""
    column = features.columns[index]
    if column.kind is Kind.CATEGORY:
        codes = np.arange(float(len(column.categories)))
        return codes, np.ones(len(codes)), [value_text(column, code) for code in codes]
    known = np.unique(features.values[index][features.values[index] != MISSING])
    borders = np.unique(tree.splits.threshold[tree.is_split & (tree.splits.column == index)])
    borders = borders[np.isfinite(borders)]
    if not len(borders):  # it is only ever asked whether it is missing
        return np.array([known[0], MISSING]), np.ones(2), ["known", "missing"]
    # On each side of a border: the nearest training value, unless another border comes first.
    after, edges = known.searchsorted(borders, "right"), np.array([-np.inf, *borders, np.inf])
    last_known = np.append(-np.inf, known)[after]
    below = np.where(last_known > edges[:-2], last_known, borders)
    above = np.minimum(np.append(known, np.inf)[after], edges[2:])
    is_missing = now == MISSING
    down, up = (borders < now), (borders >= now) | is_missing
    crossed = np.concatenate([borders[down], borders[up]])
    distances = np.ones(len(crossed)) if is_missing else np.abs(crossed - now) / np.ptp(known)
    tries = np.concatenate([below[down], above[up]])
    if (known == known.round()).all():  # nobody travels in class 2.5
        starts = np.concatenate([edges[:-2][down], borders[up]])
        possible = np.floor(tries) > starts
        tries, distances = np.floor(tries[possible]), distances[possible]
    return tries, distances, [value_text(column, value) for value in tries]
