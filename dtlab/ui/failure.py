"""What a visitor sees when a page fails: plain words, and a way out."""

import streamlit as st

from dtlab.data.errors import DataError
from dtlab.ui import notes, state

UNEXPECTED = (
    "This page could not be drawn. The fault is the app's, not yours, and the details are in the "
    "terminal that runs it. Your table and your saved work are safe."
)
WAY_OUT = "Open this page with its usual settings"


def show(error: Exception) -> bool:
    """True if Streamlit need not show the error too, as it does when details are asked for."""
    is_about_data = isinstance(error, DataError)
    notes.notice(str(error) if is_about_data else UNEXPECTED)
    st.button(WAY_OUT, type="primary", on_click=state.forget)
    return is_about_data or st.get_option("client.showErrorDetails") != "full"
