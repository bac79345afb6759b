"""Small pieces of sentences: counts, and values quoted from a table."""

import math
from collections.abc import Iterable


def amount(value: float) -> str:
    """A count of rows or a weight, to two decimals; below 1, to three digits. Halves round up."""
    size = abs(value)
    decimals = 2 - math.floor(math.log10(size)) if 0 < size < 1 else 2
    rounded = (size * 10.0**decimals + 0.5 + 1e-7) // 1 / 10.0**decimals
    return f"{math.copysign(rounded, value + 0.0):,.{decimals}f}".rstrip("0").removesuffix(".")


def count_of(value: float, noun: str, plural: str = "") -> str:
    text = amount(value)
    return f"{text} {noun if text == '1' else plural or noun + 's'}"


def quoted(value: object, longest: int = 40) -> str:
    text = str(value)
    return f'"{text if len(text) <= longest else text[: longest - 3] + "..."}"'


def listed(values: Iterable[object], most: int = 4) -> str:
    items = list(values)
    shown = ", ".join(map(quoted, items[:most]))
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown
