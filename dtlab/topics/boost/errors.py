"""The errors as rounds are added, in a chart and in words."""

import numpy as np

from dtcore.kernels.arrays import Floats, Ints
from dtlab.player.board import Panel, chart_panel
from dtlab.player.specs import PanelChange
from dtlab.topics.boost.boosted import PATIENCE, ROUNDS, Boosted
from dtlab.topics.errors import error_axis, error_name, key, rounded
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold

HEADROOM = 1.7  # over the late errors, so that their rise is not dwarfed by the first rounds'
EARLY_ROUNDS = 20  # up to here the chart shows only these, and their whole height
CLEAR_RISE = 1.05
_DASHES = {"dotted": "dot", "solid": "solid", "dashed": "dash"}  # CSS's names, and Plotly's


class ErrorChart:
    """One figure holds every round, and a late frame covers the rounds still to come."""

    def __init__(self, found: Boosted) -> None:
        self.found = found
        self.curves = [("training", palette.TRAIN, "dotted", found.training)]
        if len(found.validation):
            self.curves += [
                (found.sample.judged_name, palette.VALIDATION, "solid", found.validation),
                (
                    f"a forest's {found.sample.judged_name}",
                    palette.VALIDATION,
                    "dashed",
                    found.forest,
                ),
            ]
        late = max(
            np.nanmax(errors[min(found.n_rounds, EARLY_ROUNDS) :]) for *_, errors in self.curves
        )
        self.highest = 1.08 * max(np.nanmax(errors) for *_, errors in self.curves) or 0.05
        self.top = min(self.highest, HEADROOM * late or self.highest)

    def panel(self, width: float) -> Panel:
        last = self.found.n_rounds
        title = f"{error_name(self.found.table)} as rounds are added"
        return chart_panel("errors", title, self._figure(last, last, self.top), width)

    def frame(self, number: int) -> PanelChange:
        now = [curve for curve in self.curves if not np.isnan(curve[3][number])]
        change: PanelChange = {
            "caption": [
                key(colour, f"{name} ", bold(self.found.text(errors[number])), style=style)
                for name, colour, style, errors in now
            ],
            "traces": [
                {
                    "x": [number] * len(now),
                    "y": [float(f"{errors[number]:.4g}") for *_, errors in now],
                    "mode": "markers",
                    "marker": {"color": [colour for _, colour, *_ in now], "size": 7},
                    "hoverinfo": "skip",
                    "cliponaxis": False,
                }
            ],
        }
        last = self.found.n_rounds
        if number <= EARLY_ROUNDS:
            change["figure"] = self._figure(number, min(last, EARLY_ROUNDS), self.highest)
        shapes = [_cover(number)] if EARLY_ROUNDS < number < last else []
        if (stop := self.found.early_stop) and stop <= number:
            shapes.append(_stop_line(stop))
        if shapes:
            change["shapes"] = shapes
        return change

    def _figure(self, upto: int, last: int, top: float) -> figures.Figure:
        lines = [
            figures.line(name, *_known(errors[: upto + 1]), colour, _DASHES[style])
            | {"hoverinfo": "skip", "opacity": 0.55 if style == "dashed" else 1}
            for name, colour, style, errors in self.curves[::-1]
        ]
        across = figures.axis("rounds", range=[0, 1.02 * last], dtick=1 if last <= 12 else None)
        up = error_axis(self.found.table) | {"range": [-0.02 * top, top], "showgrid": False}
        return figures.figure(lines, across, up, margin={"l": 46, "r": 10, "t": 6, "b": 36})


def _cover(number: int) -> figures.PlotlySettings:
    """Hides all that lies to the right of a round's marker."""
    across = {"xsizemode": "pixel", "xanchor": number, "x0": 4, "x1": 4000}
    look = {"fillcolor": palette.PAPER, "line": {"width": 0}}
    return {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, **across, **look}


def _stop_line(number: int) -> figures.PlotlySettings:
    words = {"text": " early stop ", "textposition": "end", "textangle": 0, "yanchor": "top"}
    label = words | {
        "xanchor": "left" if number < 0.7 * ROUNDS else "right",
        "font": {"color": palette.QUIET},
    }
    look = {"line": {"color": palette.QUIET, "width": 1}, "label": label}
    return {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "x0": number, "x1": number, **look}


def _known(errors: Floats) -> tuple[Ints, Floats]:
    rounds = np.flatnonzero(~np.isnan(errors))
    return rounds, rounded(errors[rounds])


def measure(found: Boosted) -> str:
    return "error" if found.sample.classifies else "mean squared error"


def stopping(found: Boosted, number: int) -> Markup:
    """For the round at which early stopping would stop."""
    best = found.best_round(number)
    return [
        f"The {found.sample.judged_name} error has had no new low for {PATIENCE} rounds. ",
        bold(f"Early stopping would stop here, and keep the model as it was after round {best}."),
    ]


def ending(found: Boosted) -> Markup:
    last = found.n_rounds
    training = f"the training {measure(found)} is {found.text(found.training[last])}"
    if not len(found.validation):
        return [bold(f"After round {last}, {training}."), " No rows are held out to judge it on."]
    best = found.best_round(last)
    lowest, final = found.text(found.validation[best]), found.text(found.validation[last])
    error = f"The {found.sample.judged_name} error"
    if found.validation[last] > CLEAR_RISE * found.validation[best]:
        trend = f"{error} was lowest at round {best}, at {lowest}, and is now {final}."
    else:
        trend = f"{error} is {final}, and was never clearly lower."
    return [f"After round {last}, {training}. ", bold(trend), found.sample.sampled]
