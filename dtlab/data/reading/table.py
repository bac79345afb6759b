"""The one reader, from bytes to a typed table: grid, then layout, then columns."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from dtcore.inputs.cells import DITTO
from dtlab.data import limits
from dtlab.data.errors import AmbiguityError, DataError
from dtlab.data.names import find_column
from dtlab.data.reading import columns
from dtlab.data.reading.columns import ReadColumn
from dtlab.data.reading.declared import orange_declarations
from dtlab.data.reading.delimited import read_delimited
from dtlab.data.reading.grid import Declared, Grid
from dtlab.data.reading.layout import column_names, find_table
from dtlab.data.reading.numbers import PLAIN_NUMBER
from dtlab.data.reading.options import ReadOptions
from dtlab.data.reading.workbook import is_workbook, read_workbook
from dtlab.data.spellings import Spellings
from dtlab.data.wording import count_of, listed, quoted

_MOST_SPELLINGS = 200_000  # of numbers and dates, which may all differ


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # indexed 0..n-1
    types: dict[str, str]  # of each column: number, date, category or text
    notes: tuple[str, ...]  # all that was dropped or changed, as plain text
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    formats: dict[str, str | None] = field(default_factory=dict)  # decimal mark or date order

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Table":
        """A frame that was not read from a file."""
        return cls(frame, {str(name): _type(column) for name, column in frame.items()}, ())


def _type(column: pd.Series) -> str:
    if is_datetime64_any_dtype(column):
        return "date"
    return "number" if is_numeric_dtype(column) else "category"


def read_table(path: str | os.PathLike[str], **options: Any) -> pd.DataFrame:
    """Read a text, Excel, ARFF or Orange file. Options are those of `ReadOptions`.

    Raises `DataError` with the cause. `attrs["notes"]` lists what was dropped or changed.
    """
    table = read_path(path, ReadOptions(**options))
    table.frame.attrs["notes"] = table.notes
    return table.frame


def read_path(
    path: str | os.PathLike[str], options: ReadOptions | None = None, like: Table | None = None
) -> Table:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from None
    return read_bytes(data, options, like)


def read_text(text: str, options: ReadOptions | None = None) -> Table:
    """Read cells pasted from a spreadsheet, or typed."""
    data = text.encode("utf-8", "replace")
    return read_bytes(data, replace(options or ReadOptions(), encoding="utf-8"))


def read_bytes(data: bytes, options: ReadOptions | None = None, like: Table | None = None) -> Table:
    """Read a file that is in memory. Nothing is written to disk.

    A test file is read `like` its training table: with the same types, formats and spellings.
    """
    options = options or ReadOptions()
    limits.check_bytes(len(data))
    if not data.strip():
        raise DataError("The file is empty.")
    notes: list[str] = []
    separator, declared, sheet, sheets = None, None, None, tuple[str, ...]()
    if is_workbook(data):
        grid, sheet, sheets = read_workbook(data, options, notes)
    elif options.sheet is not None and like is None:
        raise DataError(f"The file is not a workbook, so it has no sheet {quoted(options.sheet)}.")
    else:
        grid, separator, declared = read_delimited(data, options, notes)
    titles, body = grid.cells.iloc[0], grid.cells.iloc[1:]
    written = titles
    if declared is None and options.header_row is None and (orange := orange_declarations(grid)):
        declared, titles, body = orange
    if declared is None:
        options = _with_names_of(like, grid, options)
        declared, (titles, body) = Declared(), find_table(grid, options, notes)
        written = titles
    names = column_names(titles, options.names, notes)
    if like is not None:
        names = _named_like(names, like)
    given = _given_types(names, declared, options, like)
    options, found, dittos = replace(options, types=given), [], {}
    for number, name in names.items():
        cells = body[number]
        if given.get(name) != "text":
            cells = columns.without_ditto_marks(name, cells, notes)
        dittos[name] = body[number][body[number] != cells].unique().tolist()
        found.append(ReadColumn(name, number, cells, options))
    types = {c.name: given.get(c.name) or columns.infer_type(c, notes) for c in found}
    formats = _formats(found, types, options, separator, like)
    converted = {c: _convert(c, types[c.name], formats.get(c.name), like, notes) for c in found}

    frame = _frame(converted, notes)
    frame.attrs["spellings"] = _spellings(converted, grid.retyped, declared.missing, dittos)
    as_typed = {tidy: raw for raw, tidy in grid.retyped.items()}
    headers = {name: as_typed.get(written[n], written[n]) for n, name in names.items()}
    frame.attrs["headers"] = {
        name: own for name, own in headers.items() if own not in ("", *headers)
    }
    if declared.target in names:
        frame.attrs["target"] = names[declared.target]
    if ignored := [names[number] for number in declared.ignored if number in names]:
        frame.attrs["ignored"] = ignored
        notes.append(f"Left out {listed(ignored)}, which the file does not count as a feature.")
    return Table(frame, types, tuple(notes), sheet, sheets, formats)


def _with_names_of(like: Table | None, grid: Grid, options: ReadOptions) -> ReadOptions:
    """A test file that has no header takes the training table's."""
    if like is not None and grid.cells.shape[1] == len(like.types) and not options.names:
        try:
            find_table(grid, options, [])
        except AmbiguityError as error:
            if error.choices[0].option == "header_row":
                return replace(options, names=list(like.types))
    return options


