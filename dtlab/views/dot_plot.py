"""Scores as dots along one axis, a dot for each."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dtlab.views.markup import Markup, el
from dtlab.views.numbers import error_tick, percent, round_step

BINS = 100  # dots that fall in one bin are stacked
ROOMY_STACK = 8


class DotLane(NamedTuple):
    name: Markup
    colour: str
    scores: Sequence[float]
    large: bool = False


def dot_plot(lanes: Sequence[DotLane], regression: bool) -> Markup:
    """Accuracies or, for `regression`, mean squared errors."""
    every = [score for lane in lanes for score in lane.scores]
    finest = (max(every) or 1) / 50 if regression else 0.01
    step = round_step(max(finest, (max(every) - min(every)) / 4))
    first = max(0, math.floor(min(every) / step - 0.5))
    last = math.ceil(max(every) / step + 0.01)
    last = last if regression else min(last, math.ceil(1 / step))
    written = error_tick if regression else percent

    def across(score: float) -> float:
        return 4 + 92 * (score / step - first) / (last - first)

    ticks = [
        el("span", written(n * step), style={"left": f"{across(n * step):.2f}%"})
        for n in range(first, last + 1)
    ]
    return el("div.dot-plot", [_lane(lane, across) for lane in lanes], el("div.score-axis", ticks))


def _lane(lane: DotLane, across: Callable[[float], float]) -> Markup:
    bins = [round(across(score) * BINS / 100) for score in lane.scores]
    tallest = max([ROOMY_STACK, *Counter(bins).values()])
    below: Counter[int] = Counter()
    dots = []
    for score, its in zip(lane.scores, bins, strict=True):
        place = {"left": f"{across(score):.2f}%", "bottom": f"{0.85 * below[its] / tallest:.1%}"}
        dots.append(el("i", style=place))
        below[its] += 1
    look = "div.score-lane.large" if lane.large else "div.score-lane"
    return el(look, el("p", lane.name), el("div", dots), style={"color": lane.colour})
