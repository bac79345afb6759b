"""One sheet of an Excel workbook, as rows of text."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import timedelta
from itertools import product
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dtlab.data import limits
from dtlab.data.errors import AmbiguityError, Choice, DataError
from dtlab.data.reading.extent import check_xls, check_xlsx, hidden_in_xls, hidden_in_xlsx
from dtlab.data.reading.grid import Grid, column_letters, make_grid
from dtlab.data.reading.options import ReadOptions
from dtlab.data.wording import count_of, listed, quoted

_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_XLSX, _XLS))


def read_workbook(
    data: bytes, options: ReadOptions, notes: list[str]
) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of the chosen sheet, its name, and the names of all sheets."""
    name = options.sheet
    try:
        if data.startswith(_XLSX):
            check_xlsx(data)
        else:
            check_xls(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            if name is not None and name not in names:
                raise DataError(f"There is no sheet {name!r}. The sheets are: {', '.join(names)}.")
            sheet = _only_table(book) if name is None else _open(book, name)
            if len(names) > 1:
                notes.append(f"Read sheet {quoted(sheet.name)}, of {listed(names)}.")
            rows = list(_rows(sheet))
            if options.hidden != "keep":
                find = hidden_in_xlsx if data.startswith(_XLSX) else hidden_in_xls
                _blank(rows, *find(data, book.sheet_names.index(sheet.name)), notes)
            return make_grid(rows), sheet.name, tuple(names)
    except PasswordError:
        raise DataError("The workbook has a password. Save a copy without one.") from None
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ParseError,
    ) as error:
        raise DataError(f"The workbook is damaged, or is not a workbook ({error}).") from None


def _open(book: CalamineWorkbook, name: str) -> CalamineSheet:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    limits.check_cells(sheet.height * sheet.width)
    return sheet


def _only_table(book: CalamineWorkbook) -> CalamineSheet:
    """The one visible sheet that holds a table, as opposed to nothing or a few lines of notes."""
    sheets = [
        _open(book, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    tables = [s for s in sheets if s.height > 1 and s.width > 1] or [s for s in sheets if s.height]
    if not tables:
        raise DataError("The workbook is empty.")
    if len(tables) > 1:
        choices = tuple(Choice(f"{s.name} ({s.height:,} rows)", "sheet", s.name) for s in tables)
        raise AmbiguityError(f"The workbook has {len(tables)} sheets with a table.", "A1", choices)
    return tables[0]


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # A label merged down over several rows belongs to each of them.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return ([_text(cell) for cell in row] for row in rows)


def _blank(rows: list[list[str]], hidden: set[int], columns: set[int], notes: list[str]) -> None:
    """Empty the hidden rows and columns, counted from 0, so that the others keep their places."""
    filled = sorted(row for row in hidden if row < len(rows) and any(rows[row]))
    for row in filled:
        rows[row] = []
    if filled:
        count = count_of(len(filled), "hidden row")
        notes.append(f"Left out {count}, starting with row {filled[0] + 1}.")
    emptied = set()
    columns = columns & set(range(max(map(len, rows), default=0)))
    for cells, column in product(filter(None, rows), columns):
        if cells[column]:
            cells[column] = ""
            emptied.add(column + 1)
    if emptied:
        letters = listed(map(column_letters, sorted(emptied)))
        notes.append(f"Left out {count_of(len(emptied), 'hidden column')}: {letters}.")


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, timedelta):  # as Excel shows it, with no days
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(cell, float):
        text = f"{cell:.15g}"  # the digits that Excel itself keeps
        # A fourth decimal keeps a true 1.234 from being taken for thousands.
        return f"{text}0" if text[-4:-3] == "." and "e" not in text else text
    return str(getattr(cell, "value", cell))  # an error cell has its code as a value
