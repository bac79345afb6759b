"""Bias and variance, seen: one kind of model, grown afresh on many samples of one wave.

The wave is known, as no real table's pattern is, so bias can be told apart from noise.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import dtcore
from dtcore.kernels.arrays import Floats
from dtcore.models.ensemble import Ensemble
from dtlab.data import generators
from dtlab.lab.cache import cached
from dtlab.player.board import Frame, Row, board, chart_panel
from dtlab.player.specs import PanelChanges
from dtlab.topics import errors
from dtlab.topics.ensembles.models import BAGGING, BOOSTING, TREE
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold
from dtlab.views.numbers import amount, as_shown, count_of, fixed

SAMPLES, ROWS, NOISE = 25, 60, 0.3
LEARNING_RATE = 0.3
GRID = np.linspace(0, 2 * np.pi, 90)
TRUTH = np.sin(GRID)
PANELS = ("fits", "parts")
MEANINGS = {
    "samples": "How many samples of the wave there are.",
    "sample_rows": "How many rows each has.",
    "setting": "The model at this step, such as “a tree of depth 3”.",
    "bias": "Its squared bias.",
    "variance": "Its variance.",
    "noise": "The variance of the noise, which no model can remove.",
    "expected_error": "Their sum: the mean squared error to expect on a new row.",
}
_BIAS, _VARIANCE = palette.class_colour(0), palette.class_colour(1)
TALLEST_BAR = 0.42  # the same for every family so that they can be compared


@dataclass(frozen=True)
class Family:
    """A kind of model, and the setting that the player raises."""

    title: str
    setting: str
    stops: tuple[int, ...]
    words: Callable[[int], str]
    opening: str
    closing: str


FAMILIES = {
    TREE: Family(
        "Deepen a tree",
        "depth",
        (1, 2, 3, 4, 5, 6, 8, 12),
        lambda depth: f"a tree of depth {depth}",
        "Shallow trees are all wrong in much the same way. That is bias.",
        "Deep trees are right on average, but each follows its own noise. That is variance.",
    ),
    BAGGING: Family(
        "Average deep trees",
        "trees averaged",
        (1, 2, 3, 5, 10, 20, 40),
        lambda count: f"bagging with {count_of(count, 'deep tree')}",
        "A deep tree has little bias and much variance.",
        "Averaging has cut the variance, and has hardly changed the bias.",
    ),
    BOOSTING: Family(
        "Boost stumps",
        "rounds",
        (1, 2, 3, 5, 10, 20, 40),
        lambda count: f"{count_of(count, 'round')} of boosted stumps",
        "One small step leaves much bias and little variance.",
        "Boosting has cut the bias, at the price of a little variance.",
    ),
}


def _samples(seed: int) -> list[tuple[Floats, Floats]]:
    random = np.random.default_rng(seed)
    tables = (generators.sine(random, ROWS, NOISE) for _ in range(SAMPLES))
    return [(table[["x"]].to_numpy(), table["y"].to_numpy()) for table in tables]


@cached
def fits(name: str, seed: int) -> Floats:
    """Stops × samples × points of the grid: what each model predicts."""
    stops, points = FAMILIES[name].stops, GRID[:, None]

    def at_stops(number: int, x: Floats, y: Floats) -> list[Floats]:
        if name == TREE:
            full = dtcore.DecisionTreeRegressor().fit(x, y).fitted_
            cuts = (dtcore.DecisionTreeRegressor().holding(full.at_depth(each)) for each in stops)
            return [tree.predict(points) for tree in cuts]
        model: Ensemble = (
            dtcore.BaggingRegressor(stops[-1], random_state=number)
            if name == BAGGING
            else dtcore.GradientBoostingRegressor(
                stops[-1], max_depth=1, learning_rate=LEARNING_RATE
            )
        )
        stages = list(model.fit(x, y).staged_predict(points))
        return [stages[count - 1] for count in stops]

    each = [at_stops(number, x, y) for number, (x, y) in enumerate(_samples(seed))]
    return np.array(each).swapaxes(0, 1)


def decomposed(curves: Floats) -> tuple[Floats, Floats]:
    """At each stop: the squared bias and the variance, which add up to the error without noise."""
    return ((curves.mean(axis=1) - TRUTH) ** 2).mean(axis=1), curves.var(axis=1).mean(axis=1)


def facts(name: str, seed: int, step: int) -> dict[str, str]:
    family = FAMILIES[name]
    at = min(step, len(family.stops) - 1)
    bias, variance = (float(each[at]) for each in decomposed(fits(name, seed)))
    shown = [as_shown(fixed(each)) for each in (bias, variance, NOISE**2)]
    return {
        "samples": amount(SAMPLES),
        "sample_rows": amount(ROWS),
        "setting": family.words(family.stops[at]),
        **dict(zip(("bias", "variance", "noise"), map(fixed, shown), strict=True)),
        "expected_error": fixed(sum(shown)),  # of the parts as shown, so that the sum checks
    }


@cached
def bias_variance_board(name: str, seed: int) -> bytes:
    family, curves = FAMILIES[name], fits(name, seed)
    bias, variance = decomposed(curves)

    def frame(at: int) -> Frame:
        said = facts(name, seed, at)
        moral = {0: family.opening, len(family.stops) - 1: family.closing}.get(at, "")
        sentence: Markup = [
            f"For {said['setting']}: ",
            bold(f"bias² {said['bias']}"),
            " + ",
            bold(f"variance {said['variance']}"),
            f" + noise {said['noise']} = mean squared error {said['expected_error']}. {moral}",
        ]
        panels: PanelChanges = {
            "fits": {"traces": _lines(curves[at])},
            "parts": {"traces": _bars(bias[: at + 1], variance[: at + 1])},
        }
        return Frame(sentence, panels=panels)

    lines_key = [
        errors.key(_VARIANCE, "each sample's model"),
        errors.key(_BIAS, "their average"),
        errors.key(palette.INK, "the true wave", style="dashed"),
        "The dots are the first sample.",
    ]
    bars_key = [
        errors.key(_VARIANCE, "variance: models against their average"),
        errors.key(_BIAS, "bias²: the average against the wave"),
        errors.key(palette.LINE, "noise"),
    ]
    title = f"The same model, grown on each of {SAMPLES} samples of {ROWS} noisy rows"
    panels = [
        chart_panel("fits", title, _wave(seed), 1.5, lines_key),
        chart_panel("parts", "What the error is made of", _bar_axes(family), 1, bars_key),
    ]
    frames = [frame(at) for at in range(len(family.stops))]
    return board([Row(450, panels)], frames=frames, subject=name, pace=900)


def _wave(seed: int) -> figures.Figure:
    x, y = _samples(seed)[0]
    dots: figures.Trace = {"x": x[:, 0], "y": y, "mode": "markers", "hoverinfo": "skip"}
    dots["marker"] = {"color": palette.QUIET, "size": 5}
    axes = figures.axis("x", range=[0, GRID[-1]]), figures.axis("y", range=[-2, 2])
    return figures.figure([dots], *axes)


def _lines(curves: Floats) -> list[figures.Trace]:
    def line(y: Floats, colour: str, dash: str = "solid", **look: object) -> figures.Trace:
        trace = figures.line("", [], y.round(2), colour, dash, hoverinfo="skip", **look)
        del trace["x"]  # evenly spaced, so a step says it in fewer bytes
        return trace | {"x0": 0, "dx": GRID[1]}

    return [
        *(line(curve, _VARIANCE, width=1, opacity=0.35) for curve in curves),
        line(curves.mean(axis=0), _BIAS, width=3.5),
        line(TRUTH, palette.INK, "dash", width=2, shape="spline"),
    ]


def _bar_axes(family: Family) -> figures.Figure:
    places = list(range(len(family.stops)))
    x = figures.axis(
        family.setting, tickvals=places, ticktext=family.stops, range=[-0.6, len(places) - 0.4]
    )
    y = figures.axis("mean squared error", range=[0, TALLEST_BAR], hoverformat=".3f")
    return figures.figure([], x, y, barmode="stack", hovermode="x")


def _bars(bias: Floats, variance: Floats) -> list[figures.Trace]:
    layers = (
        ("noise", np.full(len(bias), NOISE**2), palette.LINE),
        ("bias²", bias, _BIAS),
        ("variance", variance, _VARIANCE),
    )
    return [
        {"type": "bar", "name": name, "y": heights.round(4), "marker": {"color": colour}}
        for name, heights, colour in layers
    ]
