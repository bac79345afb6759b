"""Measure a workbook before loading it: a tiny file can span billions of cells, each in memory."""

import io
import re
import struct
import zipfile

import olefile

from dtlab.data import limits
from dtlab.data.errors import DataError, LimitError

_FILLED_CELL = re.compile(rb"""c\s(?:[^<>]*?\s)??r=["']([A-Za-z]+)(\d{1,12})["'][^<>/]*>""")
# The kinds of record in an .xls file. A cell's record starts with its row and column.
_END_OF_SHEET, _PASSWORD, _RUN_OF_NUMBERS = 0x0A, 0x2F, 0xBD
_CELLS = {0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _RUN_OF_NUMBERS}
_PAIR = struct.Struct("<HH")


def check_xlsx(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise DataError("This is not an .xlsx workbook. Save the table as .xlsx or CSV.")
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            megabytes = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
            raise LimitError(f"The workbook unpacks to more than the limit of {megabytes} MB.")
        cells = 0
        for part in archive.infolist():
            rows = columns = count = 0
            with archive.open(part) as xml:
                overlap = b""
                while block := xml.read(limits.MEGABYTE):
                    count += block.count(b"</c>")
                    if found := _FILLED_CELL.findall(overlap + block):
                        rows = max(rows, *map(int, {row for _, row in found}))
                        columns = max(columns, *map(_column_number, {name for name, _ in found}))
                    limits.check_cells(cells + max(count, rows * columns))
                    overlap = block[-256:]
            cells += max(count, rows * columns)


def _column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(letters.upper()[:-9:-1]))


def check_xls(data: bytes) -> None:
    try:
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            for name in filter(container.exists, ("Workbook", "Book")):
                limits.check_cells(_span(container.openstream(name).read()))
    except DataError:
        raise
    except (OSError, ValueError, struct.error) as error:
        raise DataError(f"The workbook is damaged, or is not a workbook ({error}).") from None


def _span(records: bytes) -> int:
    cells = rows = columns = at = 0
    while at + _PAIR.size <= len(records):
        kind, length = _PAIR.unpack_from(records, at)
        at += _PAIR.size
        if kind == _PASSWORD:  # the rest is enciphered
            break
        if kind in _CELLS:
            row, column = _PAIR.unpack_from(records, at)
            width = length // 6 - 1 if kind == _RUN_OF_NUMBERS else 1
            rows, columns = max(rows, row + 1), max(columns, column + width)
        elif kind == _END_OF_SHEET:
            cells, rows, columns = cells + rows * columns, 0, 0
        at += length
    return cells + rows * columns
