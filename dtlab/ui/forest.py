"""The forest's board in a page."""

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics import guessing
from dtlab.topics.forest.board import COMPARE, FOLLOW, forest_board, row_numbers
from dtlab.topics.forest.errors import GUESSES
from dtlab.ui import board, state

GUESS = guessing.param(GUESSES)
# "moons-17". It names its table, so that it lapses when the table changes.
ROW = settings.text("row")


def show(lab: Lab, row: str, guess: str) -> None:
    prefix = f"{state.resolved().values['dataset']}-"

    def on_event(event: board.Event) -> None:
        value = str(event.get("value"))
        if event["action"] == FOLLOW and value in map(str, row_numbers(lab)):
            state.set(row=prefix + value)
        elif event["action"] == COMPARE:
            st.session_state["dt-compared"] = lab.key
        elif event["action"] == guessing.ACTION and value in (*GUESSES, guessing.SKIP):
            state.set(guess=value)

    with st.spinner("Growing the forest…"):
        followed = {f"{prefix}{number}": number for number in row_numbers(lab)}.get(row)
        drawn = forest_board(lab, followed, guess, st.session_state.get("dt-compared") == lab.key)
    board.show(drawn, "dt-forest", on_event)
