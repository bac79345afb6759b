"""The one reader, from bytes to a typed table: grid, then layout, then columns."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from dtlab.data import limits
from dtlab.data.errors import DataError
from dtlab.data.names import find_column
from dtlab.data.reading import columns
from dtlab.data.reading.columns import ReadColumn
from dtlab.data.reading.delimited import read_delimited
from dtlab.data.reading.layout import find_table
from dtlab.data.reading.options import ReadOptions
from dtlab.data.reading.workbook import is_workbook, read_workbook
from dtlab.data.wording import count_of, listed, quoted


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # indexed 0..n-1
    types: dict[str, str]  # of each column: number, date, category or text
    notes: tuple[str, ...]  # all that was dropped or changed, as plain text
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def read_table(path: str | os.PathLike[str], **options: Any) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file. Options are those of `ReadOptions`.

    Raises `DataError` with the cause. `attrs["notes"]` lists what was dropped or changed.
    """
    table = read_path(path, ReadOptions(**options))
    table.frame.attrs["notes"] = table.notes
    return table.frame


def read_path(path: str | os.PathLike[str], options: ReadOptions | None = None) -> Table:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from None
    return read_bytes(data, options)


def read_text(text: str, options: ReadOptions | None = None) -> Table:
    """Read cells pasted from a spreadsheet, or typed."""
    data = text.encode("utf-8", "replace")
    return read_bytes(data, replace(options or ReadOptions(), encoding="utf-8"))


def read_bytes(data: bytes, options: ReadOptions | None = None, like: Table | None = None) -> Table:
    """Read a file that is in memory. Nothing is written to disk."""
    options = options or ReadOptions()
    limits.check_bytes(len(data))
    if not data.strip():
        raise DataError("The file is empty.")
    notes: list[str] = []
    separator, sheet, sheets = None, None, tuple[str, ...]()
    if is_workbook(data):
        grid, sheet, sheets = read_workbook(data, options.sheet)
        if len(sheets) > 1:
            notes.append(f"Read sheet {quoted(sheet)}, of {listed(sheets)}.")
    elif options.sheet is not None:
        raise DataError(f"The file is not a workbook, so it has no sheet {quoted(options.sheet)}.")
    else:
        grid, separator = read_delimited(data, options, notes)
    names, body = find_table(grid, options, notes)
    frame, types = _convert(names, body, options, separator, notes)
    return Table(frame, types, tuple(notes), sheet, sheets)


def _convert(
    names: dict[int, str],
    body: pd.DataFrame,
    options: ReadOptions,
    separator: str | None,
    notes: list[str],
) -> tuple[pd.DataFrame, dict[str, str]]:
    found = [ReadColumn(name, number, body[number]) for number, name in names.items()]
    chosen = {find_column(name, names.values()): kind for name, kind in dict(options.types).items()}
    types = {c.name: chosen.get(c.name) or columns.infer_type(c, notes) for c in found}
    marks = {mark for c in found if types[c.name] == "number" for mark in _marks(c, separator)}
    orders = {order for c in found if types[c.name] == "date" for order in c.dates.orders}
    converted = {}
    for column in found:
        if types[column.name] == "number":
            decimal = options.decimal or _decimal(column, marks, separator)
            converted[column.name] = columns.as_numbers(column, decimal, notes)
        elif types[column.name] == "date":
            order = options.date_order or _only(column.dates.orders or orders)
            converted[column.name] = columns.as_dates(column, order, notes)
        elif types[column.name] == "category":
            converted[column.name] = columns.as_categories(column, notes)
        else:
            converted[column.name] = columns.as_text(column)
    # A named column stays even when empty: dropping it could make another column the target.
    if empty := [name for name, values in converted.items() if values.isna().all()]:
        notes.append(f"Found no values in {count_of(len(empty), 'column')}: {listed(empty)}.")
    frame = pd.DataFrame(converted)
    if (vacant := frame.isna().all(axis="columns")).all():
        raise DataError("The file has column names, but only gaps below them.")
    if vacant.any():
        notes.append(f"Skipped {count_of(int(vacant.sum()), 'row')} of nothing but gaps.")
    return frame[~vacant].reset_index(drop=True), types


def _only(found: set[str]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None


def _marks(column: ReadColumn, separator: str | None) -> set[str]:
    # A workbook's true numbers come with a point, whatever its author types.
    return column.numbers.marks - ({"point"} if separator is None else set())


def _decimal(column: ReadColumn, file_marks: set[str], separator: str | None) -> str | None:
    """How to read 1,234 or 1.234: as the column's other numbers show, or else the file's."""
    if marks := _marks(column, separator) or file_marks:
        return _only(marks)
    # Where commas separate the cells, a bare 1.234 is a decimal.
    has_comma = column.known.str.contains(",", regex=False).any()
    return "point" if separator == "," and not has_comma else None
