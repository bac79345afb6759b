"""Match a name that someone typed to a column or a category."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from dtlab.data.errors import DataError
from dtlab.data.wording import listed, quoted


def find_column(name: str, columns: Iterable[str]) -> str:
    return find_name(name, columns, "column")


def find_name(name: str, among: Iterable[str], noun: str) -> str:
    """The one of this name, give or take letter case and spaces."""
    names = list(among)
    if name in names:
        return name
    by_key = {_key(each): each for each in names}
    if _key(name) in by_key:
        return by_key[_key(name)]
    close = get_close_matches(_key(name), by_key, n=1)
    hint = (
        f"Did you mean {quoted(by_key[close[0]])}?" if close else f"There are {listed(names, 12)}."
    )
    raise DataError(f"There is no {noun} {quoted(name)}. {hint}")


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
