"""Build a staircase through noisy points, a step at a time."""

import streamlit as st

from dtlab.topics.regression.beyond import beyond_board
from dtlab.topics.regression.staircase import staircase_board
from dtlab.ui import board, chrome, state
from dtlab.ui.table_number import TableNumber

GUESS = TableNumber("guess")


@st.fragment
def page() -> None:
    lab = state.current(dataset="sine")
    guess = GUESS.get(lab)
    chrome.header("regression", lab, ("dataset", "max_depth", "min_samples_leaf"))
    if lab.dataset.task != "regression":
        chrome.unsuitable(
            "This page predicts a number, and this table's target is a class. "
            "The tables sine, hitters, diabetes and auto_mpg have numbers to predict.",
            offer="sine",
        )
    else:
        with st.spinner("Growing the tree…"):
            staircase, beyond = staircase_board(lab), beyond_board(lab, guess)
        board.show(staircase, "dt-staircase")
        st.subheader("What happens past the last row?", anchor=False)
        if beyond is None:
            chrome.unsuitable("This needs a feature of numbers or dates that varies.", offer="sine")
        else:
            board.show(beyond, "dt-beyond", lambda event: GUESS.set(lab, event.get("value")))
    chrome.footer(
        "regression",
        [
            (
                "Lift the depth limit, and the steps chase the noise",
                "regression",
                {"dataset": "sine", "max_depth": None, "step": 999},
            ),
            (
                "Two features turn the steps into tiles",
                "regression",
                {"dataset": "hitters", "step": 2},
            ),
        ],
        "A regression tree predicts the mean of each leaf and splits where variance falls most. "
        "So it draws flat steps, and it cannot follow a trend beyond its data.",
    )


page()
