"""What the two kinds of round share."""

import numpy as np

from dtcore.kernels.arrays import Array, Floats
from dtlab.views.markup import Markup, el

SMALLEST, LARGEST = 0.25, 25  # a row's area, where 1 is the usual


def line(name: str, *working: Markup) -> Markup:
    """One step of a round's arithmetic."""
    return el("p.boost-step", el(".note", name), el("span", *working))


def sized(areas: Floats) -> Array:
    """Coarse, so that a board with many frames stays small."""
    eighths: Floats = np.rint(areas.clip(SMALLEST, LARGEST) * 8) / 8
    return eighths.astype(np.float32)
