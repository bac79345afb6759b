"""The lesson that a room keeps, so that no later edit or upgrade changes it under a class."""

import io
import json
from collections.abc import Iterator
from functools import cached_property
from typing import TypedDict

import pandas as pd

from dtlab.data.dataset import Dataset, Task
from dtlab.lab.lab import Lab
from dtlab.lessons.compiled import CompiledLesson, LessonQuestion, ReviewItem
from dtlab.lessons.compiler import questions_of
from dtlab.lessons.tree_game import GameKind, TreeGame
from dtlab.player.board_set import SliderSpec
from dtlab.views.markup import Markup


class CutCurve(TypedDict):
    """What a class's cuts are drawn on."""

    column: str
    rows: Markup  # the strip, and its ticks
    span: list[float]  # the values at the strip's two ends
    values: list[float]  # of the column, in order
    gains: list[float | None]  # between each value and the next; None where a cut is barred


class SettingScores(TypedDict):
    """The tree's accuracy, or mean squared error, at each position of the sliders."""

    sliders: list[SliderSpec]
    regression: bool
    scores: dict[str, list[float]]  # by the name of the held-out rows, in the order of revealing


class StoredGame(TypedDict):
    kind: GameKind
    splits: int
    table: str  # pandas' JSON of the features, the target and each row's part, by position
    names: list[str]  # of the features, and then of the target
    task: Task
    seed: int
    settings: dict[str, object]


class StoredLesson(TypedDict):
    """Part of the store's format."""

    lesson: CompiledLesson
    cuts: dict[str, CutCurve]  # by question
    settings: dict[str, SettingScores]
    games: dict[str, StoredGame]


class RoomLesson:
    def __init__(self, code: str, text: str) -> None:
        self.stored: StoredLesson = json.loads(text)
        self.lesson = self.stored["lesson"]
        self.stops = self.lesson["stops"]
        self.by_id = {question["id"]: question for question in self.questions}
        self.stop_of = {
            question["id"]: number
            for number, stop in enumerate(self.stops, 1)
            for question in questions_of(stop)
        }
        self.games = {
            name: _game(f"room {code} {name}", game) for name, game in self.stored["games"].items()
        }

    @property
    def questions(self) -> Iterator[LessonQuestion]:
        return (question for stop in self.stops for question in questions_of(stop))

    @cached_property
    def review(self) -> list[ReviewItem]:
        """The marked questions. A room has no review that would ask them again."""
        marked = (question["id"] for question in self.questions if not question["guess"])
        return [{"question": name, "stop": self.stop_of[name], "again": []} for name in marked]

    def questions_at(self, stop: int) -> list[LessonQuestion]:
        """Stops count from 1. The one after the last is the ending, which has none."""
        return questions_of(self.stops[stop - 1]) if stop <= len(self.stops) else []


def stored_game(game: TreeGame) -> StoredGame:
    dataset, split = game.lab.dataset, game.lab.split
    parts = pd.Series("test", dataset.target.index)
    parts.iloc[split.train], parts.iloc[split.validation] = "train", "validation"
    table = pd.concat(
        [dataset.features, dataset.target.to_frame(), parts.to_frame()], axis=1, ignore_index=True
    )
    return {
        "kind": game.kind,
        "splits": game.splits,
        "table": table.rename(columns=str).to_json(
            orient="table", index=False, double_precision=15
        ),
        "names": [*dataset.features.columns, str(dataset.target.name)],
        "task": dataset.task,
        "seed": game.lab.seed,
        "settings": dict(game.lab.settings),
    }


def _game(key: str, stored: StoredGame) -> TreeGame:
    table, (*features, target) = (
        pd.read_json(io.StringIO(stored["table"]), orient="table"),
        stored["names"],
    )
    dataset = Dataset(
        "",
        key,
        table.iloc[:, :-2].set_axis(features, axis=1),
        table.iloc[:, -2].rename(target),
        stored["task"],
        parts=table.iloc[:, -1],
    )
    return TreeGame(
        stored["kind"], Lab(dataset, stored["seed"], None, stored["settings"]), stored["splits"]
    )
