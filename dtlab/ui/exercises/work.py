"""Keeping a learner's work: the browser's storage, their name, and the hand-in."""

from pathlib import Path
from typing import Literal

import streamlit as st

from dtlab import escape
from dtlab.exercises import handin
from dtlab.exercises.handin import HandInError
from dtlab.exercises.progress_store import ProgressStore
from dtlab.topics.exercises.page import describe
from dtlab.ui import notes, state, triggers
from dtlab.ui.internals import UploadedFile

_STORAGE, _NAME, _UPLOAD, _LOADED = "dt-storage", "dt-learner", "dt-hand-in", "dt-loaded"
_STUDENT, _DEMONSTRATION = "dt-student", "dt-demonstration"
_SCRIPT = Path(__file__).with_name("storage.js").read_text(encoding="utf-8")


def own() -> ProgressStore:
    """This tab's work, with the browser's latest report taken in."""
    st.session_state.pop(_DEMONSTRATION, None)
    found: ProgressStore = st.session_state.setdefault("dt-progress", ProgressStore())
    report = triggers.heard(_STORAGE, "report")
    if isinstance(report, dict) and report != st.session_state.get("dt-report"):
        st.session_state["dt-report"] = report
        found.hear(report)
    return found


def demonstration() -> ProgressStore:
    """A presenter starts with no answers at each visit, whatever was rehearsed."""
    came_from = state.left()
    kept = st.session_state.get(_DEMONSTRATION)
    if not kept or kept[0] is not came_from:
        kept = st.session_state[_DEMONSTRATION] = came_from, ProgressStore()
    found: ProgressStore = kept[1]
    return found


def keep(mine: ProgressStore) -> None:
    storage = st.components.v2.component("dtlab_storage", js=_SCRIPT)
    with st.container(key="dt-unseen-work"):
        storage(key=_STORAGE, data=mine.orders(), on_report_change=lambda: None)


def controls(mine: ProgressStore, *, presenting: bool) -> None:
    if presenting:
        st.caption("Answers are not saved while presenting.", width="content")
        return
    _status(mine)
    look: Literal["primary", "secondary"] = "primary" if mine.work.needs_download else "secondary"
    with st.popover("Hand in", type=look, key="dt-hand-in-menu"):
        _hand_in(mine)
    with st.popover("Saved work"):
        _saved_work(mine)


def _status(mine: ProgressStore) -> None:
    name = mine.work.name
    if not mine.can_store:
        warning = "**This browser is not saving your work.** Download it under “Hand in”."
        st.markdown(f":red[{warning}]", width="content")
    elif mine.work.needs_download:
        st.text(f"{name}: not handed in yet" if name else "Not handed in yet", width="content")
    else:
        st.text(name, width="content")


def _hand_in(mine: ProgressStore) -> None:
    work = mine.work
    name, number = (f"{field}-{work.id}-{work.name_changes}" for field in (_NAME, _STUDENT))

    def rename() -> None:
        mine.rename(st.session_state[name], st.session_state[number])

    st.caption(
        "The file holds all of your answers. Give it to your teacher, or keep it as a copy: "
        "a browser may clear saved work, and Safari does so after a week away."
    )
    with st.form("dt-name", border=False):
        st.text_input("Your name", work.name, handin.LONGEST_NAME, name)
        st.text_input("Student ID, if you have one", work.student_id, handin.LONGEST_NAME, number)
        st.form_submit_button("Save name", on_click=rename)
    st.download_button(
        f"Download {escape.markdown(handin.file_name(work))}" if work.name else "Download",
        lambda: handin.dump(mine.work.as_downloaded()),
        handin.file_name(work),
        "application/json",
        type="primary",
        on_click=mine.note_download,
        disabled=not work.name,
    )


def _saved_work(mine: ProgressStore) -> None:
    st.caption(
        "Your work is saved in this browser, where anyone who uses it can open it. "
        "On a shared computer, download your hand-in and then remove it."
    )
    st.file_uploader(
        "Load a hand-in",
        key=_UPLOAD,
        max_upload_size=handin.MOST_BYTES // 10**6,
        on_change=_load,
        args=(mine,),
    )
    if st.session_state.get(_UPLOAD) and (outcome := st.session_state.get(_LOADED)):
        loaded, message = outcome
        notes.tell([message], alert=not loaded)
    for other in mine.others():
        label = f"Switch to {escape.markdown(describe(other))}"
        st.button(label, key=f"dt-resume-{other.id}", on_click=mine.resume, args=(other.id,))
    if not mine.work.is_empty:
        st.button("Start as someone new", on_click=mine.start_afresh)
        with st.expander("Remove my work from this browser"):
            st.button("Remove it for good", on_click=mine.remove)


def _load(mine: ProgressStore) -> None:
    if not isinstance(upload := st.session_state[_UPLOAD], UploadedFile):
        return
    before = mine.work
    try:
        mine.load(upload.getvalue())
    except HandInError as error:
        st.session_state[_LOADED] = False, f"{upload.name} {error}. Your work is unchanged."
        return
    aside = (
        " Your earlier work is still saved."
        if before.id in mine.stored.keys() - {mine.work.id}
        else ""
    )
    st.session_state[_LOADED] = True, f"Loaded: {describe(mine.work)}.{aside}"
