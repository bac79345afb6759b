"""The row being followed: one of the table's, or a blank one, with any cells typed over it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtcore.arrays import Ints
from dtcore.data import Column, Kind
from dtcore.questions import number_text
from dtlab.data.reading.gaps import gaps_among_numbers
from dtlab.data.reading.numbers import parse_numbers
from dtlab.lab import Lab
from dtlab.scene import Scene

BLANK = 0  # as a row's number; the table's own rows count from 1


@dataclass(frozen=True)
class Followed:
    number: int
    cells: dict[str, Any]  # None for a gap
    texts: dict[str, str]  # as the form shows them
    changed: frozenset[str]  # the columns that differ from the table's row
    problems: dict[str, str]  # by column: why what was typed cannot be read

    @property
    def is_real(self) -> bool:
        """Whether the table says what the answer should be."""
        return self.number != BLANK and not self.changed


def judged_rows(lab: Lab, training: bool = False) -> tuple[str, Ints]:
    """The rows to score on, and what they are called."""
    if training or not len(lab.split.validation):
        return "training", lab.split.train
    return "validation", lab.split.validation


def usual_number(lab: Lab) -> int:
    _, rows = judged_rows(lab)
    return int(rows[len(rows) // 3]) + 1


def refusal(lab: Lab, number: int) -> str:
    """Why this row cannot be followed, if it cannot."""
    if not BLANK <= number <= len(lab.dataset.target):
        return f"The rows are numbered from 1 to {len(lab.dataset.target):,}."
    return f"Row {number} is sealed in the test set." if number - 1 in lab.split.test else ""


def followed(lab: Lab, scene: Scene, number: int, edits: Iterable[str] = ()) -> Followed:
    """Each edit is "column=text", and no text makes a gap."""
    columns = {column.name: column for column in scene.tree.columns}
    original = dict.fromkeys(columns) if number == BLANK else cells_of(lab, scene, number - 1)
    cells, problems = dict(original), {}
    texts = {name: cell_text(cell) for name, cell in original.items()}
    for name, text in typed_cells(columns, edits).items():
        texts[name] = text
        try:
            cells[name] = read_cell(columns[name], text)
        except ValueError as error:
            problems[name] = str(error)
    changed = {name for name in columns if cells[name] != original[name]}
    return Followed(number, cells, texts, frozenset(changed | problems.keys()), problems)


def cells_of(lab: Lab, scene: Scene, row: int) -> dict[str, Any]:
    cells = {}
    for index, column in enumerate(scene.tree.columns):
        cell = column.decode(scene.values[index, row])
        if cell is None and column.kind is Kind.CATEGORY:  # one unseen in training has no code
            given = lab.dataset.features.iloc[row, index]
            cell = None if pd.isna(given) else given
        cells[column.name] = cell
    return cells


def typed_cells(names: Iterable[str], edits: Iterable[str]) -> dict[str, str]:
    """A name may itself hold "=", so the longest that fits is meant. The last edit wins."""
    longest_first, typed = sorted(names, key=len, reverse=True), {}
    for edit in edits:
        name = next((name for name in longest_first if edit.startswith(f"{name}=")), None)
        if name is not None:
            typed[name] = edit[len(name) + 1 :].strip()
    return typed


def cell_text(cell: Any) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return number_text(cell) if isinstance(cell, float) else str(cell).removesuffix(" 00:00:00")


def read_cell(column: Column, text: str) -> Any:
    """What was typed, read as a table's cell would be."""
    if column.kind is Kind.CATEGORY:
        exact = {cell_text(level): level for level in column.levels}
        any_case = {name.casefold(): level for name, level in exact.items()}
        return exact.get(text, any_case.get(text.casefold(), text or None))
    typed = pd.Series([text], dtype="str")
    if gaps_among_numbers(typed).all():
        return None
    if column.kind is Kind.DATE:
        moment = pd.to_datetime(typed, format="ISO8601", utc=True, errors="coerce").iloc[0]
        if pd.isna(moment):
            raise ValueError(f"{column.name} needs a date such as 2024-12-31, not “{text}”.")
        return moment.tz_localize(None).floor("us").to_pydatetime()
    numbers = parse_numbers(typed)
    if numbers.ambiguous.all() and "," in text:
        either = " or ".join(number_text(way.iloc[0]) for way in (numbers.point, numbers.comma))
        raise ValueError(f"“{text}” could be {either}. Type the one that you mean.")
    number = float(numbers.read("point").iloc[0])
    if np.isnan(number):
        raise ValueError(f"{column.name} needs a number, or nothing for a gap, not “{text}”.")
    return number


def following(rows: Ints, number: int) -> int:
    """The number of the first of `rows` after this one, going round at the end."""
    return int(rows[rows.searchsorted(number) % len(rows)]) + 1
