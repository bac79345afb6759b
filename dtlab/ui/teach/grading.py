"""Mark uploaded hand-ins, as `dtlab grade` marks a folder."""

import streamlit as st

from dtlab.exercises import grading
from dtlab.exercises.class_board import class_board
from dtlab.exercises.handin import MOST_BYTES
from dtlab.ui import board, notes

MOST_FILES = 500


def panel() -> None:
    uploads = st.file_uploader(
        "Hand-ins from the Exercises page",
        accept_multiple_files=True,
        max_upload_size=MOST_BYTES // 10**6,
        key="dt-hand-ins",
    )
    st.caption(grading.FOR_PRACTICE)
    if not uploads:
        st.markdown(
            "Each learner chooses **Hand in** on the Exercises page and sends you the file. "
            "Drop them all here to see who solved what, and the class's commonest mistakes."
        )
        return
    if len(uploads) > MOST_FILES:
        st.error(f"This page marks up to {MOST_FILES} files. For more, use `dtlab grade`.")
        return
    # Kept with the session and not in the shared cache, because it holds learners' names.
    batch = [upload.file_id for upload in uploads]
    if st.session_state.get("dt-graded", [None])[0] != batch:
        bar = st.progress(0.0, "Marking")
        files = [(upload.name, upload.getvalue()) for upload in uploads]
        report = grading.grade(files, lambda done: bar.progress(done, "Marking"))
        st.session_state["dt-graded"] = batch, report, class_board(report), report.csv()
        bar.empty()
    _, report, drawn, csv = st.session_state["dt-graded"]
    notes.tell([f"Not marked: {problem}" for problem in report.unreadable], alert=True)
    if report.learners:
        st.download_button(
            "Download the marks", csv, "marks.csv", "text/csv", type="primary", on_click="ignore"
        )
        board.show(drawn, key="dt-marks")
