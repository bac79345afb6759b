"""Widgets that show a value kept elsewhere, and report a change to it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from dtlab.ui import state

OnChange = Callable[[Any], None]


def showing(key: str, value: object, on_change: OnChange) -> dict[str, Any]:
    """Keywords for a widget that shows `value` and keeps no state of its own."""
    state.show(key, value)
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def switch(label: str, options: Mapping[str, str], **keywords: Any) -> None:
    """A row of buttons with one pressed. `options` gives each value's words."""
    st.segmented_control(
        label,
        options,
        format_func=options.__getitem__,
        required=True,
        label_visibility="collapsed",
        **keywords,
    )


def tabs(label: str, options: Mapping[str, str], name: str, value: str, **keywords: Any) -> None:
    """A switch between a page's views, kept in the URL parameter `name`."""
    bound = showing(f"dt-{name}", value, lambda chosen: state.set(**{name: chosen}))
    switch(label, options, **bound, **keywords)


def slider(label: str, name: str, stops: Iterable[float], value: float, **keywords: Any) -> None:
    """A slider over some numbers and `value`, kept in the URL parameter `name`."""
    bound = showing(f"dt-{name}", value, lambda chosen: state.set(**{name: f"{chosen:.12g}"}))
    st.select_slider(label, sorted({*stops, value}), format_func="{:g}".format, **bound, **keywords)
