"""Text files and pasted cells, as rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise, zip_longest
from typing import TextIO

import chardet
import clevercsv

from dtlab.data.errors import AmbiguityError, Choice, DataError, LimitError
from dtlab.data.reading.declared import is_arff, read_arff
from dtlab.data.reading.grid import Declared, Grid, make_grid
from dtlab.data.reading.options import CODE_PAGES, SEPARATORS, ReadOptions
from dtlab.data.reading.printed import markup_remover
from dtlab.data.reading.spaced import is_spaced, spaced_rows, table_lines

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *CODE_PAGES,
)
_SAMPLE_CHARACTERS = 16_000
_MAX_LINE = 1_000_000
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED_CELL = re.compile(r'(?<![^,;|\s])"(?:[^"]|"")+"(?![^,;|\s])')
_NUMBERED_ROW = re.compile(r"\d+,(?!\d{3}\b)([^\d ]|.*\d\.\d)")  # and no decimal comma
_WIDE_COMMA = "，"  # as a Chinese keyboard types it
_ONE_COLUMN = "\x1f"  # a separator that no text holds


def read_delimited(
    data: bytes, options: ReadOptions, notes: list[str]
) -> tuple[Grid, str, Declared | None]:
    """The cells, the separator that was between them, and what an ARFF file declares."""
    encoding = (
        options.encoding
        or chardet.detect(
            data, max_bytes=len(data), include_encodings=_ENCODINGS, compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise DataError("This is neither text nor an Excel workbook. Save it as CSV or .xlsx.")
    if not options.encoding and not encoding.lower().startswith(("utf", "ascii")):
        notes.append(
            f"Took the text for {CODE_PAGES.get(encoding, encoding)} ({encoding}). If letters look "
            "wrong, choose another encoding or save the file as CSV UTF-8."
        )
    try:
        text: TextIO = io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError:
        raise DataError(f"There is no text encoding named {encoding!r}.") from None
    try:
        if is_arff(_lines(text)):
            grid, declared = read_arff(_lines(text))
            return grid, ",", declared
        if not options.separator and (without_markup := markup_remover(_sample(text))):
            text = io.StringIO(without_markup("".join(_lines(text))))
        sample = _sample(text)
        separator = SEPARATORS.get(options.separator or "") or _separator(sample)
        if separator == " ":
            grid = make_grid(spaced_rows(_lines(text), table_lines(sample), options.header_row))
        else:
            in_quotes: dict[str, str] = {}
            grid = make_grid(_rows(_lines(text), separator, _quote(sample, separator), in_quotes))
            grid.retyped.update({raw: grid.retyped.get(c, c) for raw, c in in_quotes.items()})
    except UnicodeError:
        raise DataError(f"The file is not {encoding} text. Save it as CSV UTF-8.") from None
    # A cell too many between commas may be a stray comma, unless it shows that R wrote the file.
    is_from_r = sample[:1] == '"' or all(map(_NUMBERED_ROW.match, table_lines(sample)[1:]))
    return replace(grid, may_have_row_names=separator != "," or is_from_r), separator, None


def _sample(text: TextIO) -> str:
    text.seek(0)
    sample = text.read(_SAMPLE_CHARACTERS).lstrip("\ufeff").replace("\0", " ")
    return sample.rsplit("\n", 1)[0] if len(sample) >= _SAMPLE_CHARACTERS - 1 else sample


def _lines(text: TextIO) -> Iterator[str]:
    text.seek(0)
    while line := text.readline(_MAX_LINE):
        if len(line) == _MAX_LINE:
            raise LimitError(f"A line is over the limit of {_MAX_LINE:,} characters.")
        yield line.lstrip("\ufeff")


def _separator(sample: str) -> str:
    if declared := _SEP_LINE.match(sample):
        return declared[1]
    if is_spaced(table_lines(sample)):
        return " "
    bare = _QUOTED_CELL.sub("", sample)
    marks = [mark for mark in SEPARATORS.values() if mark != " " and mark in bare]
    if len(marks) < 2:
        return marks[0] if marks else _WIDE_COMMA if _WIDE_COMMA in bare else _ONE_COLUMN
    dialect = clevercsv.Detector().detect(sample, delimiters=marks)
    if dialect is None:
        choices = tuple(Choice(name.capitalize(), "separator", name) for name in SEPARATORS)
        raise AmbiguityError("It is unclear what separates the cells of row 1.", "A1", choices)
    return dialect.delimiter or _ONE_COLUMN


def _quote(sample: str, separator: str) -> str:
    """Weka's single quote, if every quoted cell opens and closes with one."""
    edge = f"[{re.escape(separator)}\n]"
    opened = re.findall(f"""(?:^|{edge}) *['"]""", sample)
    closed = re.findall(rf"(?:^|{edge}) *'(?:[^'\\\n]|\\.|'')+' *(?={edge}|$)", sample)
    return "'" if 0 < len(opened) == len(closed) else '"'


def _rows(
    lines: Iterable[str], separator: str, quote: str, in_quotes: dict[str, str]
) -> Iterator[list[str]]:
    """`in_quotes` gains each cell whose quotes other programs would keep, with its own text."""
    record: list[str] = []  # the lines of the row being read
    row: list[str] = []
    lone_quote = re.compile(rf'(?:^|(?<={re.escape(separator)})) *" *(?={re.escape(separator)}|$)')

    def marked(line: str, following: str) -> str:
        """A quotation mark alone in its cell opens no quote, if the row is then whole."""
        changed, count = lone_quote.subn("〃", line)
        if not count or lone_quote.sub("", following).count('"') % 2:
            return line
        return changed if len(next(read([changed]))) == len(row) else line

    def with_ditto_marks() -> Iterator[str]:
        for line, following in pairwise(chain(lines, [""])):
            record.append(line if record or '"' not in line else marked(line, following))
            yield record[-1]

    escape = "\\" if quote == "'" else None
    read = partial(
        csv.reader, delimiter=separator, quotechar=quote, escapechar=escape, skipinitialspace=True
    )
    reader = read(with_ditto_marks())
    try:
        for cells in reader:
            if len(record) > 1:  # a quoted line break, unless a stray quote swallowed rows
                next(read(record, strict=True))
            elif ("'" if quote == "'" else f'{separator} "') in record[0]:
                kept = map(str.strip, next(csv.reader(record, delimiter=separator)))
                if len(pairs := list(zip_longest(kept, cells))) == len(cells):
                    in_quotes |= {a: b.strip() for a, b in pairs if a and a != b.strip()}
            record.clear()
            row = cells or row
            yield cells
    except csv.Error:
        raise DataError(
            f"Line {reader.line_num - len(record) + 1} has a quotation mark that is never closed, "
            f"or a cell of more than {csv.field_size_limit():,} characters."
        ) from None
