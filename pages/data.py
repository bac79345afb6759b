"""Upload, paste, edit or draw a table, and use it on every page."""

import streamlit as st

from dtlab.settings import OWN
from dtlab.ui import chrome, data_desk, data_making, data_reading, state

TREE_CONTROLS = ("criterion", "max_depth", "min_samples_leaf")


@st.fragment
def page() -> None:
    default = OWN if state.own() else "loans"
    state.current(dataset=default)
    data_desk.catch_up(state.resolved().table)
    lab = state.current(dataset=default)
    source = data_desk.source()
    chrome.header("data", lab, chrome.USUAL_CONTROLS if source == "edit" else TREE_CONTROLS)
    if source == "edit":
        data_making.edit(lab)
    elif source == "draw":
        data_making.draw()
    else:
        data_reading.page(source)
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
