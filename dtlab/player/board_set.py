"""Many boards that differ a little, one for each position of some sliders.

A part that boards share is stored once, and each holds {"$part": its index} in its place.
"""

import gzip
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

import numpy as np

from dtlab.player.focus import ParsedBoard
from dtlab.player.packing import Packed, pack, to_json

SMALLEST_PART = 48  # characters of JSON; a shorter part is not worth a reference
# Cuts around what is often repeated: panels, arrays, a chart less its marker. Any cut is correct.
_PIECES = re.compile(rb'(\{"name":|\{"packed":"..","bytes":"[^"]*|"here":)')


class SliderSpec(TypedDict):
    name: str
    label: str
    stops: list[str]  # as a link has them
    values: list[str]  # as they are shown
    start: int


class GuessedBoard(TypedDict):
    """The board to show after this click."""

    action: str
    value: str
    board: int


class BoardSet(TypedDict):
    sliders: Sequence[SliderSpec]
    settings: Sequence[str]  # each position as a link would give it; the last slider runs fastest
    guesses: Sequence[GuessedBoard]
    boards: list[object]  # one for each position, and then one for each guess
    parts: list[object]


class SliderState(TypedDict):
    specs: Sequence[SliderSpec]
    inHeader: bool  # they stand among the page's controls, and not in the board
    family: str  # boards of one family differ only in the sliders' settings
    heard: str  # the id of the browser's latest message
    along: str  # the slider whose line is being sent, if any


class Sliding(TypedDict):
    """A page's sliders. A line holds the boards for every stop of one, with the other at rest."""

    state: SliderState
    line: Packed | None  # as `packed_line` writes it


def packed_line(boards: Mapping[str, bytes]) -> bytes:
    """The boards for a slider's stops, compressed once for every learner who asks for them.

    A learner waits for this, so the JSON is cut up as text, which is ten times quicker than
    parsing it. The text has a list of each stop's pieces and then the pieces, between newlines.
    """
    places: dict[bytes, int] = {}
    pieces = {
        stop: [places.setdefault(piece, len(places)) for piece in _PIECES.split(board)]
        for stop, board in boards.items()
    }
    stored = gzip.compress(b"\n".join([to_json(pieces), *places]), 3, mtime=0)
    return to_json(pack(np.frombuffer(stored, np.uint8)))


def sliding_board(board: bytes, state: SliderState, line: bytes | None) -> bytes:
    """Give a board its `sliding`, without parsing either it or the line."""
    sliding = b'{"state":%b,"line":%b}' % (to_json(state), line or b"null")
    return b'{"sliding":%b,%b' % (sliding, board.removeprefix(b"{"))


def board_set(
    boards: Iterable[ParsedBoard],
    sliders: Sequence[SliderSpec] = (),
    settings: Sequence[str] = ("",),
    guesses: Sequence[GuessedBoard] = (),
) -> BoardSet:
    parts: list[object] = []
    places: dict[str, int] = {}

    def shared(value: object) -> object:
        if isinstance(value, dict) and "packed" not in value:
            value = {key: shared(item) for key, item in value.items()}
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            value = [shared(item) for item in value]
        elif not isinstance(value, dict | list):
            return value
        if len(text := json.dumps(value)) < SMALLEST_PART:
            return value
        if text not in places:
            places[text] = len(parts)
            parts.append(value)
        return {"$part": places[text]}

    alone = len(settings) == 1 and not guesses
    stored = [board if alone else shared(board) for board in boards]
    return {
        "sliders": sliders,
        "settings": settings,
        "guesses": guesses,
        "boards": stored,
        "parts": parts,
    }
