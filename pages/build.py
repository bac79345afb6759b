"""Choose each split yourself, then see how it ranked."""

import streamlit as st

from dtlab.ui import build, chrome, state


@st.fragment
def page() -> None:
    lab = state.current(dataset="loans")
    moves, view = build.current(lab)
    chrome.header("build", lab, ("dataset", "criterion", "max_depth"))
    build.show(lab, moves, view)
    chrome.footer(
        "build",
        [
            (
                "Cut at the median petal length, and see what it gives up",
                "build",
                {"dataset": "iris", "feature": "petal length (cm)"},
            ),
            (
                "Beat the algorithm: cut x at 0, then let it finish",
                "build",
                {"dataset": "xor", "max_depth": 2},
            ),
        ],
        "The algorithm tries a threshold halfway between each two neighbouring values and takes "
        "the best gain. That is **greedy**: the best next step, but not always the way to the "
        "best tree.",
    )


page()
