"""A learner's tree as the moves that made it, and as text for the URL.

The text is JSON: `[1, TABLE, MOVE, …]`, where 1 is the version. A move is one of

    [PLACE, COLUMN, 37.5]        a threshold
    [PLACE, COLUMN, ["a", "b"]]  the categories that go left
    [PLACE, COLUMN, "each"]      a branch for each category
    [PLACE, COLUMN, "missing"]   is it missing?
    [PLACE]                      the algorithm finishes everything under the place

A place is "r" for the root, then the branches taken: "r.0.1".
"""

import json
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from dtcore.byhand import Pick, Place
from dtcore.inputs.features import Column, Kind
from dtcore.tree.splits import IS_MISSING

VERSION = 1
MOST_MOVES = 60
MOST_CHARACTERS = 8000
EACH, ASK_MISSING = "each", "missing"

Answer = float | tuple[str, ...] | str


class Move(NamedTuple):
    place: Place
    column: str | None = None  # None lets the algorithm finish
    answer: Answer = ""

    def pick(self, columns: Sequence[Column]) -> Pick:
        """Raises ValueError if the table has no such column or category."""
        column = columns[[each.name for each in columns].index(self.column or "")]
        if isinstance(self.answer, tuple):
            names = [str(category) for category in column.categories]
            left = tuple(column.categories[names.index(name)] for name in self.answer)
            return Pick(column.name, left=left)
        if not isinstance(self.answer, str):
            return Pick(column.name, self.answer)
        if self.answer == EACH:
            return Pick(column.name)
        if column.kind is Kind.CATEGORY:
            return Pick(column.name, left=column.categories)
        return Pick(column.name, IS_MISSING)


Moves = tuple[Move, ...]


def place_text(place: Place) -> str:
    return ".".join(["r", *map(str, place)])


def read_place(text: object) -> Place:
    if not isinstance(text, str) or not re.fullmatch(r"r(\.\d{1,6})*", text):
        raise ValueError(text)
    return tuple(map(int, text.split(".")[1:]))


def encode(table: str, moves: Moves) -> str:
    listed = [[place_text(m.place), *(() if m.column is None else m[1:])] for m in moves]
    return json.dumps([VERSION, table, *listed], separators=(",", ":"), ensure_ascii=False)


def decode(text: str) -> tuple[str, Moves]:
    """The table's name and the moves. Raises ValueError."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(text)
    try:
        stored = json.loads(text, parse_int=float)
    except RecursionError:
        raise ValueError(text) from None
    match stored:
        case [version, str(table), *listed] if version == VERSION and len(listed) <= MOST_MOVES:
            moves = tuple(map(_read_move, listed))
            picked = [move.place for move in moves if move.column is not None]
            if len(set(picked)) == len(picked):
                return table, moves
    raise ValueError(text)


def has_room(table: str, moves: Moves) -> bool:
    return len(moves) <= MOST_MOVES and len(encode(table, moves)) <= MOST_CHARACTERS


def _read_move(stored: Any) -> Move:
    match stored:
        case [place]:
            return Move(read_place(place))
        case [place, str(column), float(threshold)] if math.isfinite(threshold):
            return Move(read_place(place), column, threshold)
        case [place, str(column), str(word)] if word in (EACH, ASK_MISSING):
            return Move(read_place(place), column, word)
        case [place, str(column), list(names)] if all(isinstance(name, str) for name in names):
            return Move(read_place(place), column, tuple(names))
    raise ValueError(stored)
