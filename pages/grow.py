"""Step through every question that the algorithm tries."""

import numpy as np
import streamlit as st

from dtcore.record.tables import candidates_table
from dtlab import escape
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.player.growth import recorded_counts
from dtlab.topics.grow.page import TOPIC, pictures
from dtlab.ui import board, chrome, state

MOST_IN_ONE_FILE = 300_000


@st.dialog("Every candidate", width="large")
def every_candidate(lab: Lab, first: int) -> None:
    fitted = scene_of(lab).fitted
    tree = fitted.tree
    with st.container(horizontal=True, vertical_alignment="bottom"):
        help_line = "Nodes are numbered level by level; the root is 0."
        node = st.number_input("Node", 0, int(tree.nodes[-1]), first, help=help_line, width=150)
        table = candidates_table(tree, fitted.candidates([node]))
        st.download_button(
            "Download this node",
            lambda: escape.csv_text(table),
            f"candidates-node-{node}.csv",
            "text/csv",
            on_click="ignore",
        )
        if recorded_counts(scene_of(lab))[1][tree.nodes].sum() <= MOST_IN_ONE_FILE:
            st.download_button(
                "Download every node",
                lambda: escape.csv_text(candidates_table(tree, fitted.candidates(tree.nodes))),
                "candidates.csv",
                "text/csv",
                on_click="ignore",
            )
    st.caption(f"{len(table):,} candidates at this node. Click a heading to sort by it.")
    ranked = table.iloc[np.lexsort((-table["score"], ~table["chosen"]))]
    st.dataframe(ranked.drop(columns="node"), hide_index=True, alt="Candidates at this node")


@st.fragment
def page() -> None:
    lab = state.current(**TOPIC.defaults(state.local))
    asked_of, around = st.session_state.get("dt-window", (None, 0))
    (growth,) = pictures(lab, state.local, around if asked_of == lab.key else 0)
    chrome.header("grow", lab)
    with st.spinner("Growing the tree…"):
        drawn = growth.board()

    def on_event(event: board.Event) -> None:
        if event["action"] == "window":
            st.session_state["dt-window"] = lab.key, max(0, int(event["value"]))
        else:
            st.session_state["dt-candidates"] = int(event["value"])

    board.show(drawn, "dt-player", on_event)
    if (node := st.session_state.pop("dt-candidates", None)) is not None:
        every_candidate(lab, node)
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
