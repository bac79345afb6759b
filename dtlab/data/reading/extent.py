"""What calamine does not tell of a workbook: how far it spans, and which cells are hidden.

The span is measured before loading: a tiny file can span billions of cells, each in memory.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

import olefile

from dtlab.data import limits
from dtlab.data.errors import DataError, LimitError

_FILLED_CELL = re.compile(rb"""c\s(?:[^<>]*?\s)??r=["']([A-Za-z]+)(\d{1,12})["'][^<>/]*>""")
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)\s(?=[^<>]*\bhidden=["'][1t])([^<>]*)>""")
_NUMBERED = re.compile(rb"""\b(r|min|max)=["'](\d{1,9})""")
_LAST_COLUMN = 16_384
# The kinds of record in an .xls file. A cell's record starts with its row and column.
_END_OF_SHEET, _PASSWORD, _RUN_OF_NUMBERS = 0x0A, 0x2F, 0xBD
_SHEET, _ROW, _COLUMNS = 0x85, 0x208, 0x7D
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


def hidden_in_xlsx(data: bytes, sheet: int) -> tuple[set[int], set[int]]:
    """The hidden rows and columns of the sheet at this position, counted from 0."""
    rows, columns = set[int](), set[int]()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
        book, links = (ElementTree.fromstring(archive.read(part)) for part in parts)
        attributes = book.findall(".//{*}sheet")[sheet].attrib
        link = next(value for name, value in attributes.items() if name.endswith("}id"))
        path = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        part = "xl/" + path.lstrip("/").removeprefix("xl/")
        xml = archive.read(next(n for n in archive.namelist() if n.lower() == part.lower()))
    for tag, text in _HIDDEN.findall(xml) if b"hidden" in xml else ():
        at = {name: int(number) for name, number in _NUMBERED.findall(text)}
        if tag == b"col":
            columns.update(range(at.get(b"min", 1) - 1, min(at.get(b"max", 0), _LAST_COLUMN)))
        elif b"r" in at:
            rows.add(at[b"r"] - 1)
    return rows, columns


def check_xls(data: bytes) -> None:
    cells = rows = columns = 0
    try:
        for kind, record in _records(_stream(data)):
            if kind in _CELLS:
                row, column = _PAIR.unpack_from(record)
                width = len(record) // 6 - 1 if kind == _RUN_OF_NUMBERS else 1
                rows, columns = max(rows, row + 1), max(columns, column + width)
            elif kind == _END_OF_SHEET:
                cells, rows, columns = cells + rows * columns, 0, 0
    except (OSError, ValueError, struct.error) as error:
        raise DataError(f"The workbook is damaged, or is not a workbook ({error}).") from None
    limits.check_cells(cells + rows * columns)


def hidden_in_xls(data: bytes, sheet: int) -> tuple[set[int], set[int]]:
    rows, columns, stream = set[int](), set[int](), _stream(data)
    starts = [record[:4] for kind, record in _records(stream) if kind == _SHEET]
    for kind, record in _records(stream, int.from_bytes(starts[sheet], "little")):
        if kind == _END_OF_SHEET:
            break
        if kind == _ROW and len(record) > 12 and record[12] & 0x20:
            rows.add(_PAIR.unpack_from(record)[0])
        elif kind == _COLUMNS and len(record) > 8 and record[8] & 0x01:
            first, last = _PAIR.unpack_from(record)
            columns.update(range(first, last + 1))
    return rows, columns


def _stream(data: bytes) -> bytes:
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        name = next(filter(container.exists, ("Workbook", "Book")), None)
        return bytes(container.openstream(name).read()) if name else b""


def _records(stream: bytes, at: int = 0) -> Iterator[tuple[int, bytes]]:
    while at + _PAIR.size <= len(stream):
        kind, length = _PAIR.unpack_from(stream, at)
        if kind == _PASSWORD:  # the rest is enciphered
            return
        at += _PAIR.size + length
        yield kind, stream[at - length : at]
