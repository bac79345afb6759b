"""The one column that charts are drawn along."""

from typing import Any

import numpy as np

from dtcore.inputs.features import MISSING, Column, Kind
from dtcore.kernels.arrays import Floats
from dtlab import escape
from dtlab.lab.scene import Scene
from dtlab.views import figures


def main_column(scene: Scene) -> int | None:
    """The column of numbers or dates that removes most variance. None if no such column varies."""
    tree = scene.fitted.grown
    asks = tree.is_split
    work = np.bincount(tree.splits.column[asks], tree.decrease[asks], len(tree.columns))
    for index in np.argsort(-work, kind="stable").tolist():
        values = scene.values[index, scene.train]
        if tree.columns[index].kind is not Kind.CATEGORY and len(set(values) - {MISSING}) > 1:
            return int(index)
    return None


def plotted(column: Column, values: Floats) -> Floats:
    """Plotly counts a date in milliseconds."""
    return values * 1000 if column.kind is Kind.DATE else values


def axis(column: Column, **settings: Any) -> dict[str, Any]:
    kind = "date" if column.kind is Kind.DATE else "linear"
    return figures.axis(escape.plotly(column.name), type=kind, **settings)
