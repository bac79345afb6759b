"""The visitor's tables: held in the session, and kept in their browser for when it ends."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from dtlab.topics.data import saved_tables
from dtlab.topics.data.saved_tables import SavedTablesError
from dtlab.topics.data.user_tables import Change, UserTables
from dtlab.ui import browser_store, notes, state

_SESSION = "dt-own-tables"
PRIVACY = (
    "Your table is kept in this browser, where anyone who uses it can open it. "
    "The server holds it in memory only."
)


def fresh_key() -> str:
    """For a widget that must start empty, even after a restart of the server."""
    return uuid4().hex


@dataclass
class TablesSession:
    tables: UserTables = field(default_factory=UserTables)
    waiting: list[Change] = field(default_factory=list)
    uploader: str = field(default_factory=fresh_key)
    editor: str = field(default_factory=fresh_key)
    picked_orders: dict[str, list[str]] = field(default_factory=dict)  # by column, so far
    has_held: bool = False  # whether there has been anything to keep
    unopened: str = ""  # why the browser's copy could not be opened


def session() -> TablesSession:
    if _SESSION not in st.session_state:
        st.session_state[_SESSION] = TablesSession()
    found: TablesSession = st.session_state[_SESSION]
    return found


def _store() -> browser_store.BrowserStore:
    return browser_store.store("tables")


def bring_back(*, needed: bool, then_save: bool) -> bool:
    """Open what the browser kept. False if the page needs it and must wait for the next run."""
    with st.container(key="dt-unseen-store"):
        heard = _store().fetch(wait=needed)
        unseen = st.container()
    state.expect_own(_store().is_large and not heard)
    if not heard and needed:
        st.skeleton(height=400)
        return False
    _open()
    # The page that changes the tables saves them too, but it can be left before it has.
    if heard and then_save:
        with unseen:
            save()
    return True


def _open() -> None:
    kept = session()

    def use(document: Mapping[str, Any]) -> None:
        with st.spinner("Opening your table…"):
            kept.tables = saved_tables.load(document)
        state.replace_own(kept.tables.own.dataset if kept.tables.own else None)

    try:
        _store().open(use)
    except ValueError as error:
        kept.unopened = str(error) if isinstance(error, SavedTablesError) else saved_tables.DAMAGED


def save() -> None:
    kept = session()
    if not kept.tables.is_empty:
        kept.has_held, kept.unopened = True, ""
    with st.container(key="dt-unseen-save"):
        _store().save(saved_tables.dump(kept.tables) if kept.has_held else None)


def notice() -> None:
    kept, cause = session(), browser_store.FAILURES.get(_store().failure)
    if cause and not kept.tables.is_empty:
        notes.notice(
            f"{cause}, so a reload or a long pause will lose your latest changes. "
            "Download the CSV to keep them.",
            "Your table is not being kept.",
        )
    else:
        notes.notice(kept.unopened)


def forget_button() -> None:
    kept = session()
    with st.container(horizontal=True, vertical_alignment="center"):
        if not kept.tables.is_empty or kept.unopened:
            with st.popover("Forget my table"):
                st.markdown("This removes all that you have uploaded, pasted, edited or drawn.")
                st.button("Forget it for good", on_click=_forget)
        st.caption(PRIVACY)


def _forget() -> None:
    st.session_state[_SESSION] = TablesSession(UserTables(session().tables.source))
    _store().erase()
    state.drop_own()
