"""How numbers are shown. Halves round up, as they do on paper."""

import math

import numpy as np

from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.tree.thresholds import round_each
from dtlab.data.wording import amount as amount
from dtlab.data.wording import count_of as count_of

_SHORT_DIGITS = 6
_TINY, _HUGE = 1e-5, 1e12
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


def score_text(score: float, regression: bool) -> str:
    """An accuracy, or R²."""
    return f"R² {fixed(score, 2)}" if regression else percent(score)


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
