"""Step through every question that the algorithm tries."""

import streamlit as st

from dtlab.ui import chrome, growth, state


@st.fragment
def page() -> None:
    lab = state.current(dataset="penguins")
    hold_back = state.local(growth.GUESS)
    chrome.header("grow", lab)
    growth.player(lab, hold_back)
    chrome.footer(
        "grow",
        [
            (
                "Ten loans: watch every threshold get its turn",
                "grow",
                {"dataset": "loans", "by": "candidate", "step": 1},
            ),
            (
                "Ask for 60 irises a leaf, and the root itself changes",
                "grow",
                {"dataset": "iris", "holdout": 0, "min_samples_leaf": 60, "step": 1},
            ),
        ],
        "A tree tries every threshold halfway between two neighbouring values, keeps the one whose "
        "branches are purest for their size, and never looks back.",
    )


page()
