"""A leaf's rows along one column of numbers, and every place where the cut may be put."""

from datetime import UTC, datetime
from typing import Any

import numpy as np

from dtcore.inputs.features import MISSING, Column, Kind
from dtcore.kernels.arrays import Floats
from dtcore.tree.questions import value_text
from dtlab.player.rows_panel import sample
from dtlab.player.specs import CutStrip
from dtlab.topics.build.manual_tree import Spot
from dtlab.topics.cells import read_cell
from dtlab.views import labels, palette
from dtlab.views.markup import Markup, bound, class_name, each, el, slot, when
from dtlab.views.numbers import amount, count_of, fixed

MOST_POINTS = 500
MOST_LABELLED = 14
MOST_MIDPOINTS = 600
ROUND_STOPS = 150
MOST_LANES_NAMED = 8
MOST_CLASSES_NAMED = 4
MARGIN = 0.04


def known_values(spot: Spot, column: int) -> Floats:
    values = spot.values(column)
    known: Floats = values[values != MISSING]
    return known


def median(spot: Spot, column: int) -> float:
    return float(np.median(known_values(spot, column)))


def shown(spot: Spot, column: int, thresholds: Floats) -> Floats:
    return labels.shown_thresholds(spot.scene, np.full(len(thresholds), column), thresholds)


def text_of(spot: Spot, column: int, value: float) -> str:
    return value_text(spot.scene.tree.columns[column], shown(spot, column, np.array([value]))[0])


def held(spot: Spot, sums: Floats) -> tuple[str, list[float]]:
    """Some rows' sums in words, and as the parts of a bar."""
    names = spot.scene.class_names
    if not names:
        if not sums[0]:
            return "no rows", []
        mean = fixed(sums[1] / sums[0], labels.mean_decimals(spot.scene))
        return f"{count_of(sums[0], 'row')}, mean {mean}", []
    counts = sums.round(6).tolist()
    present = [f"{amount(n)} {name}" for n, name in zip(counts, names, strict=True) if n]
    if not 0 < len(present) <= MOST_CLASSES_NAMED:
        return count_of(sum(counts), "row"), counts
    return ", ".join(present), counts


def read_cut(spot: Spot, column: int, text: str) -> float:
    """A typed threshold. Raises ValueError, with the reason, unless it has rows on each side."""
    about, known = spot.scene.tree.columns[column], known_values(spot, column)
    cell = read_cell(about, text)
    cut = cell.replace(tzinfo=UTC).timestamp() if isinstance(cell, datetime) else cell
    if cut is None or not known.min() <= cut < known.max():
        low, high = (value_text(about, end) for end in (known.min(), known.max()))
        raise ValueError(f"Each side needs a row: type at least {low}, and less than {high}.")
    return float(cut)


def strip(spot: Spot, column: int, typed: float | None = None) -> CutStrip:
    """The column must hold two different values here. No gain is among what is sent."""
    about, values = spot.scene.tree.columns[column], spot.values(column)
    distinct, run = np.unique(values, return_inverse=True)
    running = spot.sums(run, len(distinct)).cumsum(axis=0)
    distinct = distinct[distinct != MISSING]
    low, high = float(distinct[0]), float(distinct[-1])

    def across(value: Any) -> Any:
        return np.round(100 * (MARGIN + (1 - 2 * MARGIN) * (value - low) / (high - low)), 4)

    midpoints, middle = _midpoints(spot, column), median(spot, column)
    rounds = _round_numbers(about, low, high, ROUND_STOPS)
    cuts = np.unique(np.concatenate([midpoints, shown(spot, column, np.append(rounds, middle))]))
    cuts = np.union1d(cuts[(low <= cuts) & (cuts < high)], [] if typed is None else [typed])
    last_left = distinct.searchsorted(cuts, "right") - 1
    intervals, interval_of = np.unique(last_left, return_inverse=True)
    total = running[len(distinct) - 1]
    ticks = _round_numbers(about, low, high, 7) if about.kind is Kind.NUMBER else distinct[[0, -1]]
    at_median = (cuts == shown(spot, column, np.array([middle]))).nonzero()[0]
    return {
        "picture": _picture(spot, column, across),
        "ticks": [_tick(value_text(about, tick), across(tick)) for tick in ticks],
        "stops": {
            "x": across(cuts),
            "value": cuts,
            "text": [value_text(about, cut) for cut in cuts.tolist()],
            "interval": interval_of,
        },
        "intervals": {
            "start": across(distinct[intervals]),
            "end": across(distinct[intervals + 1]),
            "middle": _middles(cuts, interval_of, midpoints),
            "sides": [[held(spot, running[g]), held(spot, total - running[g])] for g in intervals],
        },
        "median": int(at_median[0]) if len(at_median) else None,
        "typed": None if typed is None else int(cuts.searchsorted(typed)),
        "label": f"Threshold for {about.name}",
        "questions": [[f"{about.name} {sign} ", slot("threshold")] for sign in "≤>"],
    }


