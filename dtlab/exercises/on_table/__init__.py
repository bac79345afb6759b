"""The built-in kinds of question, asked about a teacher's own table."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from dtlab.data.dataset import Dataset, Task
from dtlab.exercises.kinds import KINDS
from dtlab.exercises.on_table import measures, splits, trees
from dtlab.exercises.on_table.source import ExerciseError, Source
from dtlab.exercises.question import Exercise, Mistake, Value

__all__ = ["ON_TABLES", "ExerciseError", "exercise_on"]

_SMALL, _SMALL_TOLERANCE = 0.1, 0.002  # two decimals cannot tell a small gain from its slips
_APART = 0.0113  # more than rounding to two decimals can hide


class TableKind(NamedTuple):
    ask: Callable[[Source], Exercise]
    task: Task | None  # None: either
    options: tuple[str, ...] = ()  # besides `where`, which every kind takes


_SPLIT = ("column", "threshold", "category")
ON_TABLES = {
    "gini": TableKind(measures.gini, "classification"),
    "entropy": TableKind(measures.entropy, "classification"),
    "gini-gain": TableKind(measures.gini_gain, "classification", _SPLIT),
    "information-gain": TableKind(measures.information_gain, "classification", _SPLIT),
    "gain-ratio": TableKind(measures.gain_ratio, "classification", _SPLIT),
    "variance": TableKind(measures.variance, "regression", _SPLIT),
    "thresholds": TableKind(splits.thresholds, None, ("column",)),
    "best-split": TableKind(splits.best_split, "classification", ("criterion",)),
    "leaf-size": TableKind(splits.leaf_size, "classification", ("column", "min_samples_leaf")),
    "route": TableKind(trees.route, None),
    "leaf-value": TableKind(trees.leaf_value, "regression", ("column",)),
    "recall": TableKind(trees.recall, "classification", ("class", "measure", "max_depth")),
    "best-depth": TableKind(trees.best_depth, "classification"),
    "weakest-link": TableKind(trees.weakest_link, "classification"),
}


def exercise_on(
    kind: str, dataset: Dataset, options: Mapping[str, str] | None = None, variant: int = 0
) -> Exercise:
    """Variant 0 asks about the table as it is; each other draws its own sample of the rows.

    Raises `ExerciseError`, which says what to change.
    """
    if kind not in KINDS:
        raise ExerciseError(f"There is no kind “{kind}”. The kinds are {', '.join(KINDS)}.")
    if kind not in ON_TABLES:
        raise ExerciseError(f"The kind “{kind}” draws its own numbers, and cannot use a table.")
    ask, task, names = ON_TABLES[kind]
    if task not in (None, dataset.task):
        wanted = "a number" if task == "regression" else "a class"
        raise ExerciseError(f"The kind “{kind}” needs a table that predicts {wanted}.")
    if unknown := [name for name in options or {} if name not in (*names, "where")]:
        allowed = ", ".join((*names, "where"))
        raise ExerciseError(f"The kind “{kind}” has no option “{unknown[0]}”. It takes {allowed}.")
    return _told_apart(ask(Source(kind, dataset, options or {}, variant)))


def _told_apart(asked: Exercise) -> Exercise:
    """A table's numbers are not drawn to suit, so a slip that looks like another is left out."""
    answer = asked.right[0]
    if asked.tolerance is None and isinstance(answer, float) and 1e-9 < answer < _SMALL:
        prompt = [asked.prompt, " Give three decimals."]
        asked = replace(asked, prompt=prompt, tolerance=_SMALL_TOLERANCE)
    apart = _APART if asked.tolerance is None else 2 * asked.tolerance

    def differ(one: Value, other: Value) -> bool:
        if isinstance(one, float) and isinstance(other, float):
            return abs(one - other) > apart
        return one != other

    kept: list[Mistake] = []
    for mistake in asked.mistakes:
        if all(differ(mistake.value, each) for each in (*asked.right, *(m.value for m in kept))):
            kept.append(mistake)
    return replace(asked, mistakes=tuple(kept))
