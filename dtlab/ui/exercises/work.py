"""Keeping a learner's work: the browser's storage, their name, and the hand-in."""

from pathlib import Path

import streamlit as st

from dtlab import escape
from dtlab.exercises import handin
from dtlab.exercises.handin import HandInError, Submission
from dtlab.exercises.progress_store import ProgressStore
from dtlab.ui import notes
from dtlab.ui.internals import UploadedFile
from dtlab.views.numbers import count_of

_STORAGE, _NAME, _UPLOAD, _LOADED = "dt-storage", "dt-learner", "dt-hand-in", "dt-loaded"
_SCRIPT = Path(__file__).with_name("storage.js").read_text(encoding="utf-8")


def desk() -> ProgressStore:
    """This tab's desk, with the browser's latest report taken in."""
    found: ProgressStore = st.session_state.setdefault("dt-desk", ProgressStore())
    report = (st.session_state.get(_STORAGE) or {}).get("report")
    if isinstance(report, dict) and report != st.session_state.get("dt-report"):
        st.session_state["dt-report"] = report
        found.hear(report)
    return found


def keep(mine: ProgressStore) -> None:
    storage = st.components.v2.component("dtlab_storage", js=_SCRIPT)
    storage(key=_STORAGE, data=mine.orders(), on_report_change=lambda: None)


def describe(work: Submission) -> str:
    answered = {key.question for key, attempt in work.attempts.items() if attempt.answers}
    return f"{work.name or 'No name'}, {count_of(len(answered), 'question')} answered"


def controls(mine: ProgressStore) -> None:
    st.text(mine.work.name, width="content")
    with st.popover("Hand in"):
        _hand_in(mine)
    with st.popover("Saved work"):
        _saved_work(mine)


def _hand_in(mine: ProgressStore) -> None:
    # A form, and a button that names the file: a download would outrun a name still being typed.
    key = f"{_NAME}-{mine.work.id}-{mine.work.name}"
    with (
        st.form("dt-name", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input("Your name", mine.work.name, handin.LONGEST_NAME, key, width=200)
        st.form_submit_button("Save name", on_click=lambda: mine.rename(st.session_state[key]))
    named = bool(mine.work.name)
    st.download_button(
        f"Download {escape.markdown(handin.file_name(mine.work))}" if named else "Download",
        lambda: handin.dump(mine.work),
        handin.file_name(mine.work),
        "application/json",
        on_click="ignore",
        disabled=not named,
    )


def notices(mine: ProgressStore) -> None:
    if not mine.can_store:
        st.warning("This browser is not saving your work. Download the hand-in before you leave.")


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