def _tick(text: str, x: float) -> Markup:
    return el(".first" if x < 6 else ".last" if x > 94 else "span", text, style={"left": f"{x}%"})


def _middles(cuts: Floats, interval_of: Any, midpoints: Floats) -> Any:
    """The stop at which the keyboard enters each interval: its midpoint, if that is a stop."""
    order = np.lexsort((~np.isin(cuts, midpoints), interval_of))
    return order[np.unique(interval_of[order], return_index=True)[1]]


def _midpoints(spot: Spot, column: int) -> Floats:
    """The algorithm's thresholds. If there are too many, an even spread and the column's best."""
    found = spot.found
    mine = (found.column == column) & np.isfinite(found.threshold)
    every = np.unique(found.threshold[mine])
    spread = every[:: 1 + len(every) // MOST_MIDPOINTS]
    return shown(spot, column, np.append(spread, found.threshold[mine & found.finalist]))


def _round_numbers(about: Column, low: float, high: float, most: int) -> Floats:
    """The multiples of 1, 2 or 5 times a power of ten that lie in a range."""
    if about.kind is not Kind.NUMBER:
        return np.empty(0)
    least = (high - low) / most
    power = int(np.floor(np.log10(least)))
    digit = next(digit for digit in (1, 2, 5, 10, 20) if digit * 10.0**power >= least)
    first = int(low / (digit * 10.0**power)) - 1
    numbers = np.array([float(f"{(first + n) * digit}e{power}") for n in range(most + 4)])
    return np.unique(numbers[(low <= numbers) & (numbers <= high)])


def _picture(spot: Spot, column: int, across: Any) -> Markup:
    """A lane for each class. For regression, height is the number being predicted."""
    scene, values = spot.scene, spot.values(column)
    rows = sample((values != MISSING).nonzero()[0], MOST_POINTS)
    rows = rows[values[rows].argsort(kind="stable")]
    y, few = spot.y[rows], len(rows) <= MOST_LABELLED
    if scene.class_names:
        present = np.unique(spot.y)
        lane, ink = present.searchsorted(y), y
        within = np.random.default_rng(0).uniform(0.15, 0.85, len(rows))
        if few:  # neighbours take turns at three heights, so that their labels stay apart
            for number in range(len(present)):
                within[lane == number] = np.resize([0.5, 0.78, 0.22], np.sum(lane == number))
        down = (lane + within) / len(present)
        named = len(present) <= MOST_LANES_NAMED
        names = [class_name(k, scene.class_names[k]) if named else "" for k in present.tolist()]
    else:
        low, high = float(spot.y.min()), float(spot.y.max())
        down = 0.93 - 0.86 * (y - low) / (high - low)
        ink = palette.ramp_position(y.astype(np.float64), scene.y.min(), scene.y.max())
        top, bottom = (fixed(end, labels.mean_decimals(scene)) for end in (high, low))
        names = [[el("span", text) for text in (top, scene.target, bottom)]]
    inks, about = palette.inks(scene.class_names), scene.tree.columns[column]
    shapes, where = [], {"left": slot("x"), "top": slot("y")}
    for its in np.unique(ink).tolist():
        outline = el("path", d=inks[its]["outline"], fill=inks[its]["colour"])
        marker = el("svg.marker", outline, viewBox="-1.2 -1.2 2.4 2.4")
        dot = el(
            ".dot",
            marker,
            when("text", el("span", slot("text"))),
            style=where,
            data_flipped=slot("flipped"),
        )
        dots = [
            {
                "x": f"{across(v)}%",
                "y": f"{d:.1%}",
            }
            | ({"text": value_text(about, v), "flipped": across(v) > 90} if few else {})
            for v, d in zip(values[rows][ink == its], down[ink == its], strict=True)
        ]
        shapes.append(bound(each("dots", dot), {"dots": dots}))
    lanes = [el("div.class-lane", el("div", name)) for name in names]
    return el("div.lanes.few" if few else "div.lanes", lanes, shapes, aria_hidden="true")
