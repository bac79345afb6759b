"""Choose each split yourself, then see how it ranked."""

from functools import partial

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.player.events import Event
from dtlab.topics import guessing
from dtlab.topics.build import moves as stored
from dtlab.topics.build.actions import act
from dtlab.topics.build.contest import LARGER, carried
from dtlab.topics.build.manual_tree import UNUSED, manual_tree
from dtlab.topics.build.page import PARAMETERS, TOPIC, asked, table_name
from dtlab.ui import chrome, notes, pictures, state

OF_ONE_TREE = (*PARAMETERS, guessing.PARAMETER)


def on_event(lab: Lab, event: Event) -> None:
    action, value = str(event.get("action")), str(event.get("value"))
    moves, view = asked(lab, state.local)
    if action == "table":
        kept = carried(lab, manual_tree(lab, moves).moves)
        tree = {"tree": stored.encode(LARGER, kept)} if kept else {}
        state.clear(*OF_ONE_TREE, *settings.OF_ONE_TABLE, "holdout", dataset=LARGER, **tree)
        return
    moves, view = act(lab, moves, view, action, value)
    if not stored.has_room(table_name(lab), moves):
        st.session_state["dt-build-full"] = True
        return
    values = vars(view) | {
        "at": view.at is not None and stored.place_text(view.at),
        "tree": moves and stored.encode(table_name(lab), moves),
    }
    cleared = OF_ONE_TREE if action == "restart" else PARAMETERS
    state.clear(*cleared, **{name: value for name, value in values.items() if value})


def notice(lab: Lab) -> str:
    moves, _ = asked(lab, state.local)
    if moves and (kept := len(manual_tree(lab, moves).moves)) < len(moves):
        return (
            f"Move {kept + 1} of your {len(moves)} does not fit these rows and settings, so the "
            "tree stops before it. Change them back to get it again, or carry on from here."
        )
    if st.session_state.pop("dt-build-full", False):
        return "A link has no room for that move. Undo one, or let the algorithm finish."
    return ""


@st.fragment
def page() -> None:
    lab = state.current(**TOPIC.defaults(state.local))
    (picture,) = TOPIC.pictures(lab, partial(state.local, per_table=True))
    chrome.header("build", lab, ("dataset", "criterion", "max_depth"), unused=UNUSED)
    notes.notice(notice(lab))
    pictures.show(picture, "dt-build", partial(on_event, lab), waiting="Scoring every question…")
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
