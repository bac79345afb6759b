"""Follow a row down the tree, read the rules, and take the tree away."""

import streamlit as st

from dtlab.ui import chrome, state
from dtlab.ui.predict import views


@st.fragment
def page() -> None:
    lab = state.current(dataset="titanic")
    wanted = views.asked()
    chrome.header("predict", lab)
    views.show(lab, wanted)
    chrome.footer(
        "predict",
        [
            (
                "Share out an unknown age, and one passenger reaches two leaves",
                "predict",
                {
                    "dataset": "titanic",
                    "missing": "fractional",
                    "row": 0,
                    "cells": ("sex=male", "pclass=2"),
                },
            ),
            (
                "A deep tree gives credit to a feature that it does not need",
                "predict",
                {"dataset": "applicants", "max_depth": None, "view": "importance"},
            ),
        ],
        "A prediction is one path of questions, and its probability is only a count of the "
        "training rows that ended in the same leaf. It explains the tree, which may be wrong "
        "about the world.",
    )


page()
