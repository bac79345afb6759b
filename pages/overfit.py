"""Deepen a tree and watch how it does on rows that it has not seen."""

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.player.events import Event
from dtlab.topics.overfit import page as topic
from dtlab.topics.overfit.board import OPEN_TEST
from dtlab.ui import chrome, pictures, state

SLIDERS = ("max_depth", "min_samples_leaf")
MOST_LOOKS = 40  # in the URL
HELD_OUT = {
    "validation": "the **validation rows**, held out for this.",
    "test": "here, your own **test rows**. Once they have chosen a setting, their score for it is "
    "a little too hopeful.",
}


def on_event(lab: Lab, event: Event) -> None:
    action, value = str(event["action"]), event.get("value")
    if action == OPEN_TEST:
        remember((*all_looks(), topic.look_at(lab)))
        return
    texts = dict(zip(SLIDERS, value, strict=False)) if isinstance(value, list) else {action: value}
    free = [settings.MODEL[name] for name in SLIDERS if name not in state.local(settings.HIDE)]
    state.set(**settings.parse({name: str(text) for name, text in texts.items()}, free)[0])


def all_looks() -> tuple[str, ...]:
    return (*st.session_state.get("dt-test-looks", ()), *state.local(topic.OPENED))


def remember(looks: tuple[str, ...]) -> None:
    """The URL keeps a look across a reload, and the session across Back and other pages."""
    taken = tuple(dict.fromkeys(look for look in looks if look != topic.ANY_SETTING))
    st.session_state["dt-test-looks"] = taken
    linked = state.local(topic.OPENED)
    if not {*taken[-MOST_LOOKS:]} <= {*linked}:
        state.set(opened=(*{*linked} & {topic.ANY_SETTING}, *taken[-MOST_LOOKS:]))


@st.fragment
def page() -> None:
    lab = state.current(**topic.TOPIC.defaults(state.local))
    (picture,) = topic.pictures(lab, state.local, all_looks())
    # A table with too few held-out rows has no board for the sliders to come with.
    dragged = SLIDERS if topic.suits(lab) else ()
    chrome.header("overfit", lab, ("dataset", *SLIDERS), dragged=dragged)
    remember(all_looks())  # after the header has told of any bad value, which this would drop
    pictures.show(
        picture,
        "dt-overfit",
        lambda event: on_event(lab, event),
        waiting="Growing a tree for every setting…",
        remembered={topic.OPENED.name: settings.to_text(all_looks())},
    )
    chrome.footer(
        "overfit",
        [
            (
                "Score 100% on the training rows, and see what it costs",
                "overfit",
                {"dataset": "moons", "max_depth": None},
            ),
            (
                "Tame that same tree with leaf size alone",
                "overfit",
                {"dataset": "moons", "max_depth": None, "min_samples_leaf": 12},
            ),
        ],
        "Going deeper improves the fit to the training rows, pattern and noise alike, so that "
        "score cannot choose a tree. Only rows that it has not seen can: "
        + HELD_OUT[lab.dataset.held_out_name],
    )


page()
