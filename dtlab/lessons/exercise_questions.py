"""The built-in kinds of exercise as a lesson's questions, and again with new numbers."""

import zlib
from dataclasses import replace

from dtlab.data.dataset import Dataset
from dtlab.exercises import kinds
from dtlab.exercises.answer_key import key_of
from dtlab.exercises.on_table import ON_TABLES, ExerciseError, exercise_on
from dtlab.exercises.question import Exercise
from dtlab.lab import settings
from dtlab.lab.lab import resolve
from dtlab.lessons.errors import unknown
from dtlab.lessons.outline import QuestionBlock
from dtlab.lessons.questions import Keyed
from dtlab.lessons.table import LessonTable
from dtlab.views.markup import el

_OWN_SETTINGS = ("kind", "seed", "again")


def exercise_of(block: QuestionBlock, table: LessonTable, variant: int = 0) -> Exercise:
    """On the training rows of the lesson's table where that makes sense, and otherwise seeded."""
    kind = known_kind(block.settings.get("kind", ""))
    options = {name: text for name, text in block.settings.items() if name not in _OWN_SETTINGS}
    if "dataset" in table.values and kind in ON_TABLES and "seed" not in block.settings:
        try:
            return exercise_on(kind, training_rows(table), options, variant)
        except ExerciseError:
            if options and not variant:
                raise
    elif options:
        raise ValueError(
            f"{next(iter(options))}= does not apply to an exercise with seeded numbers."
        )
    if "seed" not in block.settings:
        return seeded(kind, block.id, variant)
    try:
        seed = settings.DATA["seed"].parse(block.settings["seed"])
    except ValueError as error:
        raise ValueError(f"The seed is wrong: {error}.") from None
    return kinds.question(kind, seed, variant)


def seeded(kind: str, question: str, variant: int) -> Exercise:
    """The question's id is the seed, so its numbers stay the same while the lesson is edited."""
    return kinds.question(known_kind(kind), zlib.crc32(question.encode()), variant)


def known_kind(name: str) -> str:
    if name not in kinds.KINDS:
        raise ValueError(unknown("kind of exercise", name, kinds.KINDS))
    return name


def keyed(exercise: Exercise) -> Keyed:
    value = exercise.right[0]
    typed = " ".join(map(repr, value)) if isinstance(value, tuple) else value
    return Keyed(
        exercise.form,
        key_of(exercise),
        typed if isinstance(typed, str) else f"{typed:.6f}",
        exercise.answer_text,
        offered=True,
        prompt=el("p", exercise.prompt),
        explanation=el("div.ex-solution", exercise.solution),
        hint=exercise.hint,
        figure=el("div.ex-figure", exercise.figure) if exercise.figure else "",
    )


def training_rows(table: LessonTable) -> Dataset:
    lab = resolve(table.values, {}, table.own).lab
    dataset, rows = lab.dataset, lab.split.train
    if len(rows) == len(dataset.target):
        return dataset
    names = dataset.row_names
    return replace(
        dataset,
        key=f"{dataset.key}|training {lab.seed} {lab.holdout}",
        features=dataset.features.iloc[rows].reset_index(drop=True),
        target=dataset.target.iloc[rows].reset_index(drop=True),
        row_names=None if names is None else names.iloc[rows].reset_index(drop=True),
        parts=None,
    )
