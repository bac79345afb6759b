"""Decide what each column holds, and convert it. The work is done once for each distinct cell."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dtlab.data.errors import AmbiguityError, Choice, DataError
from dtlab.data.reading.dates import Dates, from_serials, looks_like_date, parse_dates
from dtlab.data.reading.grid import cell_name
from dtlab.data.reading.missing_values import missing_among_labels, missing_among_numbers
from dtlab.data.reading.numbers import NumberReadings, parse_numbers
from dtlab.data.wording import count_of, listed, quoted

_CODE = r"0[0-9]{4,}|[0-9]{20,}"  # postcodes and long serial numbers
_DATE_NAME = re.compile(r"(?<![a-z])(date|datum|fecha|dob|birthday)(?![a-z])", re.IGNORECASE)


@dataclass(eq=False)
class ReadColumn:
    name: str
    number: int
    cells: pd.Series  # text, indexed by row number

    def __post_init__(self) -> None:
        self.codes, distinct = pd.factorize(self.cells)
        self.values = pd.Series(distinct, dtype="str")
        self.counts = pd.Series(np.bincount(self.codes))
        self.known = self.values[~missing_among_numbers(self.values)]

    @cached_property
    def numbers(self) -> NumberReadings:
        return parse_numbers(self.known)

    @cached_property
    def dates(self) -> Dates:
        return parse_dates(self.known)

    def rows_in(self, chosen: pd.Series) -> int:
        return int(self.counts[chosen.index[chosen]].sum())

    def first(self, chosen: pd.Series) -> tuple[str, str]:
        """The address and text of the first cell that holds one of the chosen values."""
        position = int(np.argmax(self.codes == chosen.idxmax()))
        return cell_name(self.cells.index[position], self.number), self.cells.iloc[position]

    def spread(self, converted: pd.Series) -> pd.Series:
        """From one result for each distinct value to one for each row."""
        return converted.reindex(self.values.index).take(self.codes).reset_index(drop=True)


def infer_type(column: ReadColumn, notes: list[str]) -> str:
    if column.known.empty:
        return "category"
    if column.numbers.valid.all():
        if _DATE_NAME.search(column.name) and from_serials(column.numbers.point).notna().all():
            return "date"
        return "category" if column.known.str.fullmatch(_CODE).any() else "number"
    if _is_mostly(column, "number", column.numbers.valid, notes):
        return "number"
    if looks_like_date(column.known).any() and _is_mostly(
        column, "date", column.dates.valid, notes
    ):
        return "date"
    return "category"


def _is_mostly(column: ReadColumn, kind: str, valid: pd.Series, notes: list[str]) -> bool:
    """True if every cell is of this kind. A few strays are for the file's owner to judge."""
    good, strays = column.rows_in(valid), column.rows_in(~valid)
    if not strays or good <= strays:
        return not strays
    cell, text = column.first(~valid)
    others = f" and {count_of(strays - 1, 'other')} are not" if strays > 1 else " is not one"
    cause = (
        f"Column {quoted(column.name)} is mostly {kind}s, but cell {cell} ({quoted(text)}){others}."
    )
    if strays > max(1, good / 20) and valid.sum() < 4 * (~valid).sum():
        notes.append(f"{cause} Read it as categories.")
        return False
    choices = (
        Choice(f"Read {kind}s, with gaps for the rest", "types", kind, column.name),
        Choice("Read categories", "types", "category", column.name),
    )
    raise AmbiguityError(cause, cell, choices)


def as_numbers(column: ReadColumn, decimal: str | None, notes: list[str]) -> pd.Series:
    numbers = column.numbers
    if decimal is None and numbers.ambiguous.any():
        cell, text = column.first(numbers.ambiguous)
        which = numbers.ambiguous
        point, comma = (f"{read[which].iloc[0]:.15g}" for read in (numbers.point, numbers.comma))
        raise AmbiguityError(
            f"Cell {cell} of column {quoted(column.name)} is {quoted(text)}, which is {point} "
            f"with a decimal point or {comma} with a decimal comma.",
            cell,
            (
                Choice(f"{text} is {point}", "decimal", "point"),
                Choice(f"{text} is {comma}", "decimal", "comma"),
            ),
        )
    if "comma" in numbers.marks or (decimal == "comma" and numbers.ambiguous.any()):
        notes.append(f"Read column {quoted(column.name)} with a decimal comma.")
    if numbers.unit:
        notes.append(
            f"Took {quoted(numbers.unit)} off the numbers of column {quoted(column.name)}."
        )
    values = _finish(column, "number", numbers.read(decimal or "point"), notes)
    whole = ((values == values.round()) & (values.abs() < 2**53)).all()
    return values.astype("int64") if whole else values


def as_dates(column: ReadColumn, order: str | None, notes: list[str]) -> pd.Series:
    dates = column.dates
    if dates.ambiguous.any():
        cell, text = column.first(dates.ambiguous)
        which = dates.ambiguous
        day, month = (
            f"{read[which].iloc[0]:%d %B %Y}" for read in (dates.day_first, dates.month_first)
        )
        if order is None:
            raise AmbiguityError(
                f"Cell {cell} of column {quoted(column.name)} is {quoted(text)}, which is {day} "
                f"with the day first or {month} with the month first.",
                cell,
                (
                    Choice(day, "date_order", "day-first"),
                    Choice(month, "date_order", "month-first"),
                ),
            )
        meant = day if order == "day-first" else month
        notes.append(f"Read column {quoted(column.name)} {order}: {quoted(text)} is {meant}.")
    written, serials = dates.read(order or "day-first"), from_serials(column.numbers.point)
    if serials.notna().any():
        text, meant = column.first(serials.notna())[1], f"{serials.dropna().iloc[0]:%d %B %Y}"
        notes.append(f"Read numbers in column {quoted(column.name)} as dates: {text} is {meant}.")
    return _finish(column, "date", written.fillna(serials), notes)


def as_categories(column: ReadColumn, notes: list[str]) -> pd.Series:
    """Spellings that differ in case, width or a final full stop become the most frequent one."""
    labels = column.values[~missing_among_labels(column.values)]
    by_frequency = labels[
        column.counts[labels.index].sort_values(ascending=False, kind="stable").index
    ]
    keys = by_frequency.str.normalize("NFKC").str.casefold().str.removesuffix(".")
    merged = labels
    if not keys.is_unique:
        merged = by_frequency.groupby(keys, sort=False).transform("first").sort_index()
        changed = merged != labels
        notes.append(
            f"Merged spellings in {count_of(column.rows_in(changed), 'cell')} of column "
            f"{quoted(column.name)}: {listed(labels[changed])} "
            f"into {listed(merged[changed].unique())}."
        )
    _note_missing(column, merged, notes)
    return column.spread(merged)


def as_text(column: ReadColumn) -> pd.Series:
    return column.spread(column.values[column.values != ""])


def _finish(column: ReadColumn, kind: str, converted: pd.Series, notes: list[str]) -> pd.Series:
    if len(converted) and converted.isna().all():
        cell, text = column.first(converted.isna())
        raise DataError(
            f"Column {quoted(column.name)} has no {kind}s: cell {cell} is {quoted(text)}."
        )
    _note_missing(column, converted, notes)
    return column.spread(converted)


def _note_missing(column: ReadColumn, converted: pd.Series, notes: list[str]) -> None:
    lost = converted.reindex(column.values.index).isna() & (column.values != "")
    if lost.any():
        notes.append(
            f"Read {count_of(column.rows_in(lost), 'cell')} of column {quoted(column.name)} as "
            f"missing: {listed(column.values[lost])}."
        )
