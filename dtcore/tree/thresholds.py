"""Where between two neighbouring values a threshold lies."""

import numpy as np

from dtcore.kernels.arrays import Floats

_EXACT_POWERS = 22  # 10²² is the last power of ten that a float holds exactly


def midpoints(low: Floats, high: Floats, step: Floats | None = None) -> Floats:
    """Halfway, without float noise (0.1 and 0.7 give 0.4), and always low <= t < high."""
    halfway = low / 2 + high / 2
    magnitude = np.floor(np.log10(np.maximum(np.abs(low), np.abs(high))))
    clean = round_each(halfway, 14 - magnitude)
    if step is not None and step.any():
        whole = step > 0
        halfway[whole] = clean[whole] = halfway[whole] // step[whole] * step[whole]
    fits = (low < clean) & (clean < high)
    if not fits.all():
        clean = np.where(fits, clean, np.where(halfway < high, np.maximum(halfway, low), low))
    return clean + 0.0  # never -0.0


def round_each(values: Floats, decimals: Floats) -> Floats:
    """Round each value to its own number of decimals."""
    far = (decimals < 0) | (decimals > _EXACT_POWERS)
    scale = 10.0 ** np.where(far, 0, decimals)
    rounded: Floats = np.rint(values * scale) / scale
    for index in far.nonzero()[0]:
        rounded[index] = round(float(values[index]), int(decimals[index]))
    return rounded
