"""Numbers as people write them: 1,234.5, 1.234,5, 1 234,5, (12), 12%, $12, 12 kg."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

_PLAIN = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"
_GROUPED = r"[+-]?[1-9][0-9]{0,2}((,[0-9]{2,3})*,[0-9]{3}|([ '’][0-9]{3})+)(\.[0-9]*)?"
_CURRENCY = r"(?:US|R|A|C)?[$€£¥₹₩₽]|USD|EUR|GBP|CHF"
_UNIT = rf"{_CURRENCY}|%|kr|zł|Kč|[kmc]?m|[km]?g|lbs?|ml|°[CF]?|min|years?|yrs?|days?|hours?"
_WITH_UNIT = (
    rf"^(?P<sign>[-+(]?) ?(?P<before>{_CURRENCY})? ?"
    rf"(?P<digits>[-+(]?[0-9.,][0-9.,'’ eE+-]*?) ?(?P<after>{_UNIT})?(?P<end>[-)]?)$"
)


@dataclass(frozen=True, eq=False)
class NumberReadings:
    """The same cells read under each decimal mark; NaN where that makes no number."""

    point: pd.Series
    comma: pd.Series
    unit: str  # what was taken off the cells, if anything

    @property
    def valid(self) -> pd.Series:
        return self.point.notna() | self.comma.notna()

    @property
    def ambiguous(self) -> pd.Series:
        return self.point.notna() & self.comma.notna() & (self.point != self.comma)

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some cell can only be read with."""
        point, comma = self.point.notna(), self.comma.notna()
        only = {"point": point & ~comma, "comma": comma & ~point}
        return {mark for mark, cells in only.items() if cells.any()}

    def read(self, decimal: str) -> pd.Series:
        first, second = (self.comma, self.point) if decimal == "comma" else (self.point, self.comma)
        return first.fillna(second)


def parse_numbers(values: pd.Series) -> NumberReadings:
    plain = values.str.fullmatch(_PLAIN)
    if plain.all():  # by far the most common case, and several times quicker
        point = _finite(values)
        grouped = values.str.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
        comma = point.mask(values.str.contains(".", regex=False))
        return NumberReadings(point, comma.mask(grouped, (point * 1000).round()), "")
    bare, unit = _undress(values, plain)
    swapped = bare.str.replace(",", "\x01").str.replace(".", ",").str.replace("\x01", ".")
    return NumberReadings(_with_point(bare), _with_point(swapped), unit)


def _undress(values: pd.Series, plain: pd.Series) -> tuple[pd.Series, str]:
    """Take off the column's one unit, and write every negative with a leading hyphen."""
    dressed = values[~plain & values.str.contains("[0-9０-９]")]
    dressed = dressed[~dressed.str.fullmatch(r"-?[0-9.,]+")]
    if dressed.empty:
        return values, ""
    dressed = dressed.str.normalize("NFKC").str.replace("^[−–]", "-", regex=True)
    parts = dressed[dressed.str.fullmatch(_WITH_UNIT)].str.extract(_WITH_UNIT).fillna("")
    if parts.empty:
        return values, ""
    units = parts["before"] + parts["after"]
    unit = str(units[units != ""].mode().min()) if (units != "").any() else ""
    # A bare 12 among dollars is $12. A 12 cm among bare numbers may be on another scale.
    if unit and not parts["before"].any() and (units == unit).sum() * 2 <= len(values):
        unit = ""
    bare = (parts["sign"] + parts["digits"] + parts["end"])[units.isin(["", unit])]
    for negative in (r"^\(([0-9.,].*)\)$", r"^([0-9.,].*)-$"):
        bare = bare.str.replace(negative, r"-\1", regex=True)
    if unit == "%":  # among percentages, a bare 0.12 could be 12% or 0.12%
        values = values.where(values == "0", "")
        bare = bare[units[bare.index] == unit]
    return bare.reindex(values.index).fillna(values), unit


def _with_point(values: pd.Series) -> pd.Series:
    numbers = values[values.str.fullmatch(f"(?:{_PLAIN}|{_GROUPED})")]
    return _finite(numbers.str.replace("[, '’]", "", regex=True)).reindex(values.index)


def _finite(values: pd.Series) -> pd.Series:
    numbers = values.astype("float64") + 0.0  # adding zero turns -0.0 into 0.0
    return numbers.where(np.isfinite(numbers))
