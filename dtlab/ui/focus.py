"""`show=` and `vary=` on a page: only some of its panels, and sliders that redraw as they move."""

import json
from dataclasses import dataclass, replace

import streamlit as st

from dtlab.data.dataset import Dataset
from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.player.board_set import board_set
from dtlab.player.focus import focused
from dtlab.player.packing import to_json
from dtlab.topics.linked import LinkedPicture, is_shown, names_offered, panels_named, topic_of
from dtlab.topics.sliders import MOST_SLIDERS, slider_grid, sliders_offered
from dtlab.topics.topic import Picture, UnsuitableError
from dtlab.ui import state

MOST_CELLS = 3_000_000  # of the table, counted again for each position of the sliders
_KEY = "dt-focus"


@dataclass(frozen=True)
class Focus:
    page: str = ""
    shown: tuple[str, ...] = ()
    varied: tuple[str, ...] = ()
    sliding: str = ""  # the picture that has the sliders

    def shows(self, picture: Picture) -> bool:
        return is_shown(picture, self.shown)

    def board(self, picture: Picture) -> bytes:
        if picture.name == self.sliding:
            return _varied(self.page, tuple(state.query().items()), state.own())
        names = tuple(panels_named(picture, self.shown))
        return focused(picture.board(), names) if names else picture.board()


def read(page: str) -> Focus:
    """Once a run, before the notices are drawn."""
    asked = state.local(settings.SHOW) or state.local(settings.VARY)
    topic = topic_of(page) if asked else None
    st.session_state[_KEY] = Focus()
    if topic is None:
        return Focus()
    linked = LinkedPicture(topic, state.query(), state.own())
    panels = names_offered(linked.pictures)
    shown = state.local(_among(settings.SHOW, panels, len(panels)))
    linked = replace(linked, query=state.query())
    varied = (
        state.local(_among(settings.VARY, sliders_offered(linked), MOST_SLIDERS)) if panels else ()
    )
    try:
        cells = (
            len(slider_grid(linked).positions) * linked.lab.dataset.features.size if varied else 0
        )
    except UnsuitableError:
        cells = 0
    # On a large table the page's own sliders stay, and wait for the server.
    live = 0 < cells <= MOST_CELLS
    focus = Focus(page, shown, varied, linked.picture.name) if live else Focus(page, shown)
    st.session_state[_KEY] = focus
    return focus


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


@cached
def _varied(page: str, query: tuple[tuple[str, str], ...], own: Dataset | None) -> bytes:
    topic = topic_of(page)
    assert topic is not None
    linked = LinkedPicture(topic, dict(query), own)
    grid = slider_grid(linked)
    boards = (json.loads(linked.but(position).board()) for position in grid.positions)
    return to_json(board_set(boards, grid.specs, grid.settings))
