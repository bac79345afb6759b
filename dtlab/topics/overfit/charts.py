"""The two validation curves and the map of both settings."""

from collections.abc import Sequence

import numpy as np

from dtcore.kernels.arrays import Floats
from dtlab.lab.settings import to_text
from dtlab.player.board import Panel
from dtlab.player.specs import CurvesSpec, HeatMapSpec, ScoreCurve, SettingAxis, Tick, TickedAxis
from dtlab.topics.overfit.sweep import Sweep
from dtlab.topics.overfit.verdict import depth_text
from dtlab.views import palette
from dtlab.views.markup import Markup, el, invitation
from dtlab.views.numbers import decimals_for, error_tick, percent, performance_name, round_step

MAP_SPAN = 0.09  # an accuracy further than this below the best gets the palest shade
MAP_RISE = 0.5  # and so does a mean squared error that is this share above the best
MOST_SCORE_TICKS = 6
_SCORE_STEPS = (1, 2, 5, 10, 20, 50)  # in hundredths
_DEPTH_TICKS = (0, 5, 10, 15)
_LEAF_TICKS = (1, 3, 5, 10, 20, 30, 50, 100)


def along_depth(sweep: Sweep, whole: bool) -> Panel:
    """Unless `whole`, the curves end at the lab's own depth, so that the rest is a surprise."""
    depth, size = sweep.here
    known = slice(None if whole else depth + 1), size
    spec: CurvesSpec = {
        "kind": "curves",
        "across": _depth_axis(sweep),
        "up": _score_axis(sweep),
        "curves": _curves(sweep, sweep.train[known], sweep.validation[known]),
        "here": depth,
        "action": "max_depth",
    }
    shaded = el(".note", f"shaded: range of {sweep.repeats} shuffles") if sweep.repeats > 1 else ""
    return Panel("depth", [f"{_measure(sweep)} by depth", _key(sweep), shaded], spec, 1.6)


def along_leaf_size(sweep: Sweep) -> Panel:
    depth, size = sweep.here
    spec: CurvesSpec = {
        "kind": "curves",
        "across": _leaf_size_axis(sweep),
        "up": _score_axis(sweep),
        "curves": _curves(sweep, sweep.train[depth], sweep.validation[depth]),
        "here": size,
        "action": "min_samples_leaf",
    }
    return Panel("leaf-size", [f"{_measure(sweep)} by leaf size", _key(sweep)], spec)


def of_both(sweep: Sweep) -> Panel:
    errors = sweep.mean_validation.ravel()
    lowest = float(errors.min())
    span = MAP_RISE * (lowest or MAP_SPAN * sweep.unit) if sweep.regression else MAP_SPAN
    measure = "mean squared error " if sweep.regression else ""
    spec: HeatMapSpec = {
        "kind": "heat-map",
        "across": _depth_axis(sweep, "depth"),
        "up": _leaf_size_axis(sweep, "leaf size"),
        "colour": palette.VALIDATION,
        "shades": (1 - (errors - lowest) / span).clip(0, 1).round(2),
        "readings": [measure + sweep.text(error) for error in errors.tolist()],
        "here": sweep.here,
        "best": sweep.best,
        "action": "both",
    }
    note = el(".note", f"★ best on {sweep.held_out_name}", invitation("; click to set"))
    palest, fullest = sweep.text(lowest + span), sweep.text(lowest)
    palest += " or more" if sweep.regression else " or less"
    ramp = f"linear-gradient(90deg,{palette.WASH},{palette.VALIDATION})"
    key = el(".class-name", palest, el(".ramp", style={"background": ramp}), fullest)
    caption = [measure.capitalize(), key]
    return Panel("map", ["Depth and leaf size together", note], spec, caption=caption)


def _key(sweep: Sweep) -> list[Markup]:
    return [
        el(".whole.note", el("i.key", style={"color": colour, "border-top-style": dash}), name)
        for name, colour, dash in (
            ("training", palette.TRAIN, "dotted"),
            (sweep.held_out_name, palette.VALIDATION, "solid"),
        )
    ]


def _measure(sweep: Sweep) -> str:
    return performance_name(sweep.regression).capitalize()


def _depth_axis(sweep: Sweep, title: str = "") -> SettingAxis:
    return _setting_axis(title, sweep.depths, _DEPTH_TICKS, list(map(depth_text, sweep.depths)))


def _leaf_size_axis(sweep: Sweep, title: str = "") -> SettingAxis:
    names = [f"leaf size {size}" for size in sweep.leaf_sizes]
    return _setting_axis(title, sweep.leaf_sizes, _LEAF_TICKS, names)


def _setting_axis(
    title: str, stops: Sequence[float | None], ticked: tuple[int, ...], names: list[str]
) -> SettingAxis:
    """Settings stand evenly spaced, as they do on their sliders."""
    ticks: list[Tick] = [
        {"value": place, "text": "no limit" if stop is None else str(stop)}
        for place, stop in enumerate(stops)
        if stop in (*ticked, stops[-1])
    ]
    end = len(stops) + (0.5 if stops[-1] is None else -0.5)  # "no limit" needs the room
    values = list(map(to_text, stops))
    return {"title": title, "range": [-0.5, end], "ticks": ticks, "values": values, "names": names}


def _score_axis(sweep: Sweep) -> TickedAxis:
    """Fixed while the sliders move. It reaches just past the worst tree that asks anything."""
    asks = sweep.mean_train[1:] < sweep.mean_train[0] - 1e-9 * sweep.unit
    worst = float((sweep.validation[1:][asks] if asks.any() else sweep.validation).max())
    worst = max(worst, float(sweep.validation[sweep.here].max()))
    return _error_axis(worst or 1) if sweep.regression else _accuracy_axis(1 - worst)


def _accuracy_axis(lowest: float) -> TickedAxis:
    start = 5 * int(np.floor((lowest - 0.01) * 20))
    step = next(step for step in _SCORE_STEPS if (100 - start) / step < MOST_SCORE_TICKS)
    scores = [hundredths / 100 for hundredths in reversed(range(100, start - 1, -step))]
    ticks: list[Tick] = [{"value": score, "text": percent(score)} for score in scores]
    return {"title": "", "range": [start / 100, 1.01], "ticks": ticks}


def _error_axis(highest: float) -> TickedAxis:
    top = 1.04 * highest
    step = round_step(top / MOST_SCORE_TICKS)
    errors = [count * step for count in range(int(top / step) + 1)]
    ticks: list[Tick] = [{"value": error, "text": error_tick(error)} for error in errors]
    return {"title": "", "range": [-0.02 * top, top], "ticks": ticks}


def _curves(sweep: Sweep, train: Floats, validation: Floats) -> list[ScoreCurve]:
    def curve(name: str, errors: Floats, colour: str, dotted: bool) -> ScoreCurve:
        heights = errors if sweep.regression else 1 - errors
        decimals = int(decimals_for(np.array([sweep.unit]), 4)[0])
        return {
            "colour": colour,
            "dotted": dotted,
            "low": heights.min(axis=1).round(decimals),
            "mean": heights.mean(axis=1).round(decimals + 1),
            "high": heights.max(axis=1).round(decimals),
            "readings": [f"{name} {sweep.text(error)}" for error in errors.mean(axis=1).tolist()],
        }

    return [
        curve("training", train, palette.TRAIN, True),
        curve(sweep.held_out_name, validation, palette.VALIDATION, False),
    ]
