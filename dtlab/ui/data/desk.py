"""What every part of Your data does with the visitor's tables."""

import re
from collections.abc import Callable, Collection
from typing import Any, Literal

import pandas as pd
import streamlit as st

from dtlab.data.dataset import Dataset
from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics.data.boards import lab_on
from dtlab.topics.data.table_draft import TableDraft, csv_file
from dtlab.topics.data.user_tables import SOURCES, Change
from dtlab.ui import chrome, state, widgets
from dtlab.ui.data import keeping
from dtlab.ui.data.keeping import fresh_key, session
from dtlab.ui.internals import UploadedFile, release_upload

SOURCE = settings.choice("source", None, SOURCES)


def later(change: Change) -> None:
    """For callbacks, which cannot show a spinner: `catch_up` makes the change."""
    session().waiting.append(change)


def revise(source: str, how: Callable[[TableDraft], TableDraft]) -> None:
    later(lambda tables: tables.change(source, how))


def choosing(
    source: str, key: str, value: object, how: Callable[[TableDraft, Any], TableDraft]
) -> dict[str, Any]:
    """Keywords for a widget that shows one of the table's choices, and changes it by `how`."""
    return widgets.showing(
        f"dt-own-{key}", value, lambda new: revise(source, lambda work: how(work, new))
    )


def uploader(
    label: str, role: str, take: Callable[[str, bytes], None], *, labelled: bool = True
) -> None:
    """Hands a file's name and bytes to `take`, and is then empty again."""
    key = f"dt-upload-{role}-{session().uploader}"

    def on_change() -> None:
        # A click while the file is being read sends it again, and by then it is a DeletedFile.
        if isinstance(file := st.session_state[key], UploadedFile):
            take(file.name, file.getvalue())
            session().uploader = fresh_key()
            release_upload(file)

    visibility: Literal["visible", "collapsed"] = "visible" if labelled else "collapsed"
    st.file_uploader(label, key=key, on_change=on_change, label_visibility=visibility)


def catch_up() -> None:
    """Make the changes that wait, and have other pages and the browser follow."""
    kept = session()
    kept.tables.refusal = ""
    with st.spinner("Reading the table…"):
        while kept.waiting:
            kept.waiting.pop(0)(kept.tables)
    own, before = kept.tables.own, state.brought()
    if own is None or own.dataset is None:
        if before is not None and kept.has_held:
            state.drop_own()
    elif own.dataset is not before:
        if state.asks_for_own():
            follow(own.dataset, ("ccp_alpha",) if _same_target(own.dataset, before) else ())
        else:
            state.replace_own(own.dataset)
    kept.tables.source = state.local(SOURCE) or kept.tables.source
    keeping.save()


def _same_target(dataset: Dataset, other: Dataset | None) -> bool:
    return other is not None and (other.target.name, other.task) == (
        dataset.target.name,
        dataset.task,
    )


def follow(changed: Dataset, holding: Collection[str]) -> None:
    """Use a new version of the table in use, with those choices about it that still hold."""
    held = {name: text for name, text in state.query().items() if name in holding}
    state.use_own(changed)
    if held:
        state.set(**held)


def use(work: TableDraft) -> None:
    if work.dataset is not None:
        session().tables.own = work
        state.use_own(work.dataset)


def in_use(work: TableDraft | None) -> bool:
    return work is not None and work.gives(state.resolved().table)


def source_picker(chosen: str) -> None:
    widgets.tabs("Where the table comes from", SOURCES, SOURCE.name, chosen, size="large")


def lab_of(work: TableDraft | None) -> Lab | None:
    if work is None or work.dataset is None:
        return None
    shown = state.resolved()
    return shown.lab if in_use(work) else lab_on(work.dataset, shown.values)


def onward(work: TableDraft | None) -> None:
    """Download the table, and take it to the other pages."""
    if work is None or work.dataset is None:
        return
    download(work.name, work.frame)
    if in_use(work):
        with st.container(key="dt-onward", width="content"):
            chrome.link("Watch it grow", "grow")
    else:
        st.button("Use on every page", type="primary", on_click=use, args=(work,))


def download(name: str, frame: pd.DataFrame) -> None:
    stem = re.sub(r"\W+", "-", re.sub(r"\.(csv|tsv|txt|xlsx?|arff|tab|data?)\b", "", name)).strip(
        "-"
    )
    file_name = f"{stem[:80] or 'table'}-dtlab.csv"
    st.download_button(
        "Download CSV", lambda: csv_file(frame), file_name, "text/csv", on_click="ignore"
    )
