"""Plotly figures as plain dicts, which cost microseconds where `go.Figure` costs milliseconds.

Text from a table must pass through `escape.plotly`. Colours may be the theme's, from `palette`.
"""

from collections.abc import Sequence
from typing import TypedDict, cast

import numpy as np

from dtcore.kernels.arrays import Array
from dtlab.views import palette

PlotlySettings = dict[str, object]  # their keys are Plotly's
Trace = PlotlySettings
Numbers = Array | Sequence[float | str | None]


class FigureLayout(TypedDict):
    """And any other of Plotly's keys."""

    xaxis: PlotlySettings
    yaxis: PlotlySettings


class Figure(TypedDict):
    data: list[Trace]
    layout: FigureLayout


def figure(
    traces: Sequence[Trace], x: PlotlySettings, y: PlotlySettings, **layout: object
) -> Figure:
    """The browser adds the theme's fonts, grid and margins."""
    return {"data": list(traces), "layout": cast(FigureLayout, {"xaxis": x, "yaxis": y, **layout})}


def axis(title: str = "", **settings: object) -> PlotlySettings:
    return {"title": {"text": title}, "exponentformat": "e", "minexponent": 5, **settings}


def line(
    name: str, x: Numbers, y: Numbers, colour: str, dash: str = "solid", **more: object
) -> Trace:
    look = {
        "color": colour,
        "width": more.pop("width", 2.5),
        "dash": dash,
        "shape": more.pop("shape", "linear"),
    }
    return {"name": name, "x": plain(x), "y": plain(y), "mode": "lines", "line": look, **more}


def band(x: Numbers, low: Numbers, high: Numbers, colour: str) -> Trace:
    """A shaded spread around a line."""
    return {
        "x": [*plain(x), *plain(x)[::-1]],
        "y": [*plain(high), *plain(low)[::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": colour,
        "opacity": 0.18,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def upright(x: float, colour: str = palette.INK, dash: str = "solid") -> PlotlySettings:
    """A shape: a marker line from the bottom of the plot to its top."""
    look = {"color": colour, "width": 1.5, "dash": dash}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": look}


def plain(numbers: Numbers) -> list[float | str | None]:
    return numbers.tolist() if isinstance(numbers, np.ndarray) else list(numbers)
