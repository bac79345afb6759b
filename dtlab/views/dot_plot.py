"""Scores as dots along one axis, a dot for each."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dtlab.views.markup import Markup, el

BINS = 100  # dots that fall in one bin are stacked
ROOMY_STACK = 8
_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)


class DotLane(NamedTuple):
    name: Markup
    colour: str
    scores: Sequence[float]
    large: bool = False


def dot_plot(lanes: Sequence[DotLane], written: Callable[[float], str]) -> Markup:
    """Accuracies, or R²: none is above 1."""
    every = [score for lane in lanes for score in lane.scores]
    reach = max(every) - min(every)
    step = next((step for step in _STEPS if reach <= 4 * step), math.ceil(reach / 4))
    first = math.floor(min(every) / step - 0.5)
    last = min(math.ceil(max(every) / step + 0.01), math.ceil(1 / step))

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
