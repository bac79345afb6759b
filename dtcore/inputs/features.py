"""Feature columns as one array of numbers, with a schema that says what the numbers mean."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import Enum
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dtcore.inputs.cells import DITTO, NO_NUMBER, meaning, positions, spelled_like
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.kernels.sorting import rank_lines

MISSING = np.inf  # sorts after every value, and equals itself, which NaN does not
SECONDS_A_DAY = 86_400

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}
_DATES = {"datetime64", "datetime", "date"}
_DURATIONS = {"timedelta64", "timedelta"}


class Kind(Enum):
    NUMBER = "number"
    DATE = "date"  # held as seconds since 1970, UTC
    CATEGORY = "category"  # held as a position in `categories`


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind = Kind.NUMBER
    categories: tuple[Hashable, ...] = ()
    step: float = 0.0  # dates split on whole days, or whole seconds, when they all are
    ordered: bool = False  # whether the categories' order means something
    # From the file that the column was read from: its header, and cells as they are written there.
    header: str | None = None
    spellings: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)
    ditto_marks: tuple[str, ...] = ()  # a row that holds one cannot be answered by itself

    @property
    def has_respelled_values(self) -> bool:
        """Whether its file writes numbers or dates in a way of its own, such as 125K."""
        return not self.categories and any(value is not None for value in self.spellings.values())

    def decode(self, value: float) -> Any:
        """A coded value as it would be given; None for a missing value."""
        if value == MISSING:
            return None
        if self.kind is Kind.CATEGORY:
            return self.categories[int(value)]
        return moment_of(value) if self.kind is Kind.DATE else float(value)


@dataclass(frozen=True, eq=False)
class Features:
    columns: tuple[Column, ...]
    values: Floats  # columns × rows
    named: bool  # the columns came with names, so later tables are matched by name

    @property
    def n_rows(self) -> int:
        return int(self.values.shape[1])

    @cached_property
    def n_categories(self) -> Array:
        return np.array([len(column.categories) for column in self.columns])

    @cached_property
    def is_category(self) -> Flags:
        return np.array([column.kind is Kind.CATEGORY for column in self.columns])

    @cached_property
    def is_ordered(self) -> Flags:
        return np.array([column.ordered for column in self.columns])

    @cached_property
    def ranked(self) -> tuple[Ints, Floats]:
        """Each value's rank, which is all that a search needs, and the value of each rank."""
        return rank_lines(self.values)

    @cached_property
    def values_of_columns(self) -> Segments:
        """Which of the ranks are each column's."""
        ranks, distinct = self.ranked
        return Segments.starting_at(ranks.min(axis=1), len(distinct))

    @cached_property
    def repeats(self) -> Flags:
        """Whether any two rows share a value, in each column."""
        return self.values_of_columns.sizes < self.n_rows

    @cached_property
    def has_categories(self) -> bool:
        return bool(self.is_category.any())

    @cached_property
    def has_missing(self) -> bool:
        return bool((self.values == MISSING).any())

    @cached_property
    def steps(self) -> Floats:
        return np.array([column.step for column in self.columns])

    def encode(self, table: Any) -> Floats:
        """Other rows in the same coding, maybe as a view. An unseen category is missing."""
        names = [column.name for column in self.columns]
        table = _as_table(table)
        if self.named and isinstance(table, pd.DataFrame):
            ours = {column.header: column.name for column in self.columns}
            given = [n if n in names else ours.get(n.strip(), n.strip()) for n in _names(table)]
            if given != names:
                absent = [name for name in names if name not in given]
                if absent:
                    raise ValueError(f"X lacks {absent}, which the tree was fitted on.")
                table = table.iloc[:, [given.index(name) for name in names]]
        elif table.shape[1] != len(names):
            raise ValueError(
                f"X has {table.shape[1]} features, but DecisionTree is expecting "
                f"{len(names)} features as input."
            )
        if _all_numbers(table) and all(column.kind is Kind.NUMBER for column in self.columns):
            return _mark_missing(_number_matrix(table), self.columns)
        pairs = zip(self.columns, _cells_by_column(table), strict=True)
        return _mark_missing(np.array([_encode(*pair) for pair in pairs]), self.columns)


