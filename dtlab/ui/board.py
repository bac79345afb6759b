"""Show a board in a page."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dtlab.ui.assets import PREFIX

Event = dict[str, Any]

# The modules come as files, so that a rerun sends only the board.
_LOADER = f"""
export default async function (component) {{
  const {{ mountInStreamlit }} = await import(location.origin + "{PREFIX}/streamlit.js");
  return mountInStreamlit(component);
}}
"""
# Plotly's layout breaks inside a shadow DOM, hence no isolation.
_component = st.components.v2.component("dtlab_board", js=_LOADER, isolate_styles=False)


def show(board: bytes, key: str = "board", on_event: Callable[[Event], None] | None = None) -> None:
    """`on_event` runs before the rerun that a click in the board sets off."""

    def deliver() -> None:
        if on_event is not None and (event := st.session_state[key].get("event")):
            on_event(event)

    _component(key=key, data=board, on_event_change=deliver)
