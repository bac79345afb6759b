"""Points clicked onto a plane."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtlab.topics.data.table_draft import TableDraft, from_cells

CLASSES = ("A", "B", "C", "D")
BRUSHES = {"point": "One point", "cloud": "A cloud", "erase": "Erase"}
SIDE = 10.0
MOST_POINTS = 1000
MOST_UNDO = 100
CLOUD_POINTS, CLOUD_SPREAD = 8, 0.5
ERASER_RADIUS = 0.5


class Point(NamedTuple):
    x: float
    y: float
    label: str


@dataclass(frozen=True)
class Drawing:
    points: tuple[Point, ...] = ()
    earlier: tuple[tuple[Point, ...], ...] = ()
    label: str = CLASSES[0]
    brush: str = "point"

    def after(self, event: Mapping[str, Any]) -> "Drawing":
        """The drawing after a click. An event that makes no sense changes nothing."""
        action, value = event.get("action"), str(event.get("value"))
        if action == "label" and value in CLASSES:
            return replace(self, label=value, brush=self.brush.replace("erase", "point"))
        if action == "brush" and value in BRUSHES:
            return replace(self, brush=value)
        if action == "undo" and self.earlier:
            return replace(self, points=self.earlier[-1], earlier=self.earlier[:-1])
        if action == "clear":
            return self._with(())
        if action == "plane" and _on_plane(event.get("x")) and _on_plane(event.get("y")):
            return self._with(self._touched(event["x"], event["y"]))
        return self

    def _touched(self, x: float, y: float) -> tuple[Point, ...]:
        if self.brush == "erase":
            return tuple(p for p in self.points if math.dist(p[:2], (x, y)) > ERASER_RADIUS)
        places = np.array([(x, y)], float)
        if self.brush == "cloud":
            rng = np.random.default_rng(len(self.points))
            places = rng.normal((x, y), CLOUD_SPREAD, (CLOUD_POINTS, 2))
        places = (SIDE - abs(SIDE - abs(places))).round(1)  # bounced back from the edges
        added = (Point(across, up, self.label) for across, up in places.tolist())
        return (*self.points, *added)[:MOST_POINTS]

    def _with(self, points: tuple[Point, ...]) -> "Drawing":
        if points == self.points:
            return self
        return replace(self, points=points, earlier=(*self.earlier, self.points)[-MOST_UNDO:])


def work_of(points: tuple[Point, ...]) -> TableDraft:
    cells = pd.DataFrame(points, columns=["x", "y", "class"])
    types = {"x": "number", "y": "number", "class": "category"}
    return from_cells("your drawing", cells, types, ticks={"x": True, "y": True})


def _on_plane(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value <= SIDE
