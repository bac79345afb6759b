"""Arrays and boards as compact JSON."""

import base64
import json
from dataclasses import is_dataclass
from typing import TypedDict

import numpy as np

from dtcore.kernels.arrays import Array

_WHOLE = ("<u1", "<i1", "<u2", "<i2", "<i4")


class Packed(TypedDict):
    packed: str
    bytes: str


def pack(array: Array) -> Packed:
    """An array in the narrowest type that holds it exactly. The browser unpacks it by itself."""
    flat, dtype = array.ravel(), "<f4" if array.dtype == np.float32 else "<f8"
    if flat.dtype.kind != "f" or (dtype == "<f8" and (np.rint(flat) == flat).all()):
        low, high = (flat.min(), flat.max()) if len(flat) else (0, 0)
        fits = (name for name in _WHOLE if np.iinfo(name).min <= low <= high <= np.iinfo(name).max)
        dtype = next(fits, "<f8")
    return {"packed": dtype[1:], "bytes": base64.b64encode(flat.astype(dtype).data).decode()}


def to_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False, default=_plain).encode()


def _plain(value: object) -> object:
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"a board cannot hold a {type(value).__name__}")
