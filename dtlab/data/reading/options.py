"""The answers that settle how a file is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from dtlab.data.errors import Choice, DataError

# "text" is a category exactly as typed: no merged spellings, and only empty cells are missing.
ColumnType = Literal["number", "date", "category", "text"]
COLUMN_TYPES: tuple[ColumnType, ...] = get_args(ColumnType)
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}
ALLOWED = {
    "separator": tuple(SEPARATORS),
    "decimal": ("point", "comma"),
    "date_order": ("day-first", "month-first"),
    "units_row": ("drop", "keep"),
    "totals_row": ("drop", "keep"),
    "years_from": ("1900", "1910", "1930", "1969", "2000"),
    "letter_case": ("merge", "keep"),
    "hidden": ("drop", "keep"),
}


@dataclass(frozen=True)
class ReadOptions:
    """None means: work it out from the file, and ask if the file does not say. Hashable."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # counted from 1; 0 says that there are no column names
    decimal: str | None = None
    date_order: str | None = None
    units_row: str | None = None
    totals_row: str | None = None
    years_from: str | None = None  # the first of the hundred years that two digits can mean
    letter_case: str | None = None
    hidden: str | None = None  # a workbook's hidden rows and columns
    types: Mapping[str, str] | tuple[tuple[str, str], ...] = ()  # column name to its type
    names: Sequence[str] = ()  # for the columns, in place of any that the file has

    def __post_init__(self) -> None:
        object.__setattr__(self, "types", tuple(dict(self.types).items()))
        object.__setattr__(self, "names", tuple(self.names))
        given = [(name, getattr(self, name), allowed) for name, allowed in ALLOWED.items()]
        given += [("a column's type", kind, COLUMN_TYPES) for kind in dict(self.types).values()]
        for name, value, allowed in given:
            if value is not None and value not in allowed:
                raise DataError(f"For {name}, choose from {', '.join(allowed)}; not {value!r}.")

    def settle(self, choice: Choice) -> "ReadOptions":
        """These options, with one of an `AmbiguityError`'s choices made."""
        if choice.column is not None:
            return replace(self, types={**dict(self.types), choice.column: choice.value})
        value: Any = int(choice.value) if choice.option == "header_row" else choice.value
        return replace(self, **{choice.option: value})
