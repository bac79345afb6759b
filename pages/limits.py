"""Six short experiments on what a tree shrugs off and what fools it."""

import streamlit as st

from dtlab.topics.guessing import SKIP
from dtlab.topics.limits import EXPERIMENTS
from dtlab.ui import chrome, limits, state


@st.fragment
def page() -> None:
    name = state.local(limits.EXPERIMENT)
    experiment = EXPERIMENTS[name]
    lab = state.current(**experiment.defaults)
    setting, guess = limits.choices(experiment)
    chrome.header("limits", lab, experiment.header)
    limits.show(lab, name, setting, guess)
    if guess:
        shown = {"experiment": name, "guess": SKIP}
        tries = [(label, "limits", {**shown, **values}) for label, values in experiment.tries]
        chrome.footer("limits", tries, experiment.takeaway)
    else:  # the tries and the take-away would give the answer away
        chrome.footer("limits")


page()
