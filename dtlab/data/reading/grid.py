"""A file's cells as tidy text, each still at the row and column where a spreadsheet shows it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from dtlab.data import limits
from dtlab.data.errors import DataError
from dtlab.escape import FORMULA_START

_BATCH = 200_000  # cells held as Python strings at one time
_UNTIDY = r"[^ -~]|  |^'"
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u2060\ufeff]"
)
_FORMULA_GUARD = re.compile(f"^'(?={FORMULA_START})")


@dataclass(frozen=True, eq=False)
class Grid:
    cells: pd.DataFrame  # rows and columns are numbered from 1; the empty ones are left out
    lengths: pd.Series  # how many cells each row had in the file, empty ones included
    retyped: dict[str, str]  # cells that tidying changed by more than trimming, as they were
    may_have_row_names: bool = True  # whether the header may be one cell short, as R writes it


@dataclass(frozen=True)
class Declared:
    """What an ARFF or Orange file says of its columns, by their numbers."""

    types: dict[int, str] = field(default_factory=dict)
    target: int | None = None
    ignored: tuple[int, ...] = ()
    missing: str | None = None  # how the format writes a missing value


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, last = divmod(column - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row}"


def make_grid(rows: Iterable[Sequence[str]]) -> Grid:
    """Collect rows of any lengths, stopping as soon as they pass the limit on cells."""
    batches, batch, numbers, lengths, total = [], list[str](), [], [], 0
    for number, row in enumerate(rows, 1):
        if any(row):
            numbers.append(number)
            lengths.append(len(row))
            batch += row
            total += len(row)
        if len(batch) > _BATCH or number > limits.MAX_CELLS:
            limits.check_cells(max(total, number))
            batches.append(pd.Series(batch, dtype="str"))
            batch = []
    limits.check_cells(total)
    batches.append(pd.Series(batch, dtype="str"))
    retyped: dict[str, str] = {}
    flat = pd.concat([_tidy(batch, retyped) for batch in batches], ignore_index=True)
    return Grid(*_arrange(flat, pd.Series(lengths, index=numbers, dtype="int64")), retyped)


def _arrange(flat: pd.Series, lengths: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    """Cut one long run of cells into columns."""
    filled = (flat != "").to_numpy()
    if not filled.any():
        raise DataError("The file is empty.")
    sizes = lengths.to_numpy()
    starts = np.cumsum(sizes) - sizes
    columns = np.flatnonzero(np.bincount((np.arange(len(flat)) - starts.repeat(sizes))[filled]))
    kept = np.logical_or.reduceat(filled, starts)
    limits.check_columns(len(columns))
    limits.check_cells(len(columns) * int(kept.sum()))
    starts, sizes = starts[kept], sizes[kept]
    cells = {
        int(column) + 1: flat.array.take(
            np.where(column < sizes, starts + column, -1), allow_fill=True, fill_value=""
        )
        for column in columns
    }
    return pd.DataFrame(cells, index=lengths.index[kept]), lengths[kept]


def _tidy(cells: pd.Series, retyped: dict[str, str]) -> pd.Series:
    cells = cells.str.strip()
    untidy = cells.str.contains(_UNTIDY)
    if untidy.any():
        found = cells[untidy]
        tidied = {cell: _tidy_cell(cell) for cell in found.unique()}
        cells[untidy] = found.map(tidied)
        retyped |= {cell: tidy for cell, tidy in tidied.items() if cell != tidy}
    return cells


def _tidy_cell(cell: str) -> str:
    """Make cells that look the same be the same, and undo the guard on a downloaded formula."""
    visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return _FORMULA_GUARD.sub("", " ".join(visible.split()))
