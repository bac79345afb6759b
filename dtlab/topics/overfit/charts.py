"""The two validation curves and the map of both settings."""

from typing import Any

import numpy as np

from dtcore.kernels.arrays import Floats
from dtlab.lab.settings import to_text
from dtlab.player.board import Panel, chart_panel
from dtlab.topics.overfit.sweep import Sweep
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, el

MAP_SPAN = 0.09  # scores further than this below the best all get the palest shade
_MARGIN = {"l": 40, "r": 22, "t": 6, "b": 22}
_DEPTH_TICKS = (0, 5, 10, 15)
_LEAF_TICKS = (1, 3, 5, 10, 20, 30, 50, 100)


def along_depth(sweep: Sweep, regression: bool, whole: bool) -> Panel:
    """Unless `whole`, the curves end at the lab's own depth, so that the rest is a surprise."""
    depth, size = sweep.here
    known = slice(None if whole else depth + 1)
    train, validation = sweep.train[known, size], sweep.validation[known, size]
    curves = _curves(sweep, train, validation, sweep.depths[known], regression)
    across, up = _setting_axis(sweep.depths, _DEPTH_TICKS), _score_axis(sweep, regression)
    shaded = el(".note", f"shaded: range of {sweep.repeats} shuffles") if sweep.repeats > 1 else ""
    return chart_panel(
        "depth",
        [f"{_score_name(regression)} by depth", _key(sweep), shaded],
        figures.figure(curves, across, up, margin=_MARGIN, hovermode="x"),
        1.6,
        shapes=[figures.upright(depth)],
        action="max_depth",
    )


def along_leaf_size(sweep: Sweep, regression: bool) -> Panel:
    depth, size = sweep.here
    curves = _curves(
        sweep, sweep.train[depth], sweep.validation[depth], sweep.leaf_sizes, regression
    )
    across, up = _setting_axis(sweep.leaf_sizes, _LEAF_TICKS), _score_axis(sweep, regression)
    return chart_panel(
        "leaf-size",
        [f"{_score_name(regression)} by leaf size", _key(sweep)],
        figures.figure(curves, across, up, margin=_MARGIN, hovermode="x"),
        shapes=[figures.upright(size)],
        action="min_samples_leaf",
    )


def of_both(sweep: Sweep, regression: bool) -> Panel:
    depths = _setting_axis(sweep.depths, _DEPTH_TICKS)
    return chart_panel(
        "map",
        [
            "Depth and leaf size together",
            el(".note", f"★ best on {sweep.held_out_name}; click to set"),
        ],
        _map(sweep, depths, _setting_axis(sweep.leaf_sizes, _LEAF_TICKS), regression),
        shapes=[_box(*sweep.here)],
        action="both",
    )


def _key(sweep: Sweep) -> list[Markup]:
    return [
        el(".whole.note", el("i.key", style={"color": colour, "border-top-style": dash}), name)
        for name, colour, dash in (
            ("training", palette.TRAIN, "dotted"),
            (sweep.held_out_name, palette.VALIDATION, "solid"),
        )
    ]


def _score_name(regression: bool) -> str:
    return "R²" if regression else "Accuracy"


def _setting_axis(settings: list[Any], ticks: tuple[int, ...]) -> dict[str, Any]:
    """Settings stand evenly spaced, as they do on their sliders."""
    shown = [place for place, setting in enumerate(settings) if setting in (*ticks, settings[-1])]
    words = ["no limit" if settings[place] is None else str(settings[place]) for place in shown]
    limits = [-0.5, len(settings) - 0.5]
    return figures.axis(tickvals=shown, ticktext=words, range=limits, tickangle=0)


def _score_axis(sweep: Sweep, regression: bool) -> dict[str, Any]:
    """Fixed while the sliders move. It starts just under the worst tree that asks anything."""
    worst = float(sweep.validation.min())
    asks = sweep.mean_train[1:] > sweep.mean_train[0] + 1e-9
    low = float(sweep.validation[1:][asks].min()) if asks.any() else worst
    low = min(low, float(sweep.validation[sweep.here].min()))
    limits = [np.floor((max(low, -1) - 0.01) * 20) / 20, 1.01]
    return figures.axis(range=limits, tickformat=".1f" if regression else ".0%", nticks=6)


def _curves(
    sweep: Sweep, train: Floats, validation: Floats, settings: list[Any], regression: bool
) -> list[figures.Trace]:
    across, traces = range(len(settings)), []
    for name, scores, colour, dash in (
        ("training", train, palette.TRAIN, "dot"),
        (sweep.held_out_name, validation, palette.VALIDATION, "solid"),
    ):
        low, mean, high = (f(scores, axis=1).round(4) for f in (np.min, np.mean, np.max))
        hover = f"{name} %{{y:{'.2f' if regression else '.1%'}}}<extra></extra>"
        more = {"customdata": list(map(to_text, settings)), "hovertemplate": hover}
        traces += [
            figures.band(across, low, high, colour),
            figures.line(name, across, mean, colour, dash, **more),
        ]
    return traces


def _map(
    sweep: Sweep, depths: dict[str, Any], sizes: dict[str, Any], regression: bool
) -> figures.Figure:
    scores = sweep.mean_validation.T
    cells = [[[to_text(d), to_text(size)] for d in sweep.depths] for size in sweep.leaf_sizes]
    number = ".2f" if regression else ".0%"
    top = float(scores.max())
    heat = {
        "type": "heatmap",
        "z": scores.round(4).tolist(),
        "zmin": top - MAP_SPAN,
        "zmax": top,
        "customdata": cells,
        "colorscale": [[0, palette.WASH], [1, palette.VALIDATION]],
        "colorbar": {
            "thickness": 8,
            "outlinewidth": 0,
            "tickformat": number,
            "xpad": 2,
            "nticks": 4,
        },
        "hovertemplate": "depth %{customdata[0]}, leaf size %{customdata[1]}: "
        f"%{{z:{number}}}<extra></extra>",
    }
    star = {
        "x": [sweep.best[0]],
        "y": [sweep.best[1]],
        "mode": "markers",
        "marker": {"symbol": "star", "size": 10, "color": palette.PAPER},
        "hoverinfo": "skip",
    }
    return figures.figure(
        [heat, star],
        {**depths, "title": {"text": "depth", "standoff": 0}},
        {**sizes, "title": {"text": "leaf size"}, "showgrid": False},
        margin={**_MARGIN, "l": 46, "r": 50, "b": 36},
    )


def _box(depth: int, size: int) -> dict[str, Any]:
    corners = {"x0": depth - 0.5, "x1": depth + 0.5, "y0": size - 0.5, "y1": size + 0.5}
    return {"type": "rect", "line": {"color": palette.INK, "width": 2}, **corners}
