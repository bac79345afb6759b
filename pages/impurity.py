"""Mix a group of coloured items, measure the mix, and split it."""

import streamlit as st

from dtlab.player.events import Event
from dtlab.topics.impurity import groups
from dtlab.topics.impurity.page import asked, picture
from dtlab.ui import chrome, pictures, state, widgets

TABS = {name: f"**{n}**  {words}" for n, (name, words) in enumerate(groups.PARTS.items(), 1)}


def on_event(event: Event) -> None:
    action, value = str(event.get("action")), str(event.get("value"))
    state.set(**groups.changes(asked(state.local), action, value))


@st.fragment
def page() -> None:
    shown = asked(state.local)
    chrome.header("impurity")
    widgets.tabs("Part", TABS, groups.PART.name, shown.part)
    pictures.show(picture(shown), "dt-impurity", on_event)
    if shown.part == "guess" and not shown.guess:
        chrome.footer("impurity")  # the take-away would give the answer away
        return
    chrome.footer(
        "impurity",
        [
            (
                "Split off one item, and see the plain average fooled",
                "impurity",
                {"part": "split", "items": (10, 10), "moved": (1, 0)},
            ),
            (
                "Error rate sees no gain in this split, but Gini does",
                "impurity",
                {"part": "split", "items": (12, 4), "moved": (7, 0), "measure": "error_rate"},
            ),
        ],
        "Impurity is 0 for one colour and highest for equal shares. A split's **gain** is the "
        "impurity before it, less that of its sides, each weighted by its share of the items. "
        "In a table, an item is a **row**, its colour is its **class**, and the columns that a "
        "split may ask about are **features**.",
    )


page()
