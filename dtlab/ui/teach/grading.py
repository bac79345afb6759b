"""Mark uploaded hand-ins, as `dtlab grade` marks a folder."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from dtlab.data.errors import DataError
from dtlab.exercises import grading, roster
from dtlab.exercises.handin import MOST_BYTES
from dtlab.exercises.marking import TITLES
from dtlab.exercises.report import INFERRED, Report
from dtlab.exercises.roster import Roster
from dtlab.lessons.marking import mark_scheme
from dtlab.publish import gradebooks
from dtlab.topics.exercises.class_board import class_board
from dtlab.ui import board, notes
from dtlab.ui.teach import lesson_menu
from dtlab.views.numbers import count_of

MOST_FILES = 500
_UPLOADER = "dt-hand-ins"

HandIn = tuple[str, bytes]  # a file's name and contents


@dataclass
class Pile:
    """Kept with the session and not in the shared cache, because it holds learners' names."""

    earlier: list[HandIn] = field(default_factory=list)  # no longer listed by the uploader
    listed: list[HandIn] = field(default_factory=list)
    roster: bytes | None = None
    asked: object = None  # all that `marked` came from
    marked: tuple[Report, bytes] | None = None


def panel() -> None:
    pile: Pile = st.session_state.setdefault("dt-pile", Pile())
    if _UPLOADER not in st.session_state:  # an uploader that leaves the screen drops its files
        pile.earlier, pile.listed = list(dict.fromkeys(pile.earlier + pile.listed)), []
    left, right = st.columns(2)
    uploads = left.file_uploader(
        "Hand-ins",
        accept_multiple_files=True,
        max_upload_size=MOST_BYTES // 10**6,
        key=_UPLOADER,
    )
    pile.listed = [(upload.name, upload.getvalue()) for upload in uploads or ()]
    with right:
        listed = _roster(pile)
    slugs, names, first_try = _assigned()
    with st.container(horizontal=True, vertical_alignment="center"):
        if pile.earlier:
            added = count_of(len(pile.earlier), "hand-in")
            st.button(f"Remove the {added} added earlier", on_click=pile.earlier.clear)
        st.caption(grading.FOR_PRACTICE)
    if not (files := list(dict.fromkeys(pile.earlier + pile.listed))):
        pile.asked = pile.marked = None
        st.markdown(
            "Each learner downloads their work from a lesson or from Exercises, and sends it. "
            "Drop them all here to see who solved what, and the class's commonest mistakes."
        )
        return
    if len(files) > MOST_FILES:
        st.error(f"This page marks up to {MOST_FILES} files. For more, use `dtlab grade`.")
        return
    lessons = lesson_menu.compiled(slugs)
    if lessons is None or listed is None:
        return
    known = lesson_menu.by_slug()
    asked = files, [each.text for each in known.values()], lessons, names, first_try, listed
    if pile.asked != asked or pile.marked is None:
        bar = st.progress(0.0, "Marking")
        scheme = mark_scheme(lessons, names, first_try=first_try, files=files, known=known)
        report = grading.grade(
            files, lambda done: bar.progress(done, "Marking"), scheme=scheme, roster=listed
        )
        pile.asked, pile.marked = asked, (report, class_board(report))
        bar.empty()
    _results(*pile.marked)


def _assigned() -> tuple[list[str], list[str], bool]:
    """The lessons and the exercises that count, and whether only a first try does."""
    titles = lesson_menu.titles()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slugs = st.multiselect(
            "Assigned lessons",
            titles,
            format_func=titles.__getitem__,
            key="dt-assigned-lessons",
            persist_state="session",
        )
        names = st.multiselect(
            "Assigned exercises",
            TITLES,
            format_func=TITLES.__getitem__,
            key="dt-assigned-exercises",
            persist_state="session",
        )
        first_try = st.checkbox(
            "Count first tries only", key="dt-first-try", persist_state="session"
        )
    return slugs, names, first_try


def _roster(pile: Pile) -> Roster | None:
    """None, after saying why, if it cannot be read."""

    def keep() -> None:
        upload = st.session_state["dt-roster"]
        pile.roster = upload.getvalue() if upload else None

    upload = st.file_uploader(
        "Roster, if you have one",
        max_upload_size=roster.MOST_BYTES // 10**6,
        key="dt-roster",
        on_change=keep,
        help="A list exported from Moodle or Canvas, or a name and a student ID on each line.",
    )
    if pile.roster is None:
        return []
    if not upload:
        st.button("Remove the roster added earlier", on_click=setattr, args=(pile, "roster", None))
    try:
        return roster.read_roster(pile.roster)
    except DataError as error:
        notes.notice(str(error), "The roster cannot be read.")
        return None


def _results(report: Report, drawn: bytes) -> None:
    notes.tell([f"Not marked: {problem}" for problem in report.unreadable], alert=True)
    if not report.learners:
        return
    if report.unknown_lesson:
        notes.notice(
            f"These hand-ins answer the lesson “{report.unknown_lesson}”. "
            "To mark them, first open that lesson under Write a lesson."
        )
        return
    if not report.questions:
        st.info("There is nothing to mark, since that lesson has no questions but guesses.")
        return
    inferred = [f"{INFERRED} To change that, choose what was assigned."] * report.inferred
    notes.tell([*inferred, *report.notices, *gradebooks.left_out(report)], alert=False)
    labels = "Download the marks", "Gradebook", "Gradebook for Moodle", "Gradebook for Canvas"
    with st.container(horizontal=True):
        for label, (name, write) in zip(labels, gradebooks.writers().items(), strict=True):
            st.download_button(
                label,
                partial(write, report),
                name,
                "text/csv",
                type="primary" if label == labels[0] else "secondary",
                on_click="ignore",
            )
    board.show(drawn, key="dt-marks")
