"""Presenter mode's corner of the screen: the way out, and the way through a talk."""

import streamlit as st

from dtlab.lab import settings
from dtlab.lessons import talks
from dtlab.lessons.links import VERSION, Link
from dtlab.topics import site_map
from dtlab.ui import chrome, state

PATHS = frozenset(page.path for page in site_map.PAGES)


def bar() -> None:
    state.local(VERSION)  # so that a link from a newer release gets its notice
    until = state.local(talks.UNTIL)
    if not state.local(settings.PRESENT):
        return
    talk, stop = state.local(talks.TALK), state.local(talks.STOP)
    stops = talks.stops_of(talk)
    count = len(stops)
    with st.container(key="dt-presenter", horizontal=True, vertical_alignment="center"):
        if stop <= count:
            # presenter.js presses these when the clicker runs off either end of a page.
            if stop > 1:
                with st.container(key="dt-stop-back", width="content"):
                    open_link("Previous page", talks.stop_link(talk, stop - 1))
            first = stops[stop - 1].value(settings.STEP) or 0
            span = f'data-first="{first}" data-until="{"Infinity" if until is None else until}"'
            st.html(f'<p class="dt-stop" {span}>{stop} of {count}</p>', width="content")
            if stop < count:
                with st.container(key="dt-stop-on", width="content"):
                    open_link("Next page", talks.stop_link(talk, stop + 1))
        st.button(
            "Stop presenting",
            type="tertiary",
            on_click=state.clear,
            args=(settings.PRESENT.name, talks.TALK.name, talks.STOP.name, talks.UNTIL.name),
        )


def open_link(label: str, link: Link) -> None:
    """Open a lesson link in this tab, keeping the session. Unknown pages lead to the start."""
    page = site_map.page(link.page if link.page in PATHS else "")
    st.page_link(chrome.streamlit_page(page), label=label, query_params=dict(link.query))
