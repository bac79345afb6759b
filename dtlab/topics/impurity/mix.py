"""Part 1: one group, and three measures of how mixed it is."""

import numpy as np

from dtcore.criteria import of_counts
from dtlab.lab.settings import to_text
from dtlab.player.board import Panel, Row, chart_panel, text_panel
from dtlab.topics.impurity import pictures
from dtlab.topics.impurity.groups import COLOURS, MEASURES, MOST_OF_A_COLOUR, Counts, impurity
from dtlab.views import figures, palette, worked
from dtlab.views.arithmetic import working
from dtlab.views.markup import Markup, bold, bound, button, el, invitation
from dtlab.views.numbers import count_of, fixed, percent

_LINES = {
    "gini": (palette.ACCENT, "solid"),
    "entropy": (palette.INK, "dash"),
    "error_rate": (palette.QUIET, "dot"),
}
_MEANINGS = {
    "gini": "The chance that two random draws differ in colour, if the first is put back.",
    "entropy": "How surprising the colour of a random item is on average, in bits.",
    "error_rate": "The share of items that you get wrong by guessing the commonest colour.",
}
_READY_MADE: dict[str, Counts] = {
    "Pure": (10, 0, 0),
    "Half and half": (5, 5, 0),
    "Three ways": (4, 4, 4),
}


def rows(counts: Counts) -> list[Row]:
    return [Row(360, [_group(counts), _curves(counts)]), Row(None, _arithmetic(counts))]


def sentence(counts: Counts) -> Markup:
    held = [(count, colour) for count, colour in zip(counts, COLOURS, strict=True) if count]
    if len(held) == 1:
        return [
            f"Every item is {held[0][1]}, so the group is ",
            bold("pure"),
            " and all three measures are 0.",
            invitation(" Add another colour."),
        ]
    mix = ", ".join(f"{count} {colour}" for count, colour in held)
    gini = impurity("gini", counts)
    said = [
        f"{mix}: two random draws differ in colour {percent(gini)} of the time, so the ",
        bold(f"Gini impurity is {fixed(gini)}"),
    ]
    if len({count for count, _ in held}) == 1:
        return [said, f". Equal shares are as mixed as {len(held)} colours can be."]
    return [said, ".", invitation(" Can you push it higher? Can you bring it to 0?")]


def _group(counts: Counts) -> Panel:
    lanes = [
        el(
            "div.lane",
            pictures.step_button("−", "remove", k, f"Remove one {name}", n > 0 and sum(counts) > 1),
            pictures.step_button("+", "add", k, f"Add one {name}", n < MOST_OF_A_COLOUR),
            el(".tally", bold(str(n)), f" {name}"),
            pictures.items(k, n, "remove"),
        )
        for k, (name, n) in enumerate(zip(COLOURS, counts, strict=True))
    ]
    tries = dict(_READY_MADE)
    if 2 * max(counts) <= MOST_OF_A_COLOUR:
        tries["Double everything"] = tuple(2 * count for count in counts)
    buttons = [button(label, "items", to_text(its)) for label, its in tries.items()]
    body = el("div.bench", lanes, el("div.actions", buttons))
    return text_panel("group", f"Your group: {count_of(sum(counts), 'item')}", body)


def _curves(counts: Counts) -> Panel:
    """Orange's share runs from none to all; the other colours keep their proportions."""
    others = np.array(counts[1:] if any(counts[1:]) else (1, 0), np.float64)
    now = counts[0] / sum(counts)
    shares = np.union1d(np.arange(121) / 120, [now])
    mixes = np.vstack([shares, np.outer(others / others.sum(), 1 - shares)])
    traces = []
    for measure, (colour, dash) in _LINES.items():
        here, curve = (
            impurity(measure, counts),
            of_counts(MEASURES[measure].impurity, mixes).round(4),
        )
        name = f"{pictures.title_of(measure)} {fixed(here)}"
        dot = {"x": [now], "y": [here], "mode": "markers", "marker": {"color": colour, "size": 12}}
        traces += [
            figures.line(name, shares.round(4), curve, colour, dash, hoverinfo="skip"),
            {**dot, "showlegend": False, "hoverinfo": "skip", "cliponaxis": False},
        ]
    three = bool(others.all())
    figure = figures.figure(
        traces,
        figures.axis("share that is orange", range=[-0.02, 1.02], tickformat=".0%", dtick=0.25),
        figures.axis("impurity", range=[0, 1.65 if three else 1.05], dtick=0.25),
        shapes=[figures.upright(now, palette.class_colour(0))],
        showlegend=True,
    )
    caption = f"Along the curves, blue and green stay at {counts[1]} to {counts[2]}." * three
    return chart_panel("curves", "Three measures of the mix", figure, caption=caption)


def _arithmetic(counts: Counts) -> list[Panel]:
    panels = []
    for measure, width in zip(MEASURES, (1, 1.35, 0.8), strict=True):
        values = {
            "groups": [worked.class_group("", counts, impurity(measure, counts))],
            "note": _MEANINGS[measure],
        }
        body = el("div.formula-alone", bound(working(MEASURES[measure]), values))
        panels.append(text_panel(measure, pictures.title_of(measure), body, width))
    return panels
