"""How wrong a tree is: the share of rows that it gets wrong, or its mean squared error."""

from collections.abc import Iterable

import numpy as np

from dtcore import effort
from dtcore.kernels.arrays import Floats, Ints
from dtcore.metrics import losses
from dtcore.tree.routing import predictions
from dtcore.tree.structure import Tree
from dtlab.lab.scene import Scene
from dtlab.player.specs import PanelChange
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold, key_entry
from dtlab.views.numbers import decimals_for, fixed, leaves_text, percent, squared_error_text

MOST_POINTS = 40
_DASHES = {"dotted": "dot", "solid": "solid"}  # CSS's names, and Plotly's


def row_errors(scene: Scene, rows: Ints) -> Floats:
    return losses(scene.truth(rows), scene.predict(rows), not scene.class_names)


def stage_errors(scene: Scene, stages: Iterable[Tree], rows: Ints) -> Floats:
    """The error of each cut-back form of the scene's tree, from one walk. Empty without rows."""
    if not len(rows):
        return np.empty(0)
    arrived, truth, regression = scene.arrivals(rows), scene.truth(rows), not scene.class_names
    means = []
    for stage in stages:
        effort.working(len(arrived.rows) + len(stage.stop))
        means.append(losses(truth, predictions(stage, arrived, len(rows)), regression).mean())
    return np.array(means)


def digits(value: float, count: int = 3) -> str:
    """A number to this many significant digits, or to the nearest whole if that is finer."""
    return fixed(value, int(decimals_for(np.array([abs(value)]), count)[0])) if value else "0"


def error_text(scene: Scene, error: float) -> str:
    if scene.is_regression:
        return squared_error_text(error)
    return percent(error, 1).replace(".0%", "%")


def is_lower(error: float, other: float) -> bool:
    """By more than rounding could explain, whatever the target's units."""
    return error < other * (1 - 1e-9)


def error_name(scene: Scene) -> str:
    return "Rows wrong" if scene.class_names else "Mean squared error"


def error_axis(scene: Scene) -> figures.PlotlySettings:
    formats = (".0%", ".1%") if scene.class_names else ("", ".4~r")
    return figures.axis(rangemode="tozero", tickformat=formats[0], hoverformat=formats[1])


def leaves_axis(counts: Iterable[float], backwards: bool = False) -> figures.PlotlySettings:
    """Logarithmic for a large tree, whose first few leaves matter most."""
    most = max(counts)
    if most <= 16:
        look: figures.PlotlySettings = {
            "type": "linear",
            "dtick": 1 if most <= 8 else 2,
            "tick0": 1,
        }
    else:
        look = {"type": "log", "tickvals": [1, 3, 10, 30, 100, 300, 1000, 10_000]}
    return figures.axis("leaves", autorange="reversed" if backwards else True, **look)


def key(colour: str, *words: Markup, style: str = "solid") -> Markup:
    """One entry of a chart's legend, for its caption."""
    return [key_entry(colour, style, *words), " \u2002"]


def progress_chart(
    scene: Scene, leaves: list[int], curves: list[Floats], backwards: bool = False
) -> figures.Figure:
    """Bare axes. `progress` draws the lines as far as the step, so the ending is not given away."""
    corners: figures.Trace = {
        "x": [max(leaves), 1],
        "y": [0, max(curve[0] for curve in curves)],
        "mode": "markers",
        "marker": {"opacity": 0},
        "hoverinfo": "skip",
    }
    return figures.figure([corners], leaves_axis(leaves, backwards), error_axis(scene))


def progress(scene: Scene, leaves: list[int], curves: list[Floats], at: int) -> PanelChange:
    """One frame of that chart. `curves` are the training errors, then any validation ones."""
    lines_of = (
        ("training", palette.TRAIN, "dotted"),
        (scene.held_out_name, palette.VALIDATION, "solid"),
    )
    named = list(zip(lines_of, curves, strict=False))
    so_far = np.unique(leaves[: at + 1], return_index=True)[1]
    if len(so_far) > MOST_POINTS:  # every frame carries its own lines
        so_far = so_far[
            np.unique(np.geomspace(1, len(so_far), MOST_POINTS).round().astype(int)) - 1
        ]
    lines = [
        figures.line(name, np.take(leaves, so_far), rounded(curve[so_far]), colour, _DASHES[style])
        for (name, colour, style), curve in named
    ]
    now = _dots(leaves[at], [(curve[at], colour) for (_, colour, _), curve in named])
    caption = [
        key(colour, f"{name} ", bold(error_text(scene, curve[at])), style=style)
        for (name, colour, style), curve in named
    ]
    title = f"{error_name(scene)}, {leaves_text(leaves[at])}"
    return {"traces": [*lines, now], "caption": caption, "title": title}


def _dots(x: float, errors: Iterable[tuple[float, str]]) -> figures.Trace:
    """Marks the current step on each of some curves, given as (height, colour)."""
    heights, colours = zip(*errors, strict=True)
    return {
        "x": [x] * len(heights),
        "y": heights,
        "mode": "markers",
        "marker": {"color": colours, "size": 10, "opacity": 1},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }


def rounded(values: Floats) -> Floats:
    """As fine as a chart can show, so that a board with many frames stays small."""
    largest = np.abs(values).max(initial=0, keepdims=True)
    return values.round(int(decimals_for(largest, 5)[0]))
