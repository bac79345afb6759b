"""Open a room: compile its lesson, work out what its tallies will need, and store them."""

import copy
import hashlib
import json
from collections.abc import Iterator

import numpy as np

from dtlab.lab import workload
from dtlab.lab.scene import scene_of
from dtlab.lessons.compiled import CompiledLesson
from dtlab.lessons.compiler import Compiled, compile_lesson
from dtlab.lessons.game_questions import game_of
from dtlab.lessons.outline import GAMES, QuestionBlock
from dtlab.lessons.picture_questions import cut_choices
from dtlab.lessons.pictures import ShownPicture
from dtlab.lessons.source import LessonSource
from dtlab.player.packing import to_json
from dtlab.room.lesson import CutCurve, SettingScores, StoredLesson, stored_game
from dtlab.room.sealing import sealed
from dtlab.room.store import RoomEntry, room_store, stored_rooms
from dtlab.topics.build import strip
from dtlab.topics.linked import LinkedPicture
from dtlab.topics.overfit import page as overfit
from dtlab.topics.sliders import slider_grid
from dtlab.views.markup import el
from dtlab.views.numbers import performance


def open_room(source: LessonSource, asks_id: bool = False) -> str:
    """Returns its code. Raises ValueError, with a sentence, if it cannot be opened."""
    compiled = compile_lesson(source)
    with workload.running():
        lesson, pictures = _with_sealed_pictures(compiled)
        stored: StoredLesson = {"lesson": lesson, "cuts": {}, "settings": {}, "games": {}}
        for block, shown, linked in _asked_in_pictures(compiled):
            if block.kind == "cut":
                stored["cuts"][block.id] = _cut_curve(block, shown)
            elif block.kind in GAMES:
                stored["games"][block.id] = stored_game(game_of(block, shown))
            elif block.kind == "setting" and linked.topic is overfit.TOPIC:
                stored["settings"][block.id] = _setting_scores(linked)
    about = lesson["slug"], lesson["title"], _digest(source, compiled)
    return room_store().add(about, asks_id, to_json(stored).decode(), pictures)


def left_open(source: LessonSource) -> RoomEntry | None:
    """The newest room of this very lesson that has not been closed."""
    digest = _digest(source, compile_lesson(source))
    return next(
        (room for room in stored_rooms() if room.digest == digest and not room.closed), None
    )


def _digest(source: LessonSource, compiled: Compiled) -> str:
    own = compiled.table.own
    table = "" if own is None else own.features.to_csv() + own.target.to_csv()
    return hashlib.sha256(json.dumps([source.slug, source.text, table]).encode()).hexdigest()


def _with_sealed_pictures(compiled: Compiled) -> tuple[CompiledLesson, dict[str, bytes]]:
    lesson, pictures = copy.deepcopy(compiled.lesson), {}
    for stop, of_stop in zip(lesson["stops"], compiled.shown, strict=True):
        for passage, shown in zip(stop["passages"], of_stop, strict=True):
            if ref := passage["picture"]:
                content = sealed(compiled.files[ref["file"]], ref, shown)
                pictures[name := hashlib.sha256(content).hexdigest()[:16]] = content
                passage["picture"] = {**ref, "file": name, "explore": ""}
    return lesson, pictures


def _asked_in_pictures(
    compiled: Compiled,
) -> Iterator[tuple[QuestionBlock, ShownPicture, LinkedPicture]]:
    for stop, of_stop in zip(compiled.outline.stops, compiled.shown, strict=True):
        for passage, shown in zip(stop.passages, of_stop, strict=True):
            for block in passage.blocks:
                if isinstance(block, QuestionBlock) and shown and shown.linked:
                    yield block, shown, shown.linked


def _cut_curve(block: QuestionBlock, shown: ShownPicture) -> CutCurve:
    spot, column, values, gains = cut_choices(block, shown)
    drawn = strip.strip(spot, column)
    margin = (values[-1] - values[0]) * strip.MARGIN / (1 - 2 * strip.MARGIN)
    return {
        "column": spot.scene.tree.columns[column].name,
        "rows": [drawn["picture"], el("div.ticks", drawn["ticks"])],
        "span": [values[0] - margin, values[-1] + margin],
        "values": values.tolist(),
        "gains": [gain if np.isfinite(gain) else None for gain in gains.tolist()],
    }


def _setting_scores(linked: LinkedPicture) -> SettingScores:
    grid, lab = slider_grid(linked), linked.lab
    parts = {lab.dataset.held_out_name: lab.split.validation}
    if len(lab.split.test) > 1:
        parts["test"] = lab.split.test
    scenes = [scene_of(linked.but(position).lab) for position in grid.positions]
    regression = lab.dataset.task == "regression"
    return {
        "sliders": grid.specs,
        "regression": regression,
        "scores": {
            name: [performance(scene.error(rows), regression) for scene in scenes]
            for name, rows in parts.items()
        },
    }
