"""Decide what each column holds, and convert it. The work is done once for each distinct cell."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype, is_string_dtype

from dtlab.data.errors import AmbiguityError, Choice, DataError
from dtlab.data.reading.dates import Dates, from_serials, looks_like_date, parse_dates
from dtlab.data.reading.grid import cell_name
from dtlab.data.reading.missing_values import missing_among_labels, missing_among_numbers
from dtlab.data.reading.numbers import NumberReadings, parse_numbers
from dtlab.data.reading.options import ReadOptions
from dtlab.data.wording import count_of, listed, quoted

_CODE_NAME = re.compile(
    r"(?i:zip|post|code|código|codigo|phone|fips|isbn|sku|account|(?<![a-z])(plz|cp|cep|tel|id)\b)"
    r"|_id$|[a-z]I[Dd]$"
)
_DATE_NAME = re.compile(r"(?i)(?<![a-z])(date|datum|fecha|dob|birthday)(?![a-z])")
# "Sales to date" and "Amount at due date" are amounts.
_AMOUNT_NAME = re.compile(
    r"(?i)(?<![a-z])((to|at|on|by|per|since|until)[ _-].*date|amount|total|balance|price)(?![a-z])"
)
_BIRTH_NAME = re.compile(r"(?i)birth|born|dob|geb|naiss|naci|nasc")
_DITTO_MARKS = ('"', "〃", "”", "“", "″", "''", '-"-', "同上")
_DITTO_WORDS = ("ditto", "Ditto", "do.")
_GENOTYPE = r"(?:([^\W\d_])(?:[/|]?\1)+[ ;]?)+"  # aa, aabb, a/a
_MIXED_CASE = r"[A-Za-z]{0,3}([a-z][A-Z]|[A-Z]{2}[a-z])[A-Za-z]?"  # XHXh, and no word's spelling
_SHORT_WORDS = {*"ynmft", "no", "ok", "si", "sí", "ja", "да", "on", "up", "hi", "lo"}


@dataclass(eq=False)
class ReadColumn:
    name: str
    number: int
    cells: pd.Series  # text, indexed by row number
    options: ReadOptions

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
        return parse_dates(self.known, int(self.options.years_from or 1969))

    def rows_in(self, chosen: pd.Series) -> int:
        return int(self.counts[chosen.index[chosen]].sum())

    def first(self, chosen: pd.Series) -> tuple[str, str]:
        """The address and text of the first cell that holds one of the chosen values."""
        position = int(np.argmax(self.codes == chosen.idxmax()))
        return cell_name(self.cells.index[position], self.number), self.cells.iloc[position]

    def ask(self, chosen: pd.Series, doubt: str, *choices: Choice) -> AmbiguityError:
        cell, text = self.first(chosen)
        cause = f"Cell {cell} of column {quoted(self.name)} is {quoted(text)}, {doubt}."
        return AmbiguityError(cause, cell, choices)

    def spread(self, converted: pd.Series) -> pd.Series:
        """From one result for each distinct value to one for each row."""
        return converted.reindex(self.values.index).take(self.codes).reset_index(drop=True)

    def spellings(self, converted: pd.Series, most: int) -> dict[str, str | float | None]:
        """The cells that are not the plain way to write their value, each with that value.

        Labels and missing values are all listed, and up to `most` numbers or dates.
        """
        read = converted.reindex(self.values.index)
        known, is_label = read.notna(), is_string_dtype(read.dtype)
        if is_numeric_dtype(read):
            is_plain = np.isclose(pd.to_numeric(self.values, errors="coerce"), read, 1e-12, 0)
        else:
            read = read.astype("str").where(known)
            is_plain = (read == self.values).to_numpy()
        other = ~is_plain & (self.values != "")
        if not is_label:
            other &= ~known | (other.cumsum() <= most)
        pairs = zip(self.values[other].tolist(), read[other].tolist(), strict=True)
        return {cell: None if pd.isna(value) else value for cell, value in pairs}


def without_ditto_marks(name: str, cells: pd.Series, notes: list[str]) -> pd.Series:
    dittos = cells.isin(_DITTO_MARKS + _DITTO_WORDS)
    if dittos.sum() == 1:  # once, the word may be a name
        dittos = cells.isin(_DITTO_MARKS)
    if not dittos.any() or dittos.iloc[0]:
        return cells
    marks = count_of(int(dittos.sum()), "ditto mark")
    notes.append(f"Read {marks} in column {quoted(name)} as the value above.")
    return cells.mask(dittos).ffill()


def infer_type(column: ReadColumn, notes: list[str]) -> str:
    if column.known.empty:
        return "category"
    if column.numbers.valid.all():
        names_date = _DATE_NAME.search(column.name) and not _AMOUNT_NAME.search(column.name)
        if names_date and from_serials(column.numbers.point).notna().all():
            return "date"
        if column.known.str.fullmatch("[0-9]{20,}").any():  # more digits than a number holds
            return "category"
        if not (padded := column.known.str.fullmatch("0[0-9]+")).any():
            return "number"
        if _CODE_NAME.search(column.name):
            return "category"
        # It is as long as a postcode, or its zeros are all that tell it from another cell.
        padded &= (column.known.str.len() >= 5) | column.numbers.point.duplicated(keep=False)
        if not padded.any():
            return "number"
        raise column.ask(
            padded,
            "which could be an amount padded with zeros or a code",
            Choice("Read numbers", "types", "number", column.name),
            Choice("Read categories", "types", "category", column.name),
        )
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
        Choice(f"Read {kind}s, and take the rest as missing", "types", kind, column.name),
        Choice("Read categories", "types", "category", column.name),
    )
    raise AmbiguityError(cause, cell, choices)


def as_numbers(column: ReadColumn, decimal: str | None, notes: list[str]) -> pd.Series:
    numbers = column.numbers
    if decimal is None and numbers.ambiguous.any():
        which = numbers.ambiguous
        point, comma = (f"{read[which].iloc[0]:.15g}" for read in (numbers.point, numbers.comma))
        text = column.first(which)[1]
        raise column.ask(
            which,
            f"which is {point} with a decimal point or {comma} with a decimal comma",
            Choice(f"{text} is {point}", "decimal", "point"),
            Choice(f"{text} is {comma}", "decimal", "comma"),
        )
    if "comma" in numbers.marks or (decimal == "comma" and numbers.ambiguous.any()):
        notes.append(f"Read column {quoted(column.name)} with a decimal comma.")
    if numbers.unit:
        notes.append(
            f"Took {quoted(numbers.unit)} off the numbers of column {quoted(column.name)}."
        )
    values = numbers.read(decimal or "point")
    if numbers.rescaled:
        which = values.notna() & column.known.str.contains("[:hkKmM万]")
        for text, value in zip(column.known[which][:1], values[which], strict=False):
            example = f"{quoted(text)} is {round(value, 3):.15g}"
            notes.append(f"Read column {quoted(column.name)} as numbers: {example}.")
    return _finish(column, "number", values, notes)


def as_dates(column: ReadColumn, order: str | None, notes: list[str]) -> pd.Series:
    dates = column.dates
    if dates.ambiguous.any():
        which = dates.ambiguous
        day, month = (
            f"{read[which].iloc[0]:%d %B %Y}" for read in (dates.day_first, dates.month_first)
        )
        if order is None:
            raise column.ask(
                which,
                f"which is {day} with the day first or {month} with the month first",
                Choice(day, "date_order", "day-first"),
                Choice(month, "date_order", "month-first"),
            )
        example = f"{quoted(column.first(which)[1])} is {day if order == 'day-first' else month}"
        notes.append(f"Read column {quoted(column.name)} {order}: {example}.")
    written, serials = dates.read(order or "day-first"), from_serials(column.numbers.point)
    if column.options.years_from is None:
        _check_century(column, written)
    if serials.notna().any():
        text, meant = column.first(serials.notna())[1], f"{serials.dropna().iloc[0]:%d %B %Y}"
        notes.append(f"Read numbers in column {quoted(column.name)} as dates: {text} is {meant}.")
    return _finish(column, "date", written.fillna(serials), notes)


def _check_century(column: ReadColumn, dates: pd.Series) -> None:
    """Spreadsheets take 30 to 68 for the 1900s, and most programs for the 2000s."""
    start = 1910 if _BIRTH_NAME.search(column.name) else 1930
    doubtful = (dates.dt.year >= start + 100) & ~column.known.str.contains("[0-9]{4}")
    if doubtful.any():
        year = dates[doubtful].iloc[0].year
        choices = (
            Choice(f"{meant}, among years from {first} to {first + 99}", "years_from", str(first))
            for meant, first in ((year - 100, start), (year - 100, 1900), (year, 1969))
        )
        raise column.ask(doubtful, f"whose year could be {year - 100} or {year}", *choices)


def as_categories(column: ReadColumn, usual: list[str], notes: list[str]) -> pd.Series:
    """Spellings that differ in case, width or a final full stop become one.

    That is the one among `usual`, the labels of the training file, or else the most frequent.
    """
    labels = column.values[~missing_among_labels(column.values, usual)]
    by_count = column.counts[labels.index].sort_values(ascending=False, kind="stable").index
    ranked = pd.concat([pd.Series(usual, range(-len(usual), 0), "str"), labels[by_count]])
    keys = ranked.str.normalize("NFKC").str.removesuffix(".")
    if not _case_matters(column, keys, notes):
        keys = keys.str.casefold()
    merged = labels
    if not keys.is_unique:
        merged = ranked.groupby(keys, sort=False).transform("first")[labels.index]
        merged = merged.mask(labels.isin(usual), labels)
    if (changed := merged != labels).any():
        notes.append(
            f"Merged spellings in {count_of(column.rows_in(changed), 'cell')} of column "
            f"{quoted(column.name)}: {listed(labels[changed])} "
            f"into {listed(merged[changed].unique())}."
        )
    _note_missing(column, merged, notes)
    return merged


def _case_matters(column: ReadColumn, labels: pd.Series, notes: list[str]) -> bool:
    """Yes and yes are one word, but AA and Aa are two genotypes, and B and b may be two codes."""
    if column.options.letter_case:
        return column.options.letter_case == "keep"
    labels = labels.drop_duplicates()
    folded = labels.str.casefold()
    clashing = folded[folded.duplicated(keep=False)]
    written = labels[clashing.index]
    # M and m beside F are one word, but with no other label the case is all that the column says.
    is_word = clashing.isin(_SHORT_WORDS) & (folded.nunique() > 1)
    is_code = ((clashing.str.len() <= 2) & ~is_word) | written.str.fullmatch(_MIXED_CASE)
    examples = listed(written)
    if any(re.fullmatch(_GENOTYPE, label) for label in clashing):
        notes.append(f"Kept labels of column {quoted(column.name)} apart: {examples}.")
        return True
    if not is_code.any():
        return False
    if column.name in dict(column.options.types):
        return True
    raise column.ask(
        pd.Series(column.values.index.isin(clashing.index[is_code])),
        f"and some labels there differ only in letter case: {examples}",
        Choice("They mean the same", "letter_case", "merge"),
        Choice("They are different", "letter_case", "keep"),
    )


def _finish(column: ReadColumn, kind: str, converted: pd.Series, notes: list[str]) -> pd.Series:
    if len(converted) and converted.isna().all():
        cell, text = column.first(converted.isna())
        raise DataError(
            f"Column {quoted(column.name)} has no {kind}s: cell {cell} is {quoted(text)}."
        )
    _note_missing(column, converted, notes)
    return converted


def _note_missing(column: ReadColumn, converted: pd.Series, notes: list[str]) -> None:
    lost = converted.reindex(column.values.index).isna() & (column.values != "")
    if lost.any():
        notes.append(
            f"Read {count_of(column.rows_in(lost), 'cell')} of column {quoted(column.name)} as "
            f"missing: {listed(column.values[lost])}."
        )
