"""A value means the same however it was loaded: 2 and "2", True and "True"."""

import re
from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from dtcore.kernels.arrays import Array

NO_NUMBER = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?")  # pandas' and UCI's
DITTO = "〃"  # among a file's spellings, what a cell means that repeats the one above it


def meaning(cell: object) -> bool | float | str:
    """The truth value or number that a cell spells, or else its text."""
    text = str(cell).strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    is_number = re.fullmatch(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE](-\d+|\+?\d\d?))?", text)
    return float(text) if is_number else text


def positions(cells: Iterable[object], known: Iterable[Hashable]) -> list[int]:
    """Each cell's place in `known`, or -1: the value that is written alike, or else means alike."""
    written = {str(value): place for place, value in enumerate(known)}
    texts = [None if cell is None else str(cell) for cell in cells]
    if others := {text for text in texts if text is not None} - written.keys():
        meant = {meaning(text): place for text, place in reversed(written.items())}
        written |= {text: meant.get(meaning(text), -1) for text in others}
    return [-1 if text is None else written[text] for text in texts]


def spelled_like(cells: Array, known: Array) -> Array:
    """The cells, with each that means a known value replaced by it."""
    if cells.dtype.kind in "biuf" and known.dtype.kind in "biuf":
        return cells
    (codes, distinct), values = pd.factorize(cells, use_na_sentinel=False), pd.unique(known)
    respelled = distinct.astype(object)
    for at, place in enumerate(positions(distinct, values)):
        if place >= 0:
            respelled[at] = values[place]
    return np.asarray(respelled[codes])
