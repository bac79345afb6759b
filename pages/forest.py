"""Add trees one at a time, and watch their vote improve on each of them."""

import streamlit as st

from dtlab.ui import chrome, forest, state


@st.fragment
def page() -> None:
    lab = state.current(dataset="moons", max_depth=None, max_features="sqrt")
    row, guess = state.local(forest.ROW), state.local(forest.GUESS)
    chrome.header("forest", lab, ("dataset", "max_features", "max_depth"))
    forest.show(lab, row, guess)
    chrome.footer(
        "forest",
        [
            (
                "Watch fifty staircases average into a slope",
                "forest",
                {"dataset": "diagonal", "step": 50},
            ),
            (
                "Fifty trees of one question each cannot learn XOR",
                "forest",
                {"dataset": "xor", "max_depth": 1, "step": 50},
            ),
        ],
        "Deep trees make different mistakes on different samples, and a vote cancels many of "
        "them. It cannot cancel a mistake that they all make, and a forest is too big to read.",
    )


page()
