"""Show a board in a page."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dtlab.data import limits
from dtlab.ui import triggers
from dtlab.ui.assets import PLAYER_ADDRESS

Event = dict[str, Any]

# The player comes as a file, so that a rerun sends only the board.
_LOADER = f"""
export default async function (component) {{
  component.parentElement.latestCall = component;
  const {{ mount, ready }} = await import(new URL("{PLAYER_ADDRESS}", location.href));
  await ready;
  // Calls that waited resume in any order, and Streamlit at once cleans up an overtaken one.
  if (component.parentElement.latestCall === component) return mount(component);
}}
"""
# Plotly's layout breaks inside a shadow DOM, hence no isolation.
_component = st.components.v2.component("dtlab_board", js=_LOADER, isolate_styles=False)


def show(board: bytes, key: str = "board", on_event: Callable[[Event], None] | None = None) -> None:
    """`on_event` runs before the rerun that a click in the board sets off."""

    def deliver() -> None:
        if on_event is None or not (sent := triggers.heard(key, "event")):
            return
        # Each message repeats the latest events, so quick clicks all arrive, and once each.
        heard = st.session_state.setdefault(f"{key}-heard", {})
        for number, event in enumerate(sent["latest"], sent["count"] - len(sent["latest"]) + 1):
            if heard.get("sender") != sent["sender"] or number > heard["number"]:
                heard.update(sender=sent["sender"], number=number)
                on_event(event)

    limits.check_board(len(board))
    _component(key=key, data=board, on_event_change=deliver)
