"""The table that a lesson's front matter names, and the settings that go with it."""

from dataclasses import dataclass, fields, replace
from pathlib import PurePosixPath
from typing import Any, get_args

from dtlab.data import catalogue
from dtlab.data.dataset import Dataset, Task
from dtlab.data.errors import AmbiguityError, Choice
from dtlab.data.names import find_column
from dtlab.data.prepare import prepare
from dtlab.data.reading import ReadOptions, Table, read_bytes
from dtlab.lab import presets
from dtlab.lab.settings import OWN, SHARED, to_text
from dtlab.lessons.errors import LessonError, at_line, quoted, unknown
from dtlab.lessons.front_matter import LINK_KEYS, TABLE_KEYS, FrontMatter
from dtlab.lessons.source import LessonSource

_READING = tuple(each.name for each in fields(ReadOptions) if each.name != "types")


@dataclass(frozen=True)
class LessonTable:
    values: dict[str, str]  # what a link has unless it says otherwise
    own: Dataset | None = None  # None for a bundled table


def lesson_table(front: FrontMatter, source: LessonSource) -> LessonTable:
    values = {key: _link_value(front, key) for key in LINK_KEYS if key in front}
    name = front.text("table")
    preparing = [key for key in TABLE_KEYS if key in front]
    if not name:
        for key in preparing:
            raise LessonError(front.line(key), f"{key} needs a table. Add a line “table: NAME”.")
        return LessonTable(values)
    if name not in catalogue.ENTRIES:
        table = _read(front, source, "table")
    elif preparing in ([], ["target"]) and front.text("target") in ("", _usual_target(name)):
        if "features" in front:
            _columns(front, "features", list(catalogue.load(name).features.columns))
        return LessonTable({"dataset": name, **values})
    else:
        bundled = catalogue.load(name)
        table = Table.of(bundled.features.join(bundled.target))
    values.pop("features", None)
    return LessonTable({"dataset": OWN, **values}, _prepared(front, source, table))


def _usual_target(name: str) -> str:
    return catalogue.ENTRIES[name].target


def _link_value(front: FrontMatter, key: str) -> str:
    text = to_text(front.names(key)) if key == "features" else front.text(key)
    try:
        (SHARED | {presets.PARAM.name: presets.PARAM})[key].parse(text)
    except ValueError as error:
        raise LessonError(front.line(key), f"{key} is {quoted(text)}, but {error}.") from None
    return text


def _read(front: FrontMatter, source: LessonSource, key: str, like: Table | None = None) -> Table:
    name, options = front.text(key), _options(front)
    with at_line(front.line(key)):
        if not PurePosixPath(name).suffix and key == "table":
            raise ValueError(unknown("bundled table", name, catalogue.ENTRIES))
        try:
            return read_bytes(source.file(name), options, like)
        except AmbiguityError as error:
            ways = " or ".join(f"“{_as_line(choice)}” ({choice.label})" for choice in error.choices)
            raise ValueError(f"{error} Add {ways} to the front matter.") from None


def _as_line(choice: Choice) -> str:
    if choice.column is not None:
        return f"types: {{{choice.column}: {choice.value}}}"
    return f"reading: {{{choice.option}: {choice.value}}}"


def _options(front: FrontMatter) -> ReadOptions:
    reading, types = front.section("reading"), front.section("types")
    reading.only(_READING, "reading option")
    options = ReadOptions()
    for key, line in reading.lines.items():
        value: Any = reading.names(key) if key == "names" else reading.text(key)
        with at_line(line):
            if key == "header_row" and not value.isdecimal():
                raise ValueError("header_row must be a whole number, or 0 if there is no header.")
            value = int(value) if key == "header_row" else value
            options = replace(options, **{key: value})
    for column, line in types.lines.items():
        with at_line(line):
            options = replace(options, types={**dict(options.types), column: types.text(column)})
    return options


def _columns(front: FrontMatter, key: str, columns: list[str]) -> list[str]:
    names = front.names(key) if key in ("features", "exclude") else [front.text(key)]
    with at_line(front.line(key)):
        return [find_column(name, columns) for name in names if name]


def _prepared(front: FrontMatter, source: LessonSource, table: Table) -> Dataset:
    columns = list(table.frame.columns)
    target, features, exclude, split = (
        _columns(front, key, columns) for key in ("target", "features", "exclude", "split_column")
    )
    task = next((each for each in get_args(Task) if each == front.text("task")), None)
    if "task" in front and task is None:
        raise LessonError(front.line("task"), unknown("task", front.text("task"), get_args(Task)))
    try:
        cuts = [float(cut) for cut in front.names("cut")]
    except ValueError:
        raise LessonError(front.line("cut"), "cut must be numbers, such as 8 or 5, 7.5.") from None
    orders = front.section("order")
    test = _read(front, source, "test", like=table).frame if "test" in front else None
    with at_line(front.line("table")):
        return prepare(
            table.frame,
            next(iter(target), None),
            task,
            features or None,
            PurePosixPath(front.text("table")).stem,
            exclude=exclude,
            cuts=cuts,
            classes=front.names("classes"),
            orders={column: orders.names(column) for column in orders.lines},
            split_column=next(iter(split), None),
            train_value=front.text("train_value") or None,
            test=test,
        ).dataset
