"""CSV, TSV and pasted cells, as rows of text."""

import csv
import io
import re
from collections.abc import Iterator

import chardet
import clevercsv

from dtlab.data.errors import AmbiguityError, Choice, DataError, LimitError
from dtlab.data.reading.grid import Grid, make_grid
from dtlab.data.reading.options import CODE_PAGES, SEPARATORS, ReadOptions

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *CODE_PAGES,
)
# A code page may be the right one if it scores this share of the best. chardet underrates
# Western symbols such as £ and ³, and takes many an accent and its next letter for Big5.
_CLOSE, _CLOSE_FOR = 0.5, {"cp1252": 0.1, "big5hkscs": 0.9}
_SAMPLE_CHARACTERS = 16_000
_MAX_LINE = 1_000_000
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_ONE_COLUMN = "\x1f"  # a separator that no text holds


def read_delimited(data: bytes, options: ReadOptions, notes: list[str]) -> tuple[Grid, str]:
    """The cells, and the separator that was between them."""
    encoding = options.encoding or _encoding(data)
    if not options.encoding and not encoding.lower().startswith(("utf", "ascii")):
        notes.append(
            f"Took the text for {CODE_PAGES.get(encoding, encoding)} ({encoding}). If letters look "
            "wrong, choose another encoding or save the file as CSV UTF-8."
        )
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError:
        raise DataError(f"There is no text encoding named {encoding!r}.") from None
    try:
        sample = text.read(_SAMPLE_CHARACTERS).lstrip("\ufeff").replace("\0", " ")
        separator = SEPARATORS[options.separator] if options.separator else _separator(sample)
        text.seek(0)
        return make_grid(_rows(text, separator)), separator
    except UnicodeError:
        raise DataError(f"The file is not {encoding} text. Save it as CSV UTF-8.") from None


def _encoding(data: bytes) -> str:
    """chardet's choice. A few letters such as £ cannot tell it which code page is meant."""
    ranked = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data),
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    best = ranked[0]["confidence"]
    close = [
        name
        for each in ranked
        if (name := each["encoding"]) and each["confidence"] >= best * _CLOSE_FOR.get(name, _CLOSE)
    ]
    if not close:
        raise DataError("This is neither text nor an Excel workbook. Save it as CSV or .xlsx.")
    if len(close) > 1:
        _ask_if_read_differently(data, sorted(close, key=lambda name: name != "cp1252"))
    return close[0]


def _ask_if_read_differently(data: bytes, encodings: list[str]) -> None:
    for number, line in enumerate(io.BytesIO(data), 1):
        if line.isascii():
            continue
        readings = [line.decode(encoding, "replace") for encoding in encodings]
        if len(set(readings)) == 1:
            continue
        at = next((i for i, each in enumerate(zip(*readings, strict=False)) if len({*each}) > 1), 0)
        samples = [text[max(0, at - 8) : at + 9].strip() for text in readings]
        whole: dict[int, Choice] = {}  # one choice for each way to read the whole file
        for encoding, sample in zip(encodings, samples, strict=True):
            choice = Choice(
                f"{sample} ({CODE_PAGES.get(encoding, encoding)})", "encoding", encoding
            )
            whole.setdefault(hash(data.decode(encoding, "replace")), choice)
        ways = " or ".join(f'"{sample}"' for sample in dict.fromkeys(samples))
        cause = (
            f"The file does not say which alphabet it uses, and line {number} could hold {ways}."
        )
        raise AmbiguityError(cause, f"A{number}", tuple(whole.values()))


def _separator(sample: str) -> str:
    if declared := _SEP_LINE.match(sample):
        return declared[1]
    whole_lines = sample.rsplit("\n", 1)[0] if len(sample) >= _SAMPLE_CHARACTERS - 1 else sample
    dialect = clevercsv.Detector().detect(whole_lines, delimiters=list(SEPARATORS.values()))
    if dialect is None:
        choices = tuple(Choice(name.capitalize(), "separator", name) for name in SEPARATORS)
        raise AmbiguityError("It is unclear what separates the cells of row 1.", "A1", choices)
    return dialect.delimiter or _ONE_COLUMN


def _rows(text: io.TextIOWrapper, separator: str) -> Iterator[list[str]]:
    record: list[str] = []  # the lines of the row being read

    def lines() -> Iterator[str]:
        while line := text.readline(_MAX_LINE):
            if len(line) == _MAX_LINE:
                raise LimitError(f"A line is over the limit of {_MAX_LINE:,} characters.")
            record.append(line)
            yield line.lstrip("\ufeff")

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if len(record) > 1:  # a quoted line break, unless a stray quote swallowed rows
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            record.clear()
            yield row
    except csv.Error:
        raise DataError(
            f"Line {reader.line_num - len(record) + 1} has a quotation mark that is never closed, "
            f"or a cell of more than {csv.field_size_limit():,} characters."
        ) from None
