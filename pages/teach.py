"""Prepare a class: lesson links, lessons, rooms, worksheets, marking and a player for slides."""

import streamlit as st

from dtlab.lab import settings
from dtlab.lessons import talks
from dtlab.ui import chrome, state, widgets
from dtlab.ui.teach import downloads, grading, key, link, present, question_files, rooms, writing

JOBS = {
    "link": "Share a link",
    "lesson": "Write a lesson",
    "present": "Present",
    "room": "Live room",
    "worksheets": "Print worksheets",
    "quiz": "LMS quiz",
    "grade": "Mark hand-ins",
    "player": "Player for slides",
}


@st.fragment
def page() -> None:
    if not key.admits():
        chrome.header("teach", None)
        key.ask()
        return
    job = state.local(settings.choice("job", "link", JOBS))
    if talks.stops_of(state.local(talks.TALK)):  # a bookmarked talk opens as a draft
        job = "lesson"
    lab = state.current(dataset="penguins") if job == "player" else None
    with st.container(key="dt-teach-unseen"):
        made = link.current() if job == "link" else None
    chrome.header("teach", lab)
    widgets.tabs("Job", JOBS, "job", job)
    if lab is not None:
        downloads.player(lab)
    elif job == "link":
        link.panel(made, writing.add_button)
    elif job == "lesson":
        writing.panel()
    elif job == "present":
        present.panel()
    elif job == "room":
        rooms.panel()
    elif job == "worksheets":
        question_files.sheets()
    elif job == "quiz":
        question_files.quiz()
    else:
        grading.panel()


page()
