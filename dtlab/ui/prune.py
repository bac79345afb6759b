"""Prune's three parts, and their clicks."""

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.topics.prune import rules
from dtlab.topics.prune.alpha import alpha_board
from dtlab.topics.prune.rivals import offers, rivals_board
from dtlab.topics.prune.steps import METHODS, REDUCED, WEAKEST, steps_board
from dtlab.ui import board, chrome, state
from dtlab.ui.table_number import TableNumber

METHOD = settings.choice("method", WEAKEST, METHODS)
LIMITED = settings.flag("limited")
ALPHA = TableNumber("alpha", low=0)


def steps(lab: Lab, method: str, limited: bool) -> None:
    if method == REDUCED and not len(lab.split.validation):
        chrome.unsuitable(
            "Reduced-error pruning judges each branch on validation rows, and none of this "
            "table's rows are held out. Hold some out under More, or use a larger table. "
            "Weakest-link pruning needs none, so it is shown instead.",
            offer="diagonal",
        )
        method = WEAKEST

    def on_event(event: board.Event) -> None:
        state.set(**settings.parse({event["action"]: str(event["value"])}, [METHOD, LIMITED])[0])

    with st.spinner("Growing the whole tree…"):
        drawn = steps_board(lab, method, limited)
    board.show(drawn, "dt-prune", on_event)


def has_branches(lab: Lab, limited: bool) -> bool:
    return len(scene_of(rules.unpruned(lab, limited)).tree.leaves) > 1


def choose_alpha(lab: Lab, limited: bool, alpha: float | None) -> None:
    st.subheader("When should the cutting stop?", anchor=False)
    st.markdown(
        "Set a price α, and every branch that earns less than α a leaf is cut. To try a price, "
        "deal the training rows into folds, grow and prune a tree without one fold, and score it "
        "on that fold. Each fold takes a turn: that is cross-validation."
    )
    if alpha is None:
        alpha = lab.settings["ccp_alpha"] or None
    with st.spinner("Growing a tree for each fold…"):
        drawn = alpha_board(rules.unpruned(lab, limited), alpha)
    board.show(drawn, "dt-alpha", lambda event: ALPHA.set(lab, event.get("value")))


def rivals(lab: Lab, limited: bool) -> None:
    fixed = not rules.UNLIMITED.keys().isdisjoint(state.local(settings.HIDE))

    def on_event(event: board.Event) -> None:
        if not fixed and (rule := offers(lab).get(str(event.get("value")))) is not None:
            state.clear(*rules.UNLIMITED, **rule)

    st.subheader("Why not just stop early?", anchor=False)
    st.markdown(
        "A stopping rule judges a split before seeing what grows under it, and a depth limit "
        "cuts every branch at one level. Pruning judges each branch by all that it grew."
    )
    with st.spinner("Growing the rival…"):
        drawn = rivals_board(lab, limited, fixed)
    board.show(drawn, "dt-rivals", on_event)
