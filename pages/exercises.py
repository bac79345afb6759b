"""Questions that diagnose mistakes, and three guided projects."""

import streamlit as st

from dtlab.exercises.kinds import KINDS
from dtlab.topics import site_map
from dtlab.ui import chrome
from dtlab.ui.exercises import questions


@st.fragment
def page() -> None:
    chosen = questions.choices()
    chrome.header("exercises")
    questions.show(chosen)
    taught_on = KINDS[chosen.question].page if chosen.question in KINDS else "overfit"
    chrome.footer(
        "exercises",
        [
            (f"See it at work: {site_map.page(taught_on).question}", taught_on, {}),
            (
                "Watch every sum worked out on ten loans",
                "grow",
                {"dataset": "loans", "by": "candidate", "step": 1},
            ),
        ],
        "Every number in a tree comes from counting rows. If you can work one split by hand, "
        "you can check any tree.",
    )


page()
