"""Start the ready-made demo, or put lesson links in order as a talk."""

from urllib.parse import quote, urlencode

import streamlit as st

from dtlab import escape
from dtlab.lab import settings
from dtlab.lessons import course, talks
from dtlab.lessons.links import Link
from dtlab.topics import site_map
from dtlab.ui import state
from dtlab.ui.teach import link as lesson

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
        st.html(_start("Start the demo", "lesson=demo&present=1"))
        st.subheader("Any lesson", anchor=False)
        lessons = map(course.entry, course.built_in().sources.values())
        items = "".join(
            f'<li><a href="./learn?lesson={quote(each["slug"])}&amp;present=1">'
            f"{escape.html(each['title'])}</a></li>"
            for each in lessons
            if each["slug"] != talks.DEMO
        )
        st.html(f'<ul class="dt-stops">{items}</ul>')
    with own:
        st.subheader("Your own talk", anchor=False)
        _own(talk, link)


def _own(talk: str, link: Link | None) -> None:
    stops = talks.stops_of(talk)
    if stops:
        st.html(_start("Start your talk", urlencode({"talk": talk, "present": 1})))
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


def _start(label: str, query: str) -> str:
    return f'<a class="dt-go" href="./learn?{escape.html(query)}">{label}</a>'


def _line(stop: Link) -> str:
    task, where = escape.html(stop.value(settings.TASK)), escape.html(lesson.summary(stop))
    return f"{task}<small>{where}</small>" if task else where


def _keep(stops: list[Link]) -> None:
    talk = st.session_state[_KEPT] = talks.pack(stops) if stops else ""
    state.set(talk=talk, job="present")
