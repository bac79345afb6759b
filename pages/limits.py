"""Six short experiments on what a tree shrugs off and what fools it."""

from collections.abc import Callable, Mapping

import streamlit as st

from dtlab.lab import settings
from dtlab.topics import guessing
from dtlab.topics.limits.page import EXPERIMENT, EXPERIMENTS, TOPIC, setting_of
from dtlab.ui import chrome, pictures, state, widgets

MOST_BUTTONS = 6


def open_experiment(name: str) -> None:
    """An experiment opens on its own table and depth, unless a lesson or an upload fixed them."""
    kept = set(state.local(settings.HIDE))
    if state.resolved().values["dataset"] == settings.OWN:
        kept.add("dataset")
    if "dataset" in kept:
        kept.update(settings.OF_ONE_TABLE)
    shared = {"dataset", "max_depth", *settings.OF_ONE_TABLE} - kept
    state.clear(guessing.PARAMETER, *shared, *(each.control.name for each in EXPERIMENTS.values()))
    state.set(experiment=name)


def picker(
    name: str, label: str, options: Mapping[str, str], value: str, choose: Callable[[str], None]
) -> None:
    bound = widgets.showing(f"dt-limits-{name}", value, choose)
    if len(options) <= MOST_BUTTONS:
        widgets.switch(label, options, wrap=True, **bound)
    else:
        st.selectbox(
            label,
            options,
            format_func=options.__getitem__,
            label_visibility="collapsed",
            width=110,
            **bound,
        )


@st.fragment
def page() -> None:
    lab, (picture,) = pictures.of(TOPIC)
    name = state.local(EXPERIMENT)
    experiment = EXPERIMENTS[name]
    control = experiment.control

    def choose(value: str) -> None:
        if value in control.options:
            state.set(**{control.name: value})

    chrome.header("limits", lab, experiment.header)
    with st.container(horizontal=True, vertical_alignment="center"):
        titles = {key: each.title for key, each in EXPERIMENTS.items()}
        picker("experiment", "Experiment", titles, name, open_experiment)
        st.space("stretch")
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            st.markdown(control.label, width="content")
            picker(control.name, control.label, control.options, setting_of(state.local), choose)
    pictures.show(
        picture,
        f"dt-limits-board-{name}",
        lambda event: choose(str(event.get("value"))),
        waiting="Running the experiment…",
    )
    if picture.guesses[0].made(state.local):
        shown = {"experiment": name, "guess": guessing.SKIP}
        tries = [(label, "limits", {**shown, **values}) for label, values in experiment.tries]
        chrome.footer("limits", tries, experiment.takeaway)
    else:  # the tries and the take-away would give the answer away
        chrome.footer("limits")


page()
