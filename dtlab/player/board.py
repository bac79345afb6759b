"""A board: panels in rows, with a sentence above them and, if it has frames, a player."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from dtlab.player.packing import to_json
from dtlab.views.figures import Figure
from dtlab.views.markup import Markup


@dataclass(frozen=True)
class Panel:
    name: str  # frames and tests find it by this
    kind: str  # the view that shows it; web/views.js lists them
    title: Markup
    spec: Mapping[str, Any]
    width: float = 1  # its share of the row
    caption: Markup = ""


@dataclass(frozen=True)
class Row:
    """`height` is in pixels on a 720-pixel screen and grows on a taller one. None fits the text."""

    height: int | None
    panels: Sequence[Panel]
    folded: str = ""  # a heading that hides the row until it is clicked


@dataclass(frozen=True)
class Frame:
    """One step. `state` goes to every panel, and `panels` lays more over the named ones.

    Tree and rows panels read `upto` (how many nodes are decided), `cuts` (how many of the panel's
    `cut_order` are made), `current` (a node) and `path` (nodes). Any panel reads `title`,
    `caption` and the keys of its own spec.
    """

    sentence: Markup
    state: Mapping[str, Any] = field(default_factory=dict)
    panels: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


def board(
    rows: Sequence[Row],
    sentence: Markup = "",
    frames: Sequence[Frame] = (),
    *,
    subject: str = "",
    start: int = 0,
    leaves: int | None = None,
    **more: Any,
) -> bytes:
    """A board, ready to cache and to send. The player returns to `start` when `subject` changes.

    `more` may hold `places` (frames reached by clicking a node, with no player), `pace`
    (milliseconds a step when playing) and `unlinked` (pointing at a node lights it nowhere else).
    """
    return to_json(
        {
            "rows": [{**vars(row), "panels": list(map(vars, row.panels))} for row in rows],
            "sentence": sentence,
            "frames": list(map(vars, frames)),
            "subject": subject,
            "start": start,
            "leaves": leaves,
            **more,
        }
    )


def text_panel(name: str, title: Markup, body: Markup, width: float = 1, **values: Any) -> Panel:
    """Markup. A frame may replace its `body`, or the `values` that fill its slots."""
    return Panel(name, "text", title, {"body": body, "values": values}, width)


def chart_panel(
    name: str, title: Markup, figure: Figure, width: float = 1, caption: Markup = "", **spec: Any
) -> Panel:
    """A Plotly figure. A frame may replace its `figure`, or add `shapes` and `traces` cheaply.

    With `action=NAME`, a click sends {"action": NAME, "value": the point's customdata, "x", "y"}.
    """
    return Panel(name, "chart", title, {"figure": figure, **spec}, width, caption)
