"""Dates as people write them: 2024-01-31, 31/01/2024, 1/31/24 2:30 PM, 31 Jan 2024."""

from dataclasses import dataclass

import pandas as pd

_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?"),
    *("aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_MONTH, _DAY, _YEAR = f"({'|'.join(_MONTHS)})", r"(\d\d?)(?:st|nd|rd|th)?", r"(\d{4}|\d\d)"
_TIME = r"(?:t|,? )(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|[+-]\d\d:?\d\d))?)$"
# Each form, and how to put it in year-month-day order: day first, then month first.
_FORMS = (
    (r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?", r"\1-\2-\3", r"\1-\2-\3"),
    (r"((?:19|20)\d\d)-(0[1-9]|1[0-2])", r"\1-\2-1", r"\1-\2-1"),
    (r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})", r"\3-\2-\1", r"\3-\1-\2"),
    (r"(\d\d?)/(\d\d?)/(\d\d)", r"\3-\2-\1", r"\3-\1-\2"),
    (r"(\d\d)[-.](\d\d)[-.](\d\d)", r"\3-\2-\1", r"\3-\1-\2"),
    (rf"{_DAY}\.?[- /]{_MONTH}[.,]?[- /]{_YEAR}", r"\3-\2-\1", r"\3-\2-\1"),
    (rf"{_MONTH}\.?[- ]{_DAY},?[- ]{_YEAR}", r"\3-\1-\2", r"\3-\1-\2"),
    (rf"{_MONTH}\.?[- ](\d{{4}})", r"\2-\1-1", r"\2-\1-1"),
)
_SERIALS = (10_000, 73_050)  # 1927 to 2099; a smaller number may be a year
_ANY_FORM = f"(?:{'|'.join(form for form, _, _ in _FORMS)})(?:{_TIME})?"


@dataclass(frozen=True, eq=False)
class Dates:
    """The same cells read in each order; NaT where that makes no date."""

    day_first: pd.Series
    month_first: pd.Series

    @property
    def valid(self) -> pd.Series:
        return self.day_first.notna() | self.month_first.notna()

    @property
    def ambiguous(self) -> pd.Series:
        both = self.day_first.notna() & self.month_first.notna()
        return both & (self.day_first != self.month_first)

    @property
    def orders(self) -> set[str]:
        """The orders that some cell can only be read in."""
        day, month = self.day_first.notna(), self.month_first.notna()
        only = {"day-first": day & ~month, "month-first": month & ~day}
        return {order for order, cells in only.items() if cells.any()}

    def read(self, order: str) -> pd.Series:
        if order == "month-first":
            return self.month_first.fillna(self.day_first)
        return self.day_first.fillna(self.month_first)


def looks_like_date(values: pd.Series) -> pd.Series:
    return values.str.lower().str.fullmatch(_ANY_FORM)


def parse_dates(values: pd.Series, years_from: int) -> Dates:
    """Times with an offset become UTC. Two-digit years fall in the hundred from `years_from`."""
    text = values[looks_like_date(values)].str.lower()
    days = text.str.replace(_TIME, "", regex=True)
    timed = text[text != days]
    clock = _time_of_day(timed.str.replace(f"^.*?{_TIME}", r"\1", regex=True))
    clock = clock.reindex(text.index, fill_value=pd.Timedelta(0))
    day_first, month_first = (
        (_day(days, order, years_from) + clock).reindex(values.index) for order in (0, 1)
    )
    return Dates(day_first, month_first)


def from_serials(numbers: pd.Series) -> pd.Series:
    """Dates that were saved as plain numbers: 20240131, or a spreadsheet's count of days, 45322."""
    days = pd.to_timedelta(numbers.where(numbers.between(*_SERIALS)), unit="D").dt.round("s")
    packed = numbers[numbers.between(1e7, 1e8) & (numbers % 1 == 0)].astype("int64").astype("str")
    written = pd.to_datetime(packed, format="%Y%m%d", errors="coerce").reindex(numbers.index)
    dates: pd.Series = (pd.Timestamp("1899-12-30") + days).astype("datetime64[us]")
    return dates.fillna(written.astype("datetime64[us]"))


def _day(days: pd.Series, order: int, years_from: int) -> pd.Series:
    codes, distinct = pd.factorize(days)
    written = iso = pd.Series(distinct, dtype="str")
    for form, *orders in _FORMS:
        rewritten = written.str.replace(f"^{form}$", orders[order], regex=True)
        iso = iso.mask(rewritten != written, rewritten)
    for number, month in enumerate(_MONTHS, 1):
        iso = iso.str.replace(month, str(number), regex=True)
    years = {f"{year % 100:02}-": f"{year}-" for year in range(years_from, years_from + 100)}
    iso = iso.str.replace(r"^\d\d-", lambda found: years[found[0]], regex=True)
    parsed = pd.to_datetime(iso, format="%Y-%m-%d", errors="coerce").dt.as_unit("us")
    return parsed.take(codes).set_axis(days.index)


def _time_of_day(times: pd.Series) -> pd.Series:
    midnight = pd.Timestamp("2000-01-01", tz="UTC")
    digits = times.str.replace(r" ?([ap]m|utc|z)| ", "", regex=True)
    digits = digits.str.replace(r"^(\d):", r"0\1:", regex=True)
    # pandas 2 would give a time with no offset that of the time before it.
    digits = digits.where(digits.str.contains("[+-]"), digits + "Z")
    moment = pd.to_datetime("2000-01-01T" + digits, format="ISO8601", errors="coerce", utc=True)
    hour = digits.str[:2].astype("int64")
    afternoon = times.str.contains("pm") & (hour < 12)
    after_midnight = times.str.contains("am") & (hour == 12)
    shift = 12 * (afternoon.astype("int64") - after_midnight.astype("int64"))
    clock: pd.Series = moment - midnight + pd.to_timedelta(shift, unit="h")
    return clock.astype("timedelta64[us]")
