"""Upload, paste, edit or draw a table, and use it on every page."""

import streamlit as st

from dtlab.ui import chrome, state
from dtlab.ui.data import desk, keeping, making, reading

TREE_CONTROLS = ("criterion", "max_depth", "min_samples_leaf")


@st.fragment
def page() -> None:
    desk.catch_up()
    lab = state.current(dataset="loans")
    source = keeping.session().tables.source
    chrome.header("data", lab, chrome.USUAL_CONTROLS if source == "edit" else TREE_CONTROLS)
    keeping.notice()
    if source == "edit":
        making.edit(lab)
    elif source == "draw":
        making.draw()
    else:
        reading.page(source)
    keeping.forget_button()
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
