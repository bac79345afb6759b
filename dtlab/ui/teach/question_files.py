"""Questions to take away: worksheets with their keys, and quizzes for Moodle and Canvas."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from dtlab.exercises.kinds import KINDS
from dtlab.lessons.course import Course
from dtlab.publish import lms, moodle, qti, question_bank, worksheets
from dtlab.publish.worksheets import Batch
from dtlab.ui.teach import lesson_menu

_EXERCISES = "(exercises)"  # in place of a slug


def sheets() -> None:
    form, preview = st.columns([2, 3], gap="large")
    with form:
        if not (batch := _chosen("Learners", worksheets.VARIANTS, for_a_lesson=1)):
            return
        _sheets_button(batch)
    with preview:
        _preview(batch)


def quiz() -> None:
    form, preview = st.columns([2, 3], gap="large")
    with form:
        if not (batch := _chosen("Variants", lms.VARIANTS, for_a_lesson=lms.VARIANTS)):
            return
        _quiz_buttons(batch)
    with preview:
        _preview(batch)


def sheets_outlet(course: Course) -> None:
    if batch := _of_draft(course, "Learners", 1):
        _sheets_button(batch)


def quiz_outlet(course: Course) -> None:
    if batch := _of_draft(course, "Variants", lms.VARIANTS):
        _quiz_buttons(batch)


def _of_draft(course: Course, label: str, usual: int) -> Batch | None:
    lesson = course.compiled(course.lessons[0].slug)
    return _if_it_asks(Batch(*_numbers(label, usual, "draft"), lessons=(lesson,)))


def _chosen(label: str, usual: int, for_a_lesson: int) -> Batch | None:
    titles = {_EXERCISES: "The exercises", **lesson_menu.titles()}
    slug = st.selectbox(
        "Take the questions from",
        titles,
        format_func=titles.__getitem__,
        key="dt-questions-from",
        persist_state="session",
    )
    if slug != _EXERCISES:
        numbers, lessons = _numbers(label, for_a_lesson, "lesson"), lesson_menu.compiled([slug])
        return _if_it_asks(Batch(*numbers, lessons=tuple(lessons))) if lessons else None
    st.markdown("Every learner gets the same questions with different numbers.")
    numbers = _numbers(label, usual, "kinds")
    kinds = st.pills(
        "Questions",
        list(KINDS),
        selection_mode="multi",
        default=worksheets.USUAL_KINDS,
        format_func=lambda name: KINDS[name].title,
        wrap=True,
        key="dt-kinds",
        persist_state="session",
    )
    if not kinds:
        st.info("Choose at least one question.")
        return None
    return Batch(*numbers, tuple(name for name in KINDS if name in kinds))


def _if_it_asks(batch: Batch) -> Batch | None:
    if not any(lesson.review for lesson in batch.lessons):
        st.info("This lesson has no question that earns a mark.")
        return None
    st.caption("A lesson's exercises get new numbers in each variant. The rest stay as they are.")
    return batch


def _numbers(label: str, usual: int, source: str) -> tuple[int, int]:
    with st.container(horizontal=True):
        variants = st.number_input(
            label,
            1,
            question_bank.MOST_VARIANTS,
            usual,
            key=f"dt-{label.lower()}-{source}",
            persist_state="session",
        )
        seed = st.number_input(
            "Seed",
            0,
            question_bank.MOST_SEED,
            0,
            key="dt-sheet-seed",
            persist_state="session",
            help="The same seed gives the same questions.",
        )
    return variants, seed


def _sheets_button(batch: Batch) -> None:
    name = f"{_stem(batch, 'worksheets')}.zip"
    _download("Download the sheets and keys", lambda: worksheets.zipped(batch), name)
    st.caption(
        "Open sheets.html in a browser and print it: each variant starts a new page. "
        "keys.html has the worked answers, and answers.html lists them for marking."
    )


def _quiz_buttons(batch: Batch) -> None:
    stem = _stem(batch, "quiz")
    _download("Download for Moodle", lambda: moodle.xml([batch.questions]), f"{stem}-moodle.xml")
    st.caption(lms.INTO_MOODLE)
    _download("Download for Canvas", lambda: qti.package([batch.questions]), f"{stem}-qti.zip")
    st.caption(lms.INTO_CANVAS)


def _stem(batch: Batch, what: str) -> str:
    return "-".join([*(each.lesson["slug"] for each in batch.lessons), what, f"seed-{batch.seed}"])


def _download(label: str, content: Callable[[], bytes], name: str) -> None:
    kind = f"application/{name.rpartition('.')[2]}"
    st.download_button(label, content, name, kind, type="primary", on_click="ignore")


def _preview(batch: Batch) -> None:
    shown = st.segmented_control(
        "Preview", ["Sheet", "Key"], default="Sheet", required=True, label_visibility="collapsed"
    )
    draw = worksheets.sheets_html if shown == "Sheet" else worksheets.keys_html
    with st.spinner("Drawing the questions…"):
        first = draw(replace(batch, variants=1))
    st.iframe(first, height=500, alt=f"{shown} of variant 1")
