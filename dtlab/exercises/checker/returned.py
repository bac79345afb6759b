"""Make sense of what a learner's function returns, in whatever shape."""

import math
from collections.abc import Iterator, Mapping
from numbers import Real

import numpy as np
import pandas as pd

from dtcore.textbook import Fork, Leaf
from dtlab.exercises.checker.cases import CLASSES
from dtlab.exercises.checker.conventions import ROLES, words_of
from dtlab.exercises.checker.searches import Cut

_LABEL_WORDS = "label prediction predictions predicted class majority value result leaf"
_NOT_A_PLACE = {"left", "right", "gain", "gini", "score", "impurity", "samples", "name"}


class BadReturnError(Exception):
    """What was returned is not in a shape that could be an answer."""


class NoLabelError(BadReturnError):
    """None stands where a label should."""


def plain(value: object) -> object:
    """Lists and Python's own numbers, in place of tuples, arrays, Series and generators."""
    if isinstance(value, pd.DataFrame):
        return plain(value.to_numpy(object))
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        return plain(value.tolist())
    if isinstance(value, list | tuple | set | range | Iterator):
        return [plain(item) for item in value]
    return value


def number(value: object) -> float:
    value = plain(value)
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if not (isinstance(value, Real) or hasattr(value, "as_integer_ratio")):
        raise BadReturnError
    return float(value)  # type: ignore[arg-type]


def label(value: object) -> int:
    """The position of its class."""
    if value is None:
        raise NoLabelError
    if isinstance(value, Mapping) and value:  # the count or share of each class
        counts = {label(key): number(count) for key, count in value.items()}
        return max(counts, key=lambda position: counts[position])
    value = plain(value)
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, str) and value in CLASSES:
        return CLASSES.index(value)
    if isinstance(value, Real) and (whole := float(value)) in range(len(CLASSES)):
        return int(whole)
    raise BadReturnError


def cut(value: object, width: int, places: tuple[int, int] | None) -> Cut | None:
    """`places` says where in a tuple the column and the threshold are; None, to go by names."""
    items = plain(value)
    if items is None or items is False or (isinstance(items, list | dict) and not items):
        return None
    if places is None:
        holders = [value, *items] if isinstance(items, list) else [value]
        for named in map(_fields, holders):
            if (column := _find(named, "column")) and (threshold := _find(named, "threshold")):
                return _cut(named[column], named[threshold], width)
        if isinstance(items, list) and any(item is None for item in items):
            return None
        if isinstance(items, list) and (pairs := [i for i in items if isinstance(i, list)]):
            return cut(pairs[0], width, (0, 1))
        raise BadReturnError
    if not isinstance(items, list) or len(items) <= max(places):
        raise BadReturnError
    return _cut(items[places[0]], items[places[1]], width)


def _cut(column: object, threshold: object, width: int) -> Cut | None:
    column = plain(column)
    if column is None or threshold is None or column == -1 or math.isnan(number(threshold)):
        return None
    for position in range(width):
        if column in (position, f"x{position}"):
            return position, number(threshold)
    raise BadReturnError


def tree(node: object, width: int) -> Fork | Leaf:
    """From dicts, tuples or objects of the learner's own."""
    named = _fields(node)
    children = [named.get(_find(named, side)) for side in ("left", "right")]
    if all(child is not None for child in children):
        asked = cut([node, *named.values()], width, None)
    elif named:
        return _leaf(named)
    elif isinstance(node, list | tuple):
        items = list(node)
        if len(items) in (2, 5) and isinstance(items[0], str):  # a tag, such as "leaf"
            del items[0]
        if len(items) != 4:
            return Leaf(label(items))
        asked, children = _cut(items[0], items[1], width), items[2:]
    else:
        return Leaf(label(node))
    if asked is None:
        raise BadReturnError
    return Fork(*asked, tree(children[0], width), tree(children[1], width))


def _leaf(named: Mapping[str, object]) -> Leaf:
    for word in _LABEL_WORDS.split():
        for name, value in named.items():
            if word in words_of(name) and value is not None and not isinstance(value, bool):
                return Leaf(label(value))
    raise BadReturnError


def _fields(value: object) -> Mapping[str, object]:
    if isinstance(value, Mapping | pd.Series):
        return {key: item for key, item in value.items() if isinstance(key, str)}
    names = getattr(value, "_fields", None) or getattr(value, "__slots__", None)
    if names and not isinstance(value, np.generic):
        return {name: getattr(value, name, None) for name in names}
    return getattr(value, "__dict__", {})


def _find(named: Mapping[str, object], role: str) -> str:
    """The name of the field that plays this role, or ""."""
    others = set() if role in _NOT_A_PLACE else _NOT_A_PLACE
    for word in ROLES[role][1].split():
        for name in named:
            if word in words_of(name) and not others & {*words_of(name)}:
                return name
    return ""
