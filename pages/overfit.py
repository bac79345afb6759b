"""Deepen a tree and watch how it does on rows that it has not seen."""

import streamlit as st

from dtlab.topics.overfit.board import overfit_board
from dtlab.ui import board, chrome, overfit, state


@st.fragment
def page() -> None:
    lab = state.current(dataset="moons")
    chrome.header("overfit", lab, ("dataset", "max_depth", "min_samples_leaf"))
    if len(lab.split.validation) < 2:
        chrome.unsuitable(
            "Overfitting shows only on rows that the tree has not seen, and too few of this "
            "table's rows are held out. Hold some out under More, or use a larger table.",
            offer="moons",
        )
    else:
        with st.spinner("Growing a tree for every setting…"):
            drawn = overfit_board(lab)
        board.show(drawn, "dt-overfit", overfit.set_from_click)
        overfit.sealed_test(lab)
    chrome.footer(
        "overfit",
        [
            (
                "Score 100% on the training rows, and see what it costs",
                "overfit",
                {"dataset": "moons", "max_depth": None},
            ),
            (
                "Tame that same tree with leaf size alone",
                "overfit",
                {"dataset": "moons", "max_depth": None, "min_samples_leaf": 12},
            ),
        ],
        "Going deeper improves the fit to the training rows, pattern and noise alike, so that "
        "score cannot choose a tree. Only rows that it has not seen can: the **validation rows**, "
        "held out for this.",
    )


page()
