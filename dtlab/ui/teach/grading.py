"""Mark uploaded hand-ins, as `dtlab grade` marks a folder."""

from dataclasses import dataclass, field

import streamlit as st

from dtlab.exercises import grading
from dtlab.exercises.handin import MOST_BYTES
from dtlab.exercises.report import Report
from dtlab.topics.exercises.class_board import class_board
from dtlab.ui import board, notes
from dtlab.views.numbers import count_of

MOST_FILES = 500
_UPLOADER = "dt-hand-ins"

HandIn = tuple[str, bytes]  # a file's name and contents


@dataclass
class Pile:
    """Kept with the session and not in the shared cache, because it holds learners' names."""

    earlier: list[HandIn] = field(default_factory=list)  # no longer listed by the uploader
    listed: list[HandIn] = field(default_factory=list)
    marked: tuple[list[HandIn], Report, bytes] | None = None


def panel() -> None:
    pile: Pile = st.session_state.setdefault("dt-pile", Pile())
    if _UPLOADER not in st.session_state:  # an uploader that leaves the screen drops its files
        pile.earlier, pile.listed = list(dict.fromkeys(pile.earlier + pile.listed)), []
    uploads = st.file_uploader(
        "Hand-ins from the Exercises page",
        accept_multiple_files=True,
        max_upload_size=MOST_BYTES // 10**6,
        key=_UPLOADER,
    )
    pile.listed = [(upload.name, upload.getvalue()) for upload in uploads or ()]
    with st.container(horizontal=True, vertical_alignment="center"):
        if pile.earlier:
            added = count_of(len(pile.earlier), "hand-in")
            st.button(f"Remove the {added} added earlier", on_click=pile.earlier.clear)
        st.caption(grading.FOR_PRACTICE)
    if not (files := list(dict.fromkeys(pile.earlier + pile.listed))):
        pile.marked = None
        st.markdown(
            "Each learner chooses **Hand in** on the Exercises page and sends you the file. "
            "Drop them all here to see who solved what, and the class's commonest mistakes."
        )
        return
    if len(files) > MOST_FILES:
        st.error(f"This page marks up to {MOST_FILES} files. For more, use `dtlab grade`.")
        return
    if pile.marked is None or pile.marked[0] != files:
        bar = st.progress(0.0, "Marking")
        report = grading.grade(files, lambda done: bar.progress(done, "Marking"))
        pile.marked = files, report, class_board(report)
        bar.empty()
    _, report, drawn = pile.marked
    notes.tell([f"Not marked: {problem}" for problem in report.unreadable], alert=True)
    notes.tell(report.notices, alert=False)
    if report.learners:
        st.download_button(
            "Download the marks",
            report.csv,
            "marks.csv",
            "text/csv",
            type="primary",
            on_click="ignore",
        )
        board.show(drawn, key="dt-marks")
