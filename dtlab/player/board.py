"""A board: panels in rows, with a sentence above them and, if it has frames, a player."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict, Unpack

from dtlab.player.board_set import Sliding
from dtlab.player.growth_spec import GrowthSpec
from dtlab.player.packing import to_json
from dtlab.player.specs import ChartOptions, FrameState, PanelChanges, PanelSpec
from dtlab.views.figures import Figure
from dtlab.views.markup import Markup


@dataclass(frozen=True)
class Panel:
    name: str  # frames and tests find it by this
    title: Markup
    spec: PanelSpec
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
    """One step. `state` goes to every panel, and `panels` lays more over the named ones."""

    sentence: Markup
    state: FrameState = field(default_factory=FrameState)
    panels: PanelChanges = field(default_factory=dict)


class Stride(TypedDict):
    """A size of step that a learner may choose."""

    name: str  # as in `by=`
    frames: Sequence[int]  # those that it stops at


class BoardOptions(TypedDict, total=False):
    places: Sequence[Frame]  # frames reached by clicking a node, with no player
    strides: Sequence[Stride]  # the first is the default
    pace: int  # milliseconds a step when playing
    unlinked: bool  # pointing at a node lights it nowhere else
    growth: GrowthSpec  # the browser makes the frames from this
    sliding: Sliding  # a page adds this


class BoardSpec(BoardOptions):
    rows: Sequence[Row]
    sentence: Markup
    frames: Sequence[Frame]
    subject: str
    start: int
    leaves: int | None


def board(
    rows: Sequence[Row],
    sentence: Markup = "",
    frames: Sequence[Frame] = (),
    *,
    subject: str = "",
    start: int = 0,
    leaves: int | None = None,
    **options: Unpack[BoardOptions],
) -> bytes:
    """A board, ready to cache and to send. The player returns to `start` when `subject` changes."""
    spec: BoardSpec = {
        "rows": rows,
        "sentence": sentence,
        "frames": frames,
        "subject": subject,
        "start": start,
        "leaves": leaves,
        **options,
    }
    return to_json(spec)


def text_panel(name: str, title: Markup, body: Markup, width: float = 1, **values: object) -> Panel:
    """Markup. A frame may replace its `body`, or the `values` that fill its slots."""
    return Panel(name, title, {"kind": "text", "body": body, "values": values}, width)


def chart_panel(
    name: str,
    title: Markup,
    figure: Figure,
    width: float = 1,
    caption: Markup = "",
    **options: Unpack[ChartOptions],
) -> Panel:
    """A Plotly figure. A frame may replace its `figure`, or add `shapes` and `traces` cheaply."""
    return Panel(name, title, {"kind": "chart", "figure": figure, **options}, width, caption)
