"""The visitor's desk, kept in the session, and what every part of Your data does with it."""

import re
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from dtlab.data.dataset import Dataset
from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics.data.boards import lab_on
from dtlab.topics.data.table_draft import TableDraft, csv_file
from dtlab.topics.data.user_tables import SOURCES, Change, UserTables
from dtlab.ui import chrome, state, widgets

SOURCE = settings.choice("source", None, SOURCES)


@dataclass
class Session:
    desk: UserTables = field(default_factory=UserTables)
    waiting: list[Change] = field(default_factory=list)
    uploads: int = 0  # in a widget's key, a count gives a fresh widget
    sheets: int = 0


def session() -> Session:
    found: Session = st.session_state.setdefault("dt-own-tables", Session())
    return found


def later(change: Change) -> None:
    """For callbacks, which cannot show a spinner: `catch_up` makes the change."""
    session().waiting.append(change)


def catch_up(table: Dataset) -> None:
    """`table` is the one in use. Changes to it apply at once; any other is only previewed."""
    kept = session()
    kept.desk.refusal = ""
    with st.spinner("Reading the table…"):
        while kept.waiting:
            if revised := kept.desk.apply(kept.waiting.pop(0), table):
                state.use_own(table := revised)


def source() -> str:
    """The URL's, or else the one that the learner left the page on."""
    desk = session().desk
    desk.source = state.local(SOURCE) or desk.source
    return desk.source


def source_picker(chosen: str) -> None:
    widgets.tabs("Where the table comes from", SOURCES, SOURCE.name, chosen, size="large")


def lab_of(work: TableDraft | None) -> Lab | None:
    if work is None or work.dataset is None:
        return None
    shown = state.resolved()
    return shown.lab if shown.table is work.dataset else lab_on(work.dataset, shown.values)


def onward(work: TableDraft | None) -> None:
    """Download the table, and take it to the other pages."""
    if work is None or work.dataset is None:
        return
    download(work.name, work.frame)
    if state.resolved().table is work.dataset:
        with st.container(key="dt-onward", width="content"):
            chrome.link("Watch it grow", "grow")
    else:
        st.button("Use on every page", type="primary", on_click=state.use_own, args=(work.dataset,))


def download(name: str, frame: pd.DataFrame) -> None:
    stem = re.sub(r"\W+", "-", re.sub(r"\.(csv|tsv|txt|xlsx?)\b", "", name)).strip("-")
    file_name = f"{stem[:80] or 'table'}-dtlab.csv"
    st.download_button(
        "Download CSV", lambda: csv_file(frame), file_name, "text/csv", on_click="ignore"
    )
