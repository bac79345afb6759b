"""How a file wrote the cells that the reader converted, so that exports can read that file too."""

from typing import Self

import pandas as pd


class Spellings(dict[str, dict[str, str | float | None]]):
    """For each column, from a cell as written to its value as read. Kept in a frame's `attrs`."""

    def __deepcopy__(self, memo: object) -> Self:
        return self  # pandas copies `attrs` at every operation, and this is never changed


def spellings_of(*frames: pd.DataFrame | None) -> Spellings:
    merged = Spellings()
    for frame in frames:
        for name, cells in ({} if frame is None else frame.attrs.get("spellings", {})).items():
            merged[name] = cells | merged.get(name, {})
    return merged
