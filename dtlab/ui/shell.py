"""One run of the app: navigation, styles and the glossary, then the page."""

from pathlib import Path

import streamlit as st

from dtlab import escape
from dtlab.lab import settings
from dtlab.topics import site_map
from dtlab.ui import chrome, state, turns
from dtlab.ui.data import keeping
from dtlab.ui.teach import presenter
from dtlab.views.glossary import TERMS

NAME = "Decision Tree Lab"


def _read(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


_ICON = _read("icon.svg")
_STYLE = f"<style>{_read('app.css')}{_read('shell.css')}{_read('teach/teach.css')}</style>"
# A class, since a :has() rule on the root would restyle the whole page at every step.
_PRESENTING = '<script>document.documentElement.classList.toggle("dt-presenting", {})</script>'
_TERMS = "".join(f"<dt>{escape.html(t)}</dt><dd>{escape.html(m)}</dd>" for t, m in TERMS.items())
# The browser's own popover, which opens with no rerun.
_FIXTURES = (
    '<button class="dt-glossary-button" popovertarget="dt-glossary">Glossary</button>'
    f'<dl id="dt-glossary" popover="auto" tabindex="0" aria-label="Glossary">'
    f"<template>{_TERMS}</template></dl>"
    f"<script>{_read('glossary.js')}{_read('teach/presenter.js')}"
    f"{_read('links.js')}{_read('takeaways.js')}</script>"
)


@turns.turn()
def run() -> None:
    groups: dict[str, list[st.Page]] = {}
    for each in site_map.PAGES:
        groups.setdefault(each.group, []).append(chrome.streamlit_page(each))
    groups[""].append(chrome.streamlit_page(site_map.LEARN))
    page = st.navigation(groups, position="top")
    st.set_page_config(page_title=f"{page.title} · {NAME}", page_icon=_ICON, layout="wide")
    state.arrive(page.url_path)
    st.html(_STYLE)
    presenting = _PRESENTING.format(int(state.local(settings.PRESENT)))
    st.html(_FIXTURES + presenting, unsafe_allow_javascript=True)
    presenter.bar()
    on_data = page.url_path == "data"
    needs_own = state.asks_for_own() and state.linked_table() is None
    if keeping.bring_back(needed=on_data or needs_own, then_save=not on_data):
        page.run()