def read_features(table: Any) -> Features:
    """Read a DataFrame, an array or a list of rows."""
    table = _as_table(table)
    if table.shape[0] == 0:
        raise ValueError("X has no rows; a tree needs at least one.")
    if table.shape[1] == 0:
        raise ValueError(
            f"X has 0 feature(s) (shape={table.shape}) while a minimum of 1 is required."
        )
    named = isinstance(table, pd.DataFrame) and not isinstance(table.columns, pd.RangeIndex)
    names = _names(table) if named else [f"x{index}" for index in range(table.shape[1])]
    if _all_numbers(table):
        columns, values = tuple(map(Column, names)), _number_matrix(table).copy()
    else:
        read = list(map(_read_column, names, _cells_by_column(table)))
        columns = tuple(column for column, _ in read)
        values = np.array([encoded for _, encoded in read])
    if isinstance(table, pd.DataFrame) and table.attrs:
        columns = tuple(_as_in_file(column, table.attrs) for column in columns)
    return Features(columns, _mark_missing(values, columns), named)


def _as_in_file(column: Column, attrs: Mapping[Hashable, Any]) -> Column:
    spellings = {**column.spellings, **attrs.get("spellings", {}).get(column.name, {})}
    marks = tuple(cell for cell, value in spellings.items() if value == DITTO)
    spellings = {cell: value for cell, value in spellings.items() if value != DITTO}
    header = attrs.get("headers", {}).get(column.name)
    return replace(column, header=header, spellings=spellings, ditto_marks=marks)


def moment_of(seconds: float) -> datetime:
    """The last whole microsecond at or before a coded date, so that `<=` means the same of both."""
    micros = round(seconds * 1e6)
    micros -= int(micros / 1e6 > seconds)
    return datetime(1970, 1, 1) + timedelta(microseconds=micros)  # noqa: DTZ001


def sorted_categories(cells: Array) -> tuple[Array, Array]:
    """The distinct values in sorted order, and each cell's position among them (-1 if missing)."""
    codes, categories = pd.factorize(cells)
    try:
        order = categories.argsort()
    except TypeError:  # text and numbers in one column
        order = categories.astype(str).argsort()
    position = np.full(len(order) + 1, -1)
    position[order] = np.arange(len(order))
    return categories[order], position[codes]


def _as_table(table: Any) -> Any:
    if isinstance(table, pd.DataFrame):
        return table
    if hasattr(table, "toarray"):
        raise TypeError("X is sparse, which is not supported; pass X.toarray().")
    by_name = isinstance(table, list | tuple) and table and isinstance(table[0], dict)
    if by_name or (isinstance(table, dict) and all(map(pd.api.types.is_list_like, table.values()))):
        return pd.DataFrame(table)
    # A list may mix numbers with text, and NumPy would turn all of it into text.
    array = np.asarray(table, dtype=object if isinstance(table, list | tuple) else None)
    if array.size == 0 and array.ndim < 2:
        raise ValueError("X has no rows; a tree needs at least one.")
    if array.ndim != 2:
        raise ValueError(
            f"X must be a table of equal rows, but it has {array.ndim} dimension(s). "
            "Reshape your data: one feature is [[1], [2]] and one row is [[1, 2]]."
        )
    return (
        pd.DataFrame(table) if np.ma.isMaskedArray(table) else array
    )  # a mask marks missing values


def _names(table: pd.DataFrame) -> list[str]:
    names = [str(name) for name in table.columns.tolist()]
    if len(set(names)) < len(names):
        repeated = sorted({name for name in names if names.count(name) > 1})
        raise ValueError(f"X has more than one column named {repeated}; names must differ.")
    return names


def _all_numbers(table: Any) -> bool:
    dtypes = set(table.dtypes.tolist()) if isinstance(table, pd.DataFrame) else {table.dtype}
    if any(dtype.kind == "c" for dtype in dtypes):
        raise ValueError("Complex data not supported: X holds complex numbers.")
    return all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in dtypes)


def _number_matrix(table: Any) -> Floats:
    """Columns × rows. It may be a view of the table."""
    return np.asarray(table, np.float64).T


