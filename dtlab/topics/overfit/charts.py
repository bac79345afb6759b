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
from dtlab.views.markup import Markup, el
from dtlab.views.numbers import fixed, percent, score_text

MAP_SPAN = 0.09  # scores further than this below the best all get the palest shade
MOST_SCORE_TICKS = 6
_SCORE_STEPS = (1, 2, 5, 10, 20, 50)  # in hundredths
_DEPTH_TICKS = (0, 5, 10, 15)
_LEAF_TICKS = (1, 3, 5, 10, 20, 30, 50, 100)


def along_depth(sweep: Sweep, regression: bool, whole: bool) -> Panel:
    """Unless `whole`, the curves end at the lab's own depth, so that the rest is a surprise."""
    depth, size = sweep.here
    known = slice(None if whole else depth + 1), size
    spec: CurvesSpec = {
        "kind": "curves",
        "across": _depth_axis(sweep),
        "up": _score_axis(sweep, regression),
        "curves": _curves(sweep, sweep.train[known], sweep.validation[known], regression),
        "here": depth,
        "action": "max_depth",
    }
    shaded = el(".note", f"shaded: range of {sweep.repeats} shuffles") if sweep.repeats > 1 else ""
    return Panel("depth", [f"{_score_name(regression)} by depth", _key(sweep), shaded], spec, 1.6)


def along_leaf_size(sweep: Sweep, regression: bool) -> Panel:
    depth, size = sweep.here
    spec: CurvesSpec = {
        "kind": "curves",
        "across": _leaf_size_axis(sweep),
        "up": _score_axis(sweep, regression),
        "curves": _curves(sweep, sweep.train[depth], sweep.validation[depth], regression),
        "here": size,
        "action": "min_samples_leaf",
    }
    return Panel("leaf-size", [f"{_score_name(regression)} by leaf size", _key(sweep)], spec)


def of_both(sweep: Sweep, regression: bool) -> Panel:
    scores = sweep.mean_validation.ravel()
    top = float(scores.max())
    spec: HeatMapSpec = {
        "kind": "heat-map",
        "across": _depth_axis(sweep, "depth"),
        "up": _leaf_size_axis(sweep, "leaf size"),
        "colour": palette.VALIDATION,
        "shades": (1 - (top - scores) / MAP_SPAN).clip(0, 1).round(2),
        "readings": [score_text(score, regression) for score in scores.tolist()],
        "here": sweep.here,
        "best": sweep.best,
        "action": "both",
    }
    note = el(".note", f"★ best on {sweep.held_out_name}; click to set")
    palest, fullest = (score_text(score, regression) for score in (top - MAP_SPAN, top))
    ramp = f"linear-gradient(90deg,{palette.WASH},{palette.VALIDATION})"
    key = el(".class-name", f"{palest} or less", el(".ramp", style={"background": ramp}), fullest)
    return Panel("map", ["Depth and leaf size together", note], spec, caption=key)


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


def _score_axis(sweep: Sweep, regression: bool) -> TickedAxis:
    """Fixed while the sliders move. It starts just under the worst tree that asks anything."""
    worst = float(sweep.validation.min())
    asks = sweep.mean_train[1:] > sweep.mean_train[0] + 1e-9
    low = float(sweep.validation[1:][asks].min()) if asks.any() else worst
    low = min(low, float(sweep.validation[sweep.here].min()))
    start = 5 * int(np.floor((max(low, -1) - 0.01) * 20))
    step = next(step for step in _SCORE_STEPS if (100 - start) / step < MOST_SCORE_TICKS)
    scores = [hundredths / 100 for hundredths in reversed(range(100, start - 1, -step))]
    ticks: list[Tick] = [
        {"value": score, "text": fixed(score, 1 + (step < 10)) if regression else percent(score)}
        for score in scores
    ]
    return {"title": "", "range": [start / 100, 1.01], "ticks": ticks}


def _curves(sweep: Sweep, train: Floats, validation: Floats, regression: bool) -> list[ScoreCurve]:
    def curve(name: str, scores: Floats, colour: str, dotted: bool) -> ScoreCurve:
        mean = scores.mean(axis=1)
        return {
            "colour": colour,
            "dotted": dotted,
            "low": scores.min(axis=1).round(3),
            "mean": mean.round(4),
            "high": scores.max(axis=1).round(3),
            "readings": [f"{name} {score_text(score, regression)}" for score in mean.tolist()],
        }

    return [
        curve("training", train, palette.TRAIN, True),
        curve(sweep.held_out_name, validation, palette.VALIDATION, False),
    ]
