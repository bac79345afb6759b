"""Prepare a class: lesson links, a talk, worksheets, marking and a player for slides."""

import streamlit as st

from dtlab import settings
from dtlab.ui import chrome, grading, state
from dtlab.ui.teach import downloads, link, talk

JOBS = {
    "link": "Share a link",
    "present": "Present",
    "worksheets": "Print worksheets",
    "grade": "Mark hand-ins",
    "player": "Player for slides",
}


@st.fragment
def page() -> None:
    job = state.local(settings.choice("job", "link", JOBS))
    lab = state.current(dataset="penguins") if job == "player" else None
    with st.container(key="dt-teach-unseen"):
        lesson, own_talk = link.current(), talk.current()
    chrome.header("teach", lab)
    st.session_state["dt-job"] = job
    st.segmented_control(
        "Job",
        JOBS,
        format_func=JOBS.__getitem__,
        required=True,
        label_visibility="collapsed",
        key="dt-job",
        on_change=lambda: state.set(job=st.session_state["dt-job"]),
    )
    if lab is not None:
        downloads.player(lab)
    elif job == "link":
        link.panel(lesson, lambda made: talk.add_button(own_talk, made, "Add it to a talk"))
    elif job == "present":
        talk.panel(own_talk, lesson)
    elif job == "worksheets":
        downloads.sheets()
    else:
        grading.panel()


page()
