"""The corner of a page that is being presented, with the way out."""

import streamlit as st

from dtlab.lab import settings
from dtlab.lessons.links import VERSION
from dtlab.ui import state


def bar() -> None:
    state.local(VERSION)  # so that a link from a newer release gets its notice
    if state.local(settings.PRESENT):
        with st.container(key="dt-presenter", horizontal=True, vertical_alignment="center"):
            name = settings.PRESENT.name
            st.button("Stop presenting", type="tertiary", on_click=state.clear, args=(name,))
