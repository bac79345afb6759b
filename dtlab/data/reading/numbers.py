"""Numbers as people write them: 1,234.5, 1.234,5, 1 234,5, (12), 12%, $12, 12 kg, 125K, 08:30."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

PLAIN_NUMBER = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"
_GROUPED = r"[+-]?[1-9][0-9]{0,2}((,[0-9]{2,3})*,[0-9]{3}|([ '’][0-9]{3})+)(\.[0-9]*)?"
# Japanese Windows saves ¥ as a backslash, and £ is Ł in the Central European code page.
_CURRENCY = r"(?:US|R|A|C)?[$€£¥₹₩₽]|USD|EUR|GBP|CHF|[\\Ł]"
_UNIT = rf"{_CURRENCY}|%|kr|zł|Kč|[kmc]?m|[km]?g|lbs?|ml|°[CF]?|min|years?|yrs?|days?|hours?"
_WITH_UNIT = (
    rf"^(?P<sign>[-+(]?) ?(?P<before>{_CURRENCY})? ?"
    rf"(?P<digits>[-+(]?[0-9.,][0-9.,'’ eE+-]*?) ?(?P<scale>[kKM万])??"
    rf" ?(?P<after>{_UNIT})?(?P<end>[-)]?)$"
)
_OTHER_UNIT = re.compile(r"[-+]?[0-9](?:[0-9., ]*[0-9])?((?: [^\W\d]|[^ -~])[^0-9]{0,11})")
_FEWEST_AMOUNTS = 5  # fewer, such as 1等, 2等 and 3等, are as likely to be labels
_SCALES = {"k": 1e3, "K": 1e3, "万": 1e4, "M": 1e6}
_CLOCK = (
    r"(?i)^([0-9]{1,3})(?:[:h]([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?|h|(?= ?[ap]))"
    r" ?(?:([ap])\.?m\.?)?$"
)


@dataclass(frozen=True, eq=False)
class NumberReadings:
    """The same cells read under each decimal mark; NaN where that makes no number."""

    point: pd.Series
    comma: pd.Series
    unit: str  # what was taken off the cells, if anything
    rescaled: bool = False  # whether cells such as 125K or 08:30 became other digits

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
    plain = values.str.fullmatch(PLAIN_NUMBER)
    if plain.all():  # by far the most common case, and several times quicker
        point = _finite(values)
        grouped = values.str.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
        comma = point.mask(values.str.contains(".", regex=False))
        return NumberReadings(point, comma.mask(grouped, (point * 1000).round()), "")
    if len(clock := values[values.str.fullmatch(_CLOCK)]) * 2 > len(values):
        hours = _hours(clock).reindex(values.index)
        return NumberReadings(hours, hours, "", rescaled=True)
    bare, unit, scales = _undress(values, plain)
    swapped = bare.str.replace(",", "\x01").str.replace(".", ",").str.replace("\x01", ".")
    point, comma = (
        numbers.mask(scales > 1, (numbers * scales).round(6))
        for numbers in map(_with_point, (bare, swapped))
    )
    read = NumberReadings(point, comma, unit, bool((scales > 1).any()))
    if read.valid.any() or len(values) < _FEWEST_AMOUNTS:
        return read
    # Any other word is a unit too, if it follows every number: 30 mph, 3000元.
    if (other := _OTHER_UNIT.fullmatch(values.iloc[0])) and values.str.endswith(other[1]).all():
        return replace(parse_numbers(values.str.removesuffix(other[1])), unit=other[1].strip())
    return read


def _hours(clock: pd.Series) -> pd.Series:
    parts = clock.str.extract(_CLOCK).fillna("").replace("", "0")
    hour, minute, second = (parts[place].astype("float64") for place in range(3))
    half, is_short = parts[3].str.lower(), parts[2] == "0"
    hours = hour.where(half == "0", hour % 12 + 12 * (half == "p")) + minute / 60 + second / 3600
    # Beside 1:02:10, a time of 58:30 is in minutes and seconds.
    is_race = bool((hour[is_short] > 24).any()) and not is_short.all()
    return hours.mask(is_short & is_race, hours / 60)


def _undress(values: pd.Series, plain: pd.Series) -> tuple[pd.Series, str, pd.Series]:
    """Take off the column's one unit and each cell's scale, and give negatives a leading hyphen."""
    ones = pd.Series(1.0, values.index)
    dressed = values[~plain & values.str.contains("[0-9０-９]")]
    dressed = dressed[~dressed.str.fullmatch(r"-?[0-9.,]+")]
    if dressed.empty:
        return values, "", ones
    dressed = dressed.str.normalize("NFKC").str.replace("^[−–]", "-", regex=True)
    parts = dressed[dressed.str.fullmatch(_WITH_UNIT)].str.extract(_WITH_UNIT).fillna("")
    if parts.empty:
        return values, "", ones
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
    scales = parts["scale"].map(_SCALES).astype("float64").reindex(values.index).fillna(1)
    return bare.reindex(values.index).fillna(values), unit, scales


def _with_point(values: pd.Series) -> pd.Series:
    numbers = values[values.str.fullmatch(f"(?:{PLAIN_NUMBER}|{_GROUPED})")]
    return _finite(numbers.str.replace("[, '’]", "", regex=True)).reindex(values.index)


def _finite(values: pd.Series) -> pd.Series:
    numbers = values.astype("float64") + 0.0  # adding zero turns -0.0 into 0.0
    return numbers.where(np.isfinite(numbers))
