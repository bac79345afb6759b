"""`show=` and `vary=` on a page: only some of its panels, and sliders that redraw as they move."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl

import streamlit as st

from dtlab.data.dataset import Dataset
from dtlab.data.errors import DataError
from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.player.board_set import SliderState, packed_line, sliding_board
from dtlab.player.events import Event
from dtlab.player.focus import focused
from dtlab.topics import guessing
from dtlab.topics.linked import LinkedPicture, is_shown, names_offered, panels_named, topic_of
from dtlab.topics.sliders import MOST_SLIDERS, slider_specs, sliders_of, sliders_offered
from dtlab.topics.topic import Picture, Slider, UnsuitableError
from dtlab.ui import controls, state

SLIDE = "vary"  # the action of the sliders' events
MOST_CELLS = 3_000_000  # of the table, counted again for each position of the sliders
# The header's sliders follow a drag on tables up to this size, as all the bundled ones are.
DRAGGED_ROWS, DRAGGED_CELLS = 1500, 30_000
_KEY, _HEARD, _WANTED = "dt-focus", "dt-sliders-heard", "dt-line-wanted"

Query = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Focus:
    page: str = ""
    shown: tuple[str, ...] = ()
    sliders: Mapping[str, Slider] = field(default_factory=dict)
    sliding: str = ""  # the picture that they redraw
    in_header: bool = False

    @property
    def varied(self) -> tuple[str, ...]:
        """The parameters whose sliders are in the board, and so need no other control."""
        return () if self.in_header else tuple(self.sliders)

    def shows(self, picture: Picture) -> bool:
        return is_shown(picture, self.shown)

    def board(self, picture: Picture, remembered: Mapping[str, str]) -> bytes:
        if picture.name == self.sliding:
            return _linked(self.page, state.query() | {**remembered}, state.own()).board()
        names = tuple(panels_named(picture, self.shown))
        return focused(picture.board(), names) if names else picture.board()

    def with_sliders(self, picture: Picture, board: bytes, remembered: Mapping[str, str]) -> bytes:
        """Adds the sliders and, once, the boards along the one that the browser has asked for."""
        if picture.name != self.sliding:
            return board
        own, whole = state.own(), state.query() | {**remembered}
        rest = tuple(sorted(pair for pair in whole.items() if pair[0] not in self.sliders))
        along, line = st.session_state.pop(_WANTED, ""), None
        if along in self.sliders:
            others = tuple((n, each.value) for n, each in self.sliders.items() if n != along)
            line = _line(self.page, rest + others, own, along, tuple(self.sliders[along].stops))
        sliders: SliderState = {
            "specs": slider_specs(self.sliders),
            "inHeader": self.in_header,
            "family": guessing.tag(repr((rest, own and own.key))),
            "heard": st.session_state.get(_HEARD, ""),
            "along": along if line else "",
        }
        return sliding_board(board, sliders, line)

    def hear(self, event: Event) -> None:
        """The sliders were let go at a setting, or want the boards `along` one, or both."""
        said = dict(parse_qsl(str(event.get("value"))))
        st.session_state[_HEARD] = said.get("id", "")
        if "along" in said:
            st.session_state[_WANTED] = said["along"]
        if moved := {name: said[name] for name in self.sliders if name in said}:
            state.set(**moved)


def read(page: str, dragged: Sequence[str] = ()) -> Focus:
    """Once a run, before the notices are drawn.

    `dragged` names the header's sliders that redraw as they move, unless the link has a `vary=`.
    """
    hidden = state.local(settings.HIDE)
    dragged = [name for name in dragged if name not in hidden]
    asked = [*state.local(settings.SHOW), *state.local(settings.VARY), *dragged]
    topic = topic_of(page) if asked else None
    st.session_state[_KEY] = Focus()
    if topic is None:
        return Focus()
    linked = LinkedPicture(topic, state.query(), state.own())
    panels = names_offered(linked.pictures)
    focus = Focus(page, state.local(_among(settings.SHOW, panels, len(panels))))
    linked = replace(linked, query=state.query())
    vary = _among(settings.VARY, sliders_offered(linked), MOST_SLIDERS)
    varied = state.local(vary) if panels else ()
    # On a large table the page's own sliders stay, and wait for the server.
    if varied:
        with suppress(UnsuitableError):
            sliders = sliders_of(linked)
            positions = math.prod(len(slider.stops) for slider in sliders.values())
            if positions * linked.lab.dataset.features.size <= MOST_CELLS:
                focus = replace(focus, sliders=sliders, sliding=linked.picture.name)
    elif panels and dragged and follows_a_drag(linked.lab):
        sliders = {name: controls.slider(name) for name in dragged}
        focus = replace(focus, sliders=sliders, sliding=linked.picture.name, in_header=True)
    st.session_state[_KEY] = focus
    return focus


def follows_a_drag(lab: Lab) -> bool:
    table = lab.dataset.features
    # Shared rows multiply at each depth, so that a deep tree may be refused.
    shares = lab.settings["missing"] == "fractional" and table.isna().any(axis=None)
    return len(table) <= DRAGGED_ROWS and table.size <= DRAGGED_CELLS and not shares


def current() -> Focus:
    focus: Focus = st.session_state.get(_KEY, Focus())
    return focus


def _among(
    param: settings.Param[tuple[str, ...]], offered: list[str], most: int
) -> settings.Param[tuple[str, ...]]:
    def read_names(text: str) -> tuple[str, ...]:
        if len(names := param.read(text)) > most or not set(names) <= set(offered):
            raise ValueError(text)
        return names

    some = "one or two" if most < len(offered) else "some"
    allowed = f"{some} of {', '.join(offered)}" if offered else "left out on this page"
    return replace(param, allowed=allowed, read=read_names)


def _linked(page: str, query: Mapping[str, str], own: Dataset | None) -> LinkedPicture:
    topic = topic_of(page)
    assert topic is not None
    return LinkedPicture(topic, query, own)


@cached
def _line(page: str, query: Query, own: Dataset | None, name: str, stops: tuple[str, ...]) -> bytes:
    """The boards along one slider. A stop that has none is left for the page to explain."""
    boards = {}
    for stop in stops:
        with suppress(UnsuitableError, DataError):
            boards[stop] = _linked(page, {**dict(query), name: stop}, own).board()
    return packed_line(boards)
