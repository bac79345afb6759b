"""Short names for the kinds of NumPy array used here, and a sum that always rounds alike."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Array = NDArray[Any]


def add_up(lines: Array) -> Array:
    """The sum along the first axis, strictly in order.

    NumPy's own order depends on the array's shape, so a gain's last bit would depend on which
    other nodes were searched with it.
    """
    total: Array = lines[0] + lines[1] if len(lines) > 1 else lines[0].copy()
    for line in lines[2:]:
        total += line
    return total


# glibc hands large freed blocks back to the system, which must then zero them again: that took
# over half of a ten-class fit. Freeing one block this large raises its threshold for doing so.
np.empty(30 * 2**20, np.uint8)
