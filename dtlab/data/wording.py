"""Small pieces of sentences: counts, and values quoted from a table."""

from collections.abc import Iterable


def amount(value: float) -> str:
    """A count of rows or a weight: whole if it is, else to two decimals."""
    text = f"{value:,.2f}".rstrip("0").removesuffix(".")
    return f"{value:.1g}" if text == "0" and value else text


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
