"""The gains that were hidden while the learner chose."""

from typing import Any

import numpy as np

from dtcore.inputs.features import MISSING, Kind
from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.record.replay import Rejected
from dtlab import escape
from dtlab.player.board import Panel, chart_panel
from dtlab.player.rows_panel import sample
from dtlab.topics.build import strip
from dtlab.topics.build.review import Review
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold

MOST_STEPS = 600
MOST_DOTTED = 60
_NO_HOVER: dict[str, Any] = {"hoverinfo": "skip"}
_UNLISTED: dict[str, Any] = _NO_HOVER | {"showlegend": False}


def panel(review: Review) -> Panel:
    if np.isfinite(review.question.threshold):
        name = review.question.column.name
        return chart_panel("gain", f"Gain along {name}", _along(review), 1.1, _thresholds(review))
    title = f"Every candidate, by {review.score_name}"
    return chart_panel("gain", title, _in_order(review), 1.1)


def _curve(review: Review) -> tuple[Floats, Ints]:
    """The column's thresholds, and the candidate at each: missing values going the better way."""
    found = review.spot.found
    mine = ((found.column == review.question.index) & np.isfinite(found.threshold)).nonzero()[0]
    mine = mine[np.lexsort((-found.gain[mine], found.threshold[mine]))]
    thresholds, first = np.unique(found.threshold[mine], return_index=True)
    return thresholds, mine[first]


def _along(review: Review) -> figures.Figure:
    """Gain is a staircase: it changes only as the cut passes a row."""
    spot, question = review.spot, review.question
    distinct = np.unique(strip.known_values(spot, question.index))
    thresholds, candidates = _curve(review)
    gains = spot.found.gain[candidates]
    mine = distinct.searchsorted(question.threshold, "right") - 1
    kept = np.union1d(
        np.arange(0, len(gains), 1 + len(gains) // MOST_STEPS), [gains.argmax(), mine]
    )
    is_date = question.column.kind is Kind.DATE
    scale = 1000 if is_date else 1  # Plotly counts milliseconds
    x, y = np.append(distinct[kept], distinct[-1]) * scale, np.append(gains[kept], gains[-1])
    top = max(float(spot.found.gain.max()), review.gain) or 1
    traces = [figures.line("", x, y, palette.QUIET, shape="hv", **_UNLISTED)]
    if len(gains) <= MOST_DOTTED:
        traces.append(_dots("thresholds tried", thresholds * scale, gains, palette.QUIET, 8))
    middle = [strip.median(spot, question.index) * scale] * 2
    median = figures.line("median", middle, [0, 1.1 * top], palette.QUIET, "dot", **_NO_HOVER)
    traces += [median, *_best(review, x[[0, -1]], spot.found.gain), *_rows(review, top, scale)]
    traces.append(_chosen(review, question.threshold * scale, review.gain))
    kind = "date" if is_date else "linear"
    return figures.figure(
        traces,
        figures.axis(escape.plotly(question.column.name), type=kind, exponentformat="none"),
        figures.axis(
            "gain", range=[-0.19 * top, 1.1 * top], zeroline=True, zerolinecolor=palette.LINE
        ),
        showlegend=True,
    )


def _rows(review: Review, top: float, scale: float) -> list[figures.Trace]:
    """The node's rows, as a strip under the curve."""
    spot, values = review.spot, review.spot.values(review.question.index)
    rows = sample((values != MISSING).nonzero()[0], strip.MOST_POINTS)
    y = spot.y[rows] if spot.scene.class_names else np.zeros(len(rows), np.intp)
    present, traces = np.unique(y).tolist(), []
    for lane, k in enumerate(present):
        x = values[rows][y == k] * scale
        depth = np.full(len(x), -top * (0.02 + 0.16 * (lane + 0.5) / len(present)))
        colour = palette.class_colour(k) if spot.scene.class_names else palette.QUIET
        size = 10 if len(rows) <= MOST_DOTTED else 6
        traces.append(_dots("", x, depth, colour, size, palette.class_symbol(k)) | _UNLISTED)
    return traces


def _thresholds(review: Review) -> Markup:
    """Where the algorithm would cut this column, set against the values and their median."""
    spot, column = review.spot, review.question.index
    thresholds, candidates = _curve(review)
    gains = spot.found.gain[candidates]
    distinct, peak = np.unique(strip.known_values(spot, column)), int(gains.round(12).argmax())
    middle = strip.median(spot, column)
    low, high, cut, median = (
        strip.text_of(spot, column, value)
        for value in (distinct[peak], distinct[peak + 1], thresholds[peak], middle)
    )
    step = int(distinct.searchsorted(middle, "right")) - 1
    if step == len(gains):
        against = f"The median, {median}, is the largest value, so it parts none of them."
    elif np.isclose(gains[step], gains[peak], rtol=1e-9, atol=0):
        against = f"The median, {median}, happens to do as well; the algorithm never looks at it."
    else:
        against = f"The median, {median}, gains only {review.number(gains[step])}."
    between = f", between the neighbours {low} and {high}"
    return [
        f"Gain changes only as the cut passes a row. It peaks at {review.number(gains[peak])}",
        [between, ", where the algorithm tries ", bold(cut), ". "],
        against,
    ]


def _in_order(review: Review) -> figures.Figure:
    found, verdict = review.spot.found, review.verdict
    scores = np.sort(found.score[found.rejected == Rejected.NO])[::-1]
    kept = np.arange(0, len(scores), 1 + len(scores) // MOST_STEPS)
    size = 9 if len(kept) <= MOST_DOTTED else 4
    traces = [
        _dots("candidates in the running", kept + 1.0, scores[kept], palette.QUIET, size),
        *_best(review, np.array([0.5, len(scores) + 0.5]), found.score),
        _chosen(review, verdict.rank if verdict else 1, review.score),
    ]
    whole_numbers = {"dtick": 1} if len(scores) <= MOST_DOTTED // 4 else {}
    return figures.figure(
        traces,
        figures.axis("best to worst", **whole_numbers),
        figures.axis(review.score_name, rangemode="tozero"),
        showlegend=True,
    )


def _best(review: Review, ends: Floats, heights: Floats) -> list[figures.Trace]:
    if review.spot.best is None or review.verdict is None:
        return []
    level = [float(heights[review.spot.best])] * 2
    by_ratio = review.spot.scene.criterion.by_ratio  # then it need not have the highest gain
    name = "gain of the best ratio" if by_ratio else "the algorithm's choice"
    return [figures.line(name, ends, level, palette.GOOD, "dash", **_NO_HOVER)]


def _chosen(review: Review, x: float, y: float) -> figures.Trace:
    name = "yours" if review.verdict else "chosen"
    return _dots(name, np.array([x]), np.array([y]), palette.ACCENT, 17, "star")


def _dots(
    name: str, x: Array, y: Array, colour: str, size: int, symbol: str = "circle"
) -> figures.Trace:
    marker = {"color": colour, "size": size, "symbol": symbol}
    points = {"x": figures.plain(x), "y": figures.plain(y)}
    return {"name": name, **points, "mode": "markers", "marker": marker, **_NO_HOVER}
