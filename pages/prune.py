"""Cut a grown tree back, weakest branch first."""

import streamlit as st

from dtlab.ui import chrome, prune, state


@st.fragment
def page() -> None:
    lab = state.current(dataset="diagonal", size=120, noise=0.3, max_depth=None)
    method, limited = state.local(prune.METHOD), state.local(prune.LIMITED)
    alpha = prune.ALPHA.get(lab)
    chrome.header("prune", lab, ("dataset", "criterion", "noise"))
    prune.steps(lab, method, limited)
    if prune.has_branches(lab, limited):
        prune.choose_alpha(lab, limited, alpha)
        prune.rivals(lab, limited)
    chrome.footer(
        "prune",
        [
            (
                "xor: stopping early quits at the root (see the last panel)",
                "prune",
                {"dataset": "xor", "min_impurity_decrease": 0.03},
            ),
            (
                "Titanic: validation rows cut 186 leaves to 20",
                "prune",
                {"dataset": "titanic", "method": "reduced_error"},
            ),
        ],
        "Grow too much, then cut back. The training rows say which branch is weakest, but only "
        "rows that the tree has not seen can say when to stop.",
    )


page()
