"""The choice of experiment, its control and its board."""

from collections.abc import Callable, Mapping

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics import guessing
from dtlab.topics.limits import EXPERIMENTS, experiment_board
from dtlab.topics.limits.experiment import Experiment, UnsuitableError
from dtlab.ui import board, chrome, state, widgets

EXPERIMENT = settings.choice("experiment", "rescale", EXPERIMENTS)
MOST_BUTTONS = 6


def choices(experiment: Experiment) -> tuple[str, str]:
    """The value of the experiment's control, and the guess ("" until one is made)."""
    control = experiment.control
    setting = settings.choice(control.name, control.default, control.options)
    return state.local(setting), state.local(guessing.param(experiment.guesses))


def show(lab: Lab, name: str, setting: str, guess: str) -> None:
    experiment = EXPERIMENTS[name]
    control = experiment.control

    def choose(value: str) -> None:
        if value in control.options:
            state.set(**{control.name: value})

    def on_event(event: board.Event) -> None:
        value = str(event.get("value"))
        if event["action"] != guessing.ACTION:
            choose(value)
        elif value in (*experiment.guesses, guessing.SKIP):
            st.session_state["dt-guessed"] = value, lab.key, setting
            state.set(guess=value)

    # A guess is judged only against the question that it answered.
    made, *about = st.session_state.get("dt-guessed", (None,))
    if guess == made and about != [lab.key, setting]:
        guess = guessing.SKIP

    with st.container(horizontal=True, vertical_alignment="center"):
        titles = {key: each.title for key, each in EXPERIMENTS.items()}
        _picker("experiment", "Experiment", titles, name, _open)
        st.space("stretch")
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            st.markdown(control.label, width="content")
            _picker(control.name, control.label, control.options, setting, choose)
    try:
        with st.spinner("Running the experiment…"):
            drawn = experiment_board(lab, name, setting, guess)
    except UnsuitableError as error:
        chrome.unsuitable(str(error), error.offer)
    else:
        board.show(drawn, f"dt-limits-board-{name}", on_event)


def _open(name: str) -> None:
    """An experiment opens on its own table and depth, unless a lesson or an upload fixed them."""
    kept = set(state.local(settings.HIDE))
    if state.resolved().values["dataset"] == settings.OWN:
        kept.add("dataset")
    if "dataset" in kept:
        kept.update(settings.OF_ONE_TABLE)
    shared = {"dataset", "max_depth", *settings.OF_ONE_TABLE} - kept
    state.clear("guess", *shared, *(each.control.name for each in EXPERIMENTS.values()))
    state.set(experiment=name)


def _picker(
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
