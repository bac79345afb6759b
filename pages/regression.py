"""Build a staircase through noisy points, a step at a time."""

import streamlit as st

from dtlab.topics.regression.page import TOPIC
from dtlab.ui import chrome, pictures


@st.fragment
def page() -> None:
    lab, (growth, beyond) = pictures.of(TOPIC)
    chrome.header("regression", lab, ("dataset", "max_depth", "min_samples_leaf"))
    pictures.show(growth, "dt-staircase")
    if lab.dataset.task == "regression":
        pictures.show(beyond, "dt-beyond", heading="Past the last row")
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
