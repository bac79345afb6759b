"""Show a topic's pictures in its page, and keep the guesses made on them in the URL."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from dtlab.lab.lab import Lab
from dtlab.player.events import Answer, Event
from dtlab.topics import guessing
from dtlab.topics.topic import Picture, Topic, UnsuitableError
from dtlab.ui import board, chrome, focus, state


def of(topic: Topic) -> tuple[Lab, Sequence[Picture]]:
    """Reads the URL. Call it before `chrome.header`, which tells of any bad value."""
    lab = state.current(**topic.defaults(state.local))
    return lab, topic.pictures(lab, state.local)


def show(
    picture: Picture,
    key: str,
    on_event: Callable[[Event], None] | None = None,
    *,
    waiting: str = "Growing the tree…",
    heading: str = "",
    lead: str = "",
    remembered: Mapping[str, str] | None = None,
) -> None:
    """`heading` and `lead` (Markdown) stand above it.

    `remembered` holds parameters of which the session knows more than the link does.
    """
    focused, remembered = focus.current(), remembered or {}
    if not focused.shows(picture):
        return

    def deliver(event: Event) -> None:
        if event["action"] == focus.SLIDE:
            return focused.hear(event)
        answer = Answer.of(event)
        for guess in picture.guesses:
            if answer and answer.question == guess.id:
                _record(guess, answer.value)
        if on_event and not answer:
            on_event(event)
        return None

    for guess in picture.guesses:
        if value := guess.unbound(state.local):
            _record(guess, value)
    if heading:
        st.subheader(heading, anchor=False)
    if lead:
        st.markdown(lead)
    try:
        with st.spinner(waiting):
            drawn = focused.board(picture, remembered)
    except UnsuitableError as error:
        chrome.unsuitable(str(error), error.offer)
        return
    board.show(focused.with_sliders(picture, drawn, remembered), key, deliver)


def _record(guess: guessing.Guess, value: str) -> None:
    if made := guess.recorded(state.local, value):
        state.set(**{guessing.PARAMETER: made})
    else:
        state.clear(guessing.PARAMETER)
