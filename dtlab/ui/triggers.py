"""What our own components tell the server."""

from typing import Any

import streamlit as st


def heard(key: str, name: str) -> Any:
    """For a component's callback. None if the message comes after its page was left."""
    return st.session_state.get(key, {}).get(name)
