"""Upload, paste, edit or draw a table, and use it on every page."""

import streamlit as st

from dtlab.lab.settings import OWN
from dtlab.ui import chrome, state
from dtlab.ui.data import desk, making, reading

TREE_CONTROLS = ("criterion", "max_depth", "min_samples_leaf")


@st.fragment
def page() -> None:
    default = OWN if state.own() else "loans"
    state.current(dataset=default)
    desk.catch_up(state.resolved().table)
    lab = state.current(dataset=default)
    source = desk.source()
    chrome.header("data", lab, chrome.USUAL_CONTROLS if source == "edit" else TREE_CONTROLS)
    if source == "edit":
        making.edit(lab)
    elif source == "draw":
        making.draw()
    else:
        reading.page(source)
    chrome.footer(
        "data",
        [
            (
                "Change one loan's answer, and see how much of the tree follows",
                "data",
                {"dataset": "loans", "source": "edit"},
            ),
            (
                "Draw two classes either side of a slanted line, and count the steps",
                "data",
                {"source": "draw", "max_depth": None},
            ),
        ],
        "A tree learns whatever the table holds, mistakes included. When a score looks too good, "
        "look for a column that is only known after the answer.",
    )


page()
