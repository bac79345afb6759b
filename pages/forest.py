"""Add trees one at a time, and watch their vote improve on each of them."""

import streamlit as st

from dtlab.lab.lab import Lab
from dtlab.player.events import Event
from dtlab.topics.forest import page as topic
from dtlab.topics.forest.board import COMPARE, FOLLOW, row_numbers
from dtlab.topics.forest.grown import grown
from dtlab.topics.sample import TREE_STOPS
from dtlab.ui import chrome, pictures, state, widgets


def on_event(lab: Lab, event: Event) -> None:
    value = str(event.get("value"))
    if event["action"] == FOLLOW:
        if value in map(str, row_numbers(grown(lab, state.local(topic.SIZE)))):
            state.set(row=topic.row_prefix(lab) + value)
    elif event["action"] == COMPARE:
        st.session_state["dt-compared"] = lab.key


def size_slider() -> None:
    name, help_line = topic.SIZE.name, "How many trees the finished forest has."
    size = state.local(topic.SIZE)
    widgets.slider("Trees `n_estimators`", name, TREE_STOPS, size, help=help_line, width=170)


@st.fragment
def page() -> None:
    lab = state.current(**topic.DEFAULTS)
    (picture,) = topic.pictures(lab, state.local, st.session_state.get("dt-compared") == lab.key)
    chrome.header(
        "forest", lab, ("dataset", "max_features", "max_depth"), {topic.SIZE.name: size_slider}
    )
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