def _given_types(
    names: dict[int, str], declared: Declared, options: ReadOptions, like: Table | None
) -> dict[str, str]:
    """The types that need no guess: the training table's, the user's, or the file's own."""
    types = {names[number]: kind for number, kind in declared.types.items() if number in names}
    if like is not None:
        return types | {n: kind for n, kind in like.types.items() if like.frame[n].notna().any()}
    return types | {find_column(n, names.values()): kind for n, kind in dict(options.types).items()}


def _named_like(names: dict[int, str], like: Table) -> dict[int, str]:
    usual = {name.casefold(): name for name in like.types}
    return {number: usual.get(name.casefold(), name) for number, name in names.items()}


def _formats(
    found: list[ReadColumn],
    types: dict[str, str],
    options: ReadOptions,
    separator: str | None,
    like: Table | None,
) -> dict[str, str | None]:
    """Each column's decimal mark or date order: as chosen, or as the file's other cells show."""
    numbers, dates = ([c for c in found if types[c.name] == kind] for kind in ("number", "date"))
    marks = {mark for column in numbers for mark in _marks(column, separator)}
    orders = {order for column in dates for order in column.dates.orders}
    formats = {c.name: options.decimal or _decimal(c, marks, separator) for c in numbers}
    formats |= {c.name: options.date_order or _only(c.dates.orders or orders) for c in dates}
    return {
        name: own or (like.formats.get(name) if like else None) for name, own in formats.items()
    }


def _convert(
    column: ReadColumn, kind: str, form: str | None, like: Table | None, notes: list[str]
) -> pd.Series:
    """The value of each distinct cell that has one."""
    if kind == "number":
        return columns.as_numbers(column, form, notes)
    if kind == "date":
        return columns.as_dates(column, form, notes)
    if kind == "text":
        return column.values[column.values != ""]
    usual = like.frame[column.name].dropna().unique() if like and column.name in like.types else ()
    return columns.as_categories(column, list(map(str, usual)), notes)


def _frame(converted: dict[ReadColumn, pd.Series], notes: list[str]) -> pd.DataFrame:
    frame = pd.DataFrame(
        {
            column.name: _stored(column.spread(values), values)
            for column, values in converted.items()
        }
    )
    # A named column stays even when empty: dropping it could make another column the target.
    if empty := [name for name, values in frame.items() if values.isna().all()]:
        notes.append(f"Found no values in {count_of(len(empty), 'column')}: {listed(empty)}.")
    if (vacant := frame.isna().all(axis="columns")).all():
        raise DataError("The file has column names, but no values below them.")
    if vacant.any():
        notes.append(f"Skipped {count_of(int(vacant.sum()), 'row')} of nothing but missing values.")
    return frame[~vacant].reset_index(drop=True)


def _stored(rows: pd.Series, distinct: pd.Series) -> pd.Series:
    if is_numeric_dtype(rows):
        whole = ((rows == rows.round()) & (rows.abs() < 2**53)).all()
        return rows.astype("int64") if whole else rows
    # The estimators take text such as "2" for a number, unless its column is declared categorical.
    if not is_datetime64_any_dtype(rows) and distinct.str.fullmatch(PLAIN_NUMBER).any():
        return rows.astype("category")
    return rows


def _spellings(
    converted: dict[ReadColumn, pd.Series],
    retyped: dict[str, str],
    missing: str | None,
    dittos: dict[str, list[str]],
) -> Spellings:
    spellings = Spellings()
    for column, values in converted.items():
        cells = column.spellings(values, _MOST_SPELLINGS // len(converted))
        if retyped:
            read = values.reindex(column.values.index)
            plain = read if is_numeric_dtype(read) else column.values.where(read.notna())
            meant = dict(
                zip(column.values, plain.astype(object).replace({np.nan: None}), strict=True)
            )
            meant |= cells
            cells |= {raw: meant[tidy] for raw, tidy in retyped.items() if tidy in meant}
        cells |= dict.fromkeys(dittos[column.name], DITTO)
        if missing and (column.values == "").any():
            cells[missing] = None
        if cells:
            spellings[column.name] = cells
    return spellings


def _only(found: set[str]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None


def _marks(column: ReadColumn, separator: str | None) -> set[str]:
    # A workbook's true numbers come with a point, whatever its author types.
    return column.numbers.marks - ({"point"} if separator is None else set())


def _decimal(column: ReadColumn, file_marks: set[str], separator: str | None) -> str | None:
    """How to read 1,234 or 1.234: as the column's other numbers show, or else the file's."""
    if marks := _marks(column, separator) or file_marks:
        return _only(marks)
    # Where commas or spaces separate the cells, a bare 1.234 is a decimal.
    has_comma = column.known.str.contains(",", regex=False).any()
    return "point" if separator in (",", " ") and not has_comma else None
