"""The row being followed: one of the table's, or a blank one, with any cells typed over it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from dtcore.inputs.features import Kind
from dtcore.kernels.arrays import Ints
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.topics.cells import cell_text, read_cell

BLANK = 0  # as a row's number; the table's own rows count from 1


@dataclass(frozen=True)
class Followed:
    number: int
    cells: dict[str, Any]  # None for a missing value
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
    return lab.dataset.held_out_name, lab.split.validation


def usual_number(lab: Lab) -> int:
    _, rows = judged_rows(lab)
    return int(rows[len(rows) // 3]) + 1


def refusal(lab: Lab, number: int) -> str:
    """Why this row cannot be followed, if it cannot."""
    if not BLANK <= number <= len(lab.dataset.target):
        return f"The rows are numbered from 1 to {len(lab.dataset.target):,}."
    return f"Row {number} is sealed in the test set." if number - 1 in lab.split.test else ""


def followed(lab: Lab, scene: Scene, number: int, edits: Iterable[str] = ()) -> Followed:
    """Each edit is "column=text", and no text makes the value missing."""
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


def following(rows: Ints, number: int) -> int:
    """The number of the first of `rows` after this one, going round at the end."""
    return int(rows[rows.searchsorted(number) % len(rows)]) + 1
