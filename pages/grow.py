"""Step through every question that the algorithm tries."""

from functools import partial
from uuid import uuid4

import numpy as np
import streamlit as st

from dtlab import escape
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.player.events import Event
from dtlab.player.portion import Place
from dtlab.topics.grow.listing import MOST_IN_ONE_FILE, csv_of, fits_a_file, listing_of
from dtlab.topics.grow.page import TOPIC, live_picture
from dtlab.ui import chrome, pictures, state
from dtlab.views.numbers import count_of

PLAYER = "dt-player"


@st.dialog("Every candidate", width="large")
def every_candidate(lab: Lab, first: int, opening: str) -> None:
    """`opening` is new each time, so that Node does not keep what was typed the time before."""
    tree = scene_of(lab).tree
    with st.container(horizontal=True, vertical_alignment="bottom"):
        node = st.number_input(
            "Node",
            0,
            int(tree.nodes[-1]),
            first,
            key=f"dt-node-{opening}",
            help="Nodes are numbered depth by depth, and the root is 0.",
            width=150,
        )
        files = {
            "Download this node": (np.array([node]), f"candidates-node-{node}.csv"),
            "Download every node": (tree.nodes, "candidates.csv"),
        }
        for label, (nodes, name) in files.items():
            fits = fits_a_file(lab, nodes)
            st.download_button(
                label,
                partial(csv_of, lab, nodes),
                name,
                "text/csv",
                help=None if fits else f"A file may hold up to {MOST_IN_ONE_FILE:,} candidates.",
                on_click="ignore",
                disabled=not fits,
            )
    listing = listing_of(lab, node)
    st.html(f"<p>{escape.html(listing.heading)}</p>")
    if not listing.count:
        st.caption("No question was tried here.")
        return
    table = listing.best_first
    part = f", and the best {len(table):,} are listed" if len(table) < listing.count else ""
    st.caption(
        f"It has {count_of(listing.count, 'candidate')}{part}. Click a heading to sort by it."
    )
    rounded = st.column_config.NumberColumn(format=f"%.{listing.decimals}f")
    st.dataframe(
        table,
        hide_index=True,
        column_config=dict.fromkeys(table.select_dtypes("number").columns, rounded),
        alt="Candidates at this node",
    )


def asked_for(lab: Lab) -> Place | None:
    """The part of this tree's record that the player on screen has asked for, if any."""
    asked_of, place = st.session_state.get("dt-window", (None, None))
    if asked_of != lab.key or PLAYER not in st.session_state:
        st.session_state.pop("dt-window", None)
        return None
    return Place(*place)


@st.fragment
def page() -> None:
    lab = state.current(**TOPIC.defaults(state.local))
    growth = live_picture(lab, state.local, asked_for(lab))
    chrome.header("grow", lab)

    def on_event(event: Event) -> None:
        if event["action"] == "window":
            place = [max(0, int(number)) for number in str(event["value"]).split(",")]
            st.session_state["dt-window"] = lab.key, place
        elif event["action"] == "candidates":
            st.session_state["dt-candidates"] = int(str(event["value"]))

    pictures.show(growth, PLAYER, on_event)
    if (node := st.session_state.pop("dt-candidates", None)) is not None:
        every_candidate(lab, node, uuid4().hex)
    chrome.footer(
        "grow",
        [
            (
                "Ten loans: watch every threshold get its turn",
                "grow",
                {"dataset": "loans", "by": "candidate", "step": 1},
            ),
            (
                "Real penguins: guess each node's column before you see it",
                "grow",
                {"dataset": "penguins", "guess": 1, "step": 0},
            ),
            (
                "Ask for 60 irises a leaf, and the root itself changes",
                "grow",
                {"dataset": "iris", "holdout": 0, "min_samples_leaf": 60, "step": 1},
            ),
            ("See the code that does this, a line at a time", "code", {}),
        ],
        "A tree tries every threshold halfway between two neighbouring values, keeps the one whose "
        "branches are purest for their size, and never looks back.",
    )


page()
