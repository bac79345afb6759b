"""What our own components tell the server."""

from typing import Any

import streamlit as st


def heard(key: str, name: str) -> Any:
    """None if the component is not there, as when its message comes after its page was left."""
    return (st.session_state.get(key) or {}).get(name)
