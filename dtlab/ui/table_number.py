"""A number in the URL that belongs to one table, and is ignored on any other."""

import math
import zlib

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.ui import state


class TableNumber:
    """Stored as `NUMBER_TAG`, where the tag stands for the table."""

    def __init__(self, name: str, low: float = -math.inf) -> None:
        self.number = settings.number(name, None, low)
        self.param = settings.Param(name, None, "a number, _ and its table's tag", self._read)

    def get(self, lab: Lab) -> float | None:
        stored = state.local(self.param)
        return stored[0] if stored and stored[1] == _tag(lab) else None

    def set(self, lab: Lab, value: object) -> None:
        """Takes a value from the browser. Anything but an allowed number clears the choice."""
        found, _ = settings.parse({self.param.name: str(value)}, [self.number])
        if found:
            state.set(**{name: f"{number}_{_tag(lab)}" for name, number in found.items()})
        else:
            state.clear(self.param.name)

    def _read(self, text: str) -> tuple[float | None, str]:
        number, tag = text.split("_")
        return self.number.read(number), tag


def _tag(lab: Lab) -> str:
    return f"{zlib.crc32(lab.dataset.key.encode()):08x}"
