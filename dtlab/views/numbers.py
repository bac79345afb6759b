"""How numbers are shown. Halves round up, as they do on paper."""

import math

import numpy as np

from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.tree.thresholds import round_each
from dtlab.data.wording import amount as amount
from dtlab.data.wording import count_of as count_of

_SHORT_DIGITS = 6
_TINY, _HUGE = 1e-5, 1e12
_LEAST_PLAIN_ERROR, _MOST_PLAIN_ERROR = 1e-4, 1e6
_NUDGE = 1e-7  # 0.0625 may be held as 0.06249999999999999


def in_last_places(values: Floats, decimals: Ints | int) -> Floats:
    """0.3086 to three decimals is 309."""
    rounded: Floats = np.sign(values) * np.floor(np.abs(values) * 10.0**decimals + 0.5 + _NUDGE)
    return rounded


def fixed(value: float, decimals: int = 3) -> str:
    """With an exponent where the zeros are too many to count. numbers.js does the same."""
    places = math.floor(abs(value) * 10.0**decimals + 0.5 + _NUDGE)
    sign, size = "−" if value < 0 and places else "", places / 10**decimals
    if size >= _HUGE or (0 < size < _TINY and decimals >= 10):
        digits, power = f"{size:.{min(3, len(str(places)) - 1)}e}".split("e")
        return f"{sign}{digits}e{int(power)}".replace("-", "−")
    return f"{sign}{size:.{decimals if places or decimals < 10 else 0}f}"


def as_shown(text: str) -> float:
    """The number that a text from `fixed` stands for."""
    return float(text.replace("−", "-"))


def decimals_for(sizes: Array, digits: int = 4) -> Ints:
    """Decimals that show numbers of each size to this many digits."""
    magnitude = np.floor(np.log10(np.where(sizes > 0, sizes, 1)))
    decimals: Ints = (digits - 1 - magnitude).clip(0, 90).astype(np.intp)
    return decimals


def leaves_text(count: float) -> str:
    return count_of(count, "leaf", "leaves")


def percent(share: float, decimals: int = 0) -> str:
    """Never rounds to 0% or 100% unless it is."""
    while 1e-9 < share < 1 - 1e-9 and as_shown(fixed(100 * share, decimals)) in (0, 100):
        decimals += 1
    return f"{fixed(100 * share, decimals)}%"


def squared_error_text(error: float) -> str:
    """A mean squared error. Squaring makes numbers extreme, so those get an exponent."""
    if not error:
        return "0"
    if not _LEAST_PLAIN_ERROR <= error < _MOST_PLAIN_ERROR:
        digits, power = f"{error:.2e}".split("e")
        return f"{digits}e{int(power)}".replace("-", "−")
    text = fixed(error, int(decimals_for(np.array([error]), 3)[0]))
    return f"{int(text):,}" if error >= 10_000 else text


def performance(error: float, regression: bool) -> float:
    """What a page shows for a `Scene.error`: the accuracy, or the mean squared error itself."""
    return error if regression else 1 - error


def performance_name(regression: bool) -> str:
    return "mean squared error" if regression else "accuracy"


def performance_text(error: float, regression: bool, decimals: int = 0) -> str:
    """The number alone. `decimals` are those of an accuracy."""
    return squared_error_text(error) if regression else percent(1 - error, decimals)


def performance_phrase(error: float, regression: bool) -> str:
    """Follows a subject: "scores 92%", or "has a mean squared error (MSE) of 0.25"."""
    verb = "has a mean squared error (MSE) of" if regression else "scores"
    return f"{verb} {performance_text(error, regression)}"


def round_step(least: float) -> float:
    """The first of …, 0.5, 1, 2, 5, 10, … that is no smaller, to space an axis's ticks by."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least * (1 - _NUDGE))


def error_tick(error: float) -> str:
    """A round mean squared error, without its trailing zeros."""
    number, mark, power = squared_error_text(error).partition("e")
    return (number.rstrip("0").rstrip(".") if "." in number else number) + mark + power


def shorten(thresholds: Floats, values: Floats) -> Floats:
    """Drop a long threshold's last digits, as far as all of `values` stay on their side."""
    shown = thresholds.copy()
    long = (np.isfinite(thresholds) & (thresholds != 0)).nonzero()[0]
    magnitude = np.floor(np.log10(np.abs(thresholds[long])))
    in_order = None
    for digits in range(_SHORT_DIGITS, 16):
        exact = thresholds[long]
        short = round_each(exact, np.maximum(digits - 1 - magnitude, 1))
        done = short == exact
        if not done.all():
            in_order = np.sort(values) if in_order is None else in_order
            done = in_order.searchsorted(short, "right") == in_order.searchsorted(exact, "right")
        shown[long[done]] = short[done]
        long, magnitude = long[~done], magnitude[~done]
        if not len(long):
            break
    return shown