def _cells_by_column(table: Any) -> list["pd.Series[Any]"]:
    return [cells for _, cells in pd.DataFrame(table).items()]


def _read_column(name: str, cells: "pd.Series[Any]") -> tuple[Column, Floats]:
    holds = pd.api.types.infer_dtype(cells)
    if holds in _NUMBERS:
        return Column(name), _encode(Column(name), cells)
    if holds in _DURATIONS:
        raise ValueError(f"Column {name!r} holds durations; give them as numbers, such as days.")
    if holds in _DATES:
        seconds = _encode(Column(name, Kind.DATE), cells)
        known = seconds[~np.isnan(seconds)]
        step = next((step for step in (SECONDS_A_DAY, 1) if not (known % step).any()), 0)
        return Column(name, Kind.DATE, step=step), seconds
    if isinstance(cells.dtype, pd.CategoricalDtype) and cells.dtype.ordered:
        column = Column(name, Kind.CATEGORY, tuple(cells.cat.categories.tolist()), ordered=True)
        return column, _encode(column, cells)
    try:
        distinct, codes = sorted_categories(np.asarray(cells.array, dtype=object))
    except TypeError as error:
        raise TypeError(
            f"Column {name!r}: each argument must be a string, a date or a number ({error})."
        ) from error
    marks = [cell for cell in distinct if str(cell).strip() in NO_NUMBER]
    others = (meaning(cell) for cell in distinct if cell not in marks)
    if (
        holds != "categorical"
        and len(marks) < len(distinct)
        and all(type(m) is float for m in others)
    ):
        column = Column(name, spellings=dict.fromkeys(str(mark).strip() for mark in marks))
        return column, _encode(column, cells)
    if holds.startswith("mixed"):  # 2 beside "2" is one category
        is_text = np.array([isinstance(cell, str) for cell in distinct])
        distinct[~is_text] = spelled_like(distinct[~is_text], distinct[is_text])
    categories = [cell for cell in distinct.tolist() if holds == "categorical" or str(cell).strip()]
    column = Column(name, Kind.CATEGORY, tuple(dict.fromkeys(categories)))
    return column, _category_codes(column, distinct)[codes]


def _category_codes(column: Column, distinct: Iterable[object]) -> Floats:
    """The code of each of these cells, and then NaN."""
    codes = np.array([*positions(distinct, column.categories), -1], np.float64)
    return np.where(codes < 0, np.nan, codes)


def _respelled(column: Column, cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    if cell.strip() in column.ditto_marks:
        raise ValueError(f"Column {column.name!r} holds a ditto mark; give the value above it.")
    if column.kind is not Kind.CATEGORY and cell.strip() in NO_NUMBER:
        return None
    return column.spellings.get(cell.strip(), cell)


def _encode(column: Column, cells: "pd.Series[Any]") -> Floats:
    if column.kind is Kind.CATEGORY:
        codes, seen = pd.factorize(cells)
        read = [_respelled(column, cell) for cell in np.asarray(seen, object)]
        return _category_codes(column, read)[codes]
    if cells.dtype.kind in "OU":
        cells = pd.Series([_respelled(column, cell) for cell in cells], dtype=object)
    try:
        if column.kind is Kind.DATE:
            if cells.dtype.kind in "iuf" and cells.notna().any():
                raise ValueError("got numbers")
            moments = pd.to_datetime(cells, utc=True, format="ISO8601").dt.as_unit("us")
            return np.where(moments.isna(), np.nan, moments.array.asi8 / 1e6)  # type: ignore[attr-defined]
        if cells.dtype.kind in "mM" and cells.notna().any():
            raise ValueError("got dates")
        return cells.to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"Column {column.name!r} must hold {column.kind.value}s or missing values: {error}"
        ) from error


def _mark_missing(values: Floats, columns: tuple[Column, ...]) -> Floats:
    if np.isfinite(values).all():
        return values
    infinite = np.isinf(values).any(axis=1)
    if infinite.any():
        name = columns[infinite.argmax()].name
        raise ValueError(
            f"Column {name!r} holds infinity; use finite numbers, or NaN for a missing value."
        )
    return np.where(np.isnan(values), MISSING, values)
