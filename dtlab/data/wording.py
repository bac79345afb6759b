"""Small pieces of the messages about a table."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(value: object, longest: int = 40) -> str:
    text = str(value)
    return f'"{text if len(text) <= longest else text[: longest - 3] + "..."}"'


def listed(values: Iterable[object], most: int = 4) -> str:
    items = list(values)
    shown = ", ".join(map(quoted, items[:most]))
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown
