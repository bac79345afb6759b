"""Prepare a class: lesson links, a talk, worksheets, marking and a player for slides."""

import streamlit as st

from dtlab.lab import settings
from dtlab.ui import chrome, state, widgets
from dtlab.ui.teach import downloads, grading, link, talk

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
    widgets.tabs("Job", JOBS, "job", job)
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
