"""The growth player in a page, with the table of every candidate behind it."""

import numpy as np
import streamlit as st

from dtcore.record.tables import candidates_table
from dtlab import escape
from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.player.growth import growth_board, recorded_counts
from dtlab.ui import board

GUESS = settings.flag("guess")
MOST_IN_ONE_FILE = 300_000


def player(lab: Lab, hold_back: bool = False) -> None:
    asked_of, around = st.session_state.get("dt-window", (None, 0))
    with st.spinner("Growing the tree…"):
        drawn = board_of(lab, around if asked_of == lab.key else 0, hold_back)

    def on_event(event: board.Event) -> None:
        if event["action"] == "window":
            st.session_state["dt-window"] = lab.key, max(0, int(event["value"]))
        else:
            st.session_state["dt-candidates"] = int(event["value"])

    board.show(drawn, "dt-player", on_event)
    if (node := st.session_state.pop("dt-candidates", None)) is not None:
        _every_candidate(lab, node)


@cached
def board_of(lab: Lab, around: int, hold_back: bool) -> bytes:
    return growth_board(scene_of(lab), lab.dataset.key, around, hold_back)


@st.dialog("Every candidate", width="large")
def _every_candidate(lab: Lab, first: int) -> None:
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
