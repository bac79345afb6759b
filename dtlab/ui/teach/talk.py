"""Start the ready-made demo, or put lesson links in order as a talk."""

import streamlit as st

from dtlab import escape
from dtlab.lab import settings
from dtlab.lessons import talks
from dtlab.lessons.links import Link
from dtlab.topics import site_map
from dtlab.ui import state
from dtlab.ui.teach import link as lesson
from dtlab.ui.teach import presenter

_KEPT = "dt-talk"


def current() -> str:
    """The session keeps the talk while its pages are set up, and the address over a reload."""
    addressed = state.local(talks.TALK)
    talk: str = addressed or st.session_state.get(_KEPT, "")
    st.session_state[_KEPT] = talk
    if talk != addressed:
        state.set(talk=talk)
    return talk


def add_button(talk: str, link: Link, label: str) -> None:
    longer = [*talks.stops_of(talk), link.but(present=None)]
    fits = talks.has_room(longer)
    st.button(
        label,
        on_click=_keep,
        args=(longer,),
        disabled=not fits,
        help=None if fits else "The talk is as long as one link can hold.",
    )


def panel(talk: str, link: Link | None) -> None:
    st.markdown(
        "A clicker is all you need: **forward** steps the picture, then turns to the next page."
    )
    demo, own = st.columns(2, gap="large")
    with demo:
        st.subheader("The 15-minute demo", anchor=False)
        with st.container(key="dt-teach-go"):
            presenter.open_link("Start the demo", talks.stop_link(talks.DEMO, 1))
        items = "".join(f"<li>{_line(stop)}</li>" for stop in talks.stops_of(talks.DEMO))
        st.html(f'<ol class="dt-stops">{items}</ol>')
    with own:
        st.subheader("Your own talk", anchor=False)
        _own(talk, link)


def _own(talk: str, link: Link | None) -> None:
    stops = talks.stops_of(talk)
    if stops:
        with st.container(key="dt-teach-go-own"):
            presenter.open_link("Start your talk", talks.stop_link(talk, 1))
    for at, stop in enumerate(stops):
        before, after = stops[:at], stops[at + 1 :]
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(f'<p class="dt-stops">{at + 1}. {_line(stop)}</p>')
            if before:
                earlier = [*before[:-1], stop, before[-1], *after]
                st.button(
                    "Earlier", f"dt-earlier-{at}", on_click=_keep, args=(earlier,), type="tertiary"
                )
            st.button(
                "Remove", f"dt-remove-{at}", on_click=_keep, args=(before + after,), type="tertiary"
            )
    if link is not None and link.but(present=None) not in stops:
        add_button(talk, link, f"Add your link: {site_map.page(link.page).title}")
    st.caption(
        "Make each link under “Share a link”, and add it. "
        + ("The talk lives in this page's address: bookmark it to keep it." if stops else "")
    )


def _line(stop: Link) -> str:
    task, where = escape.html(stop.value(settings.TASK)), escape.html(lesson.summary(stop))
    return f"{task}<small>{where}</small>" if task else where


def _keep(stops: list[Link]) -> None:
    talk = st.session_state[_KEPT] = talks.pack(stops) if stops else ""
    state.set(talk=talk, job="present")
