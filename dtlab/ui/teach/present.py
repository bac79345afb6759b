"""Start the demo or any lesson on a projector, or take the course away as a site."""

from urllib.parse import quote

import streamlit as st

from dtlab import escape
from dtlab.lessons import course, served, talks
from dtlab.ui import state
from dtlab.ui.teach import outlets


def panel() -> None:
    st.markdown(
        "A clicker is all you need: **forward** steps the picture, then turns to the next page."
    )
    shown = served.lessons.course
    ready, own = st.columns(2, gap="large")
    with ready:
        st.subheader("The 15-minute demo", anchor=False)
        st.html('<a class="dt-go" href="./learn?lesson=demo&amp;present=1">Start the demo</a>')
        st.subheader("Any lesson", anchor=False)
        items = "".join(
            f'<li><a href="./learn?lesson={quote(each["slug"])}&amp;present=1">'
            f"{escape.html(each['title'])}</a></li>"
            for each in map(course.entry, shown.sources.values())
            if each["slug"] != talks.DEMO
        )
        st.html(f'<ul class="dt-stops">{items}</ul>')
    with own:
        st.subheader("A talk of your own", anchor=False)
        st.markdown("Write it as a lesson, with a stop for each picture, and press **Present**.")
        st.button("Write a lesson", on_click=state.set, kwargs={"job": "lesson"})
        st.subheader("The course, with no server", anchor=False)
        outlets.site_button(course.built_in(), "course", "Download the course as a site")
        st.subheader("The course, in your LMS", anchor=False)
        outlets.scorm_button(course.built_in(), "course", "Download the course for SCORM")
