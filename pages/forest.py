"""Add trees one at a time, and watch their vote improve on each of them."""

import streamlit as st

from dtlab.lab.lab import Lab
from dtlab.player.events import Event
from dtlab.topics.forest import page as topic
from dtlab.topics.forest.board import COMPARE, FOLLOW, row_numbers
from dtlab.ui import chrome, pictures, state


def on_event(lab: Lab, event: Event) -> None:
    value = str(event.get("value"))
    if event["action"] == FOLLOW and value in map(str, row_numbers(lab)):
        state.set(row=topic.row_prefix(lab) + value)
    elif event["action"] == COMPARE:
        st.session_state["dt-compared"] = lab.key


@st.fragment
def page() -> None:
    lab = state.current(**topic.DEFAULTS)
    (picture,) = topic.pictures(lab, state.local, st.session_state.get("dt-compared") == lab.key)
    chrome.header("forest", lab, ("dataset", "max_features", "max_depth"))
    pictures.show(
        picture, "dt-forest", lambda event: on_event(lab, event), waiting="Growing the forest…"
    )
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
