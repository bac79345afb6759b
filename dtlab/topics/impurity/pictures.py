"""Items as markers, and impurity as area."""

from typing import Any

from dtlab.topics.impurity.groups import COLOURS, MEASURES, Counts, Split, impurity
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, button, class_marker, el
from dtlab.views.numbers import fixed


def title_of(measure: str) -> str:
    name = MEASURES[measure].impurity_name
    return name[0].upper() + name[1:]


def items(colour: int, count: int, action: str = "", wrong: bool = False) -> Markup:
    """One colour's items. Clicking one is a shortcut for a button beside it."""
    click = {"data_action": action, "data_value": COLOURS[colour]} if action else {}
    item = el(".item.wrong" if wrong else ".item", class_marker(colour), **click)
    return el("div.items", [item] * count, role="img", aria_label=f"{count} {COLOURS[colour]}")


def sides(content: Markup, split: Split) -> Markup:
    """Each lane has room for a whole colour, so that items keep one size wherever they go."""
    return el("div.two-sides", content, style={"--places": max(split.whole)})


def step_button(sign: str, action: str, colour: int, label: str, possible: bool) -> Markup:
    # Not `disabled`, which would drop the keyboard's focus at the last press.
    return button(sign, action, COLOURS[colour], aria_label=label, aria_disabled=not possible)


def measure_buttons(chosen: str) -> Markup:
    return [button(title_of(m), "measure", m, aria_pressed=m == chosen) for m in MEASURES]


def area_figure(split: Split, measure: str) -> figures.Figure:
    """Each side is as wide as it has items and as tall as it is mixed."""
    total, before = sum(split.whole), impurity(measure, split.whole)
    sides: list[Counts] = [side for side in split if sum(side)]
    heights = [impurity(measure, side) for side in sides]
    bars = {
        "type": "bar",
        "x": [sum(sides[0]) / 2, total - sum(sides[-1]) / 2][: len(sides)],
        "y": heights,
        "width": [sum(side) for side in sides],
        "marker": {
            "color": palette.QUIET,
            "opacity": 0.3,
            "line": {"color": palette.INK, "width": 1.5},
        },
        "hoverinfo": "skip",
        "showlegend": False,
    }
    marks = [("before", before, palette.INK, "dot")]
    if len(sides) == 2:
        marks += [
            ("weighted", split.weighted(measure), palette.ACCENT, "solid"),
            ("plain average", split.plain(measure), palette.BAD, "dash"),
        ]
    decimals = split.decimals(measure)
    lines = [
        figures.line(
            f"{name} {fixed(y, decimals)}", [0, total], [y, y], colour, dash, hoverinfo="skip"
        )
        for name, y, colour, dash in marks
    ]
    ticks: dict[str, Any] = {
        "tickvals": bars["x"],
        "ticktext": [f"{sum(side)} of {total}" for side in sides],
        "tickangle": 0,
    }
    return figures.figure(
        [bars, *lines],
        figures.axis("width: items on each side", range=[0, total], **ticks),
        figures.axis(title_of(measure), range=[0, 1.08 * (max(before, *heights) or 1)]),
        showlegend=True,
    )
