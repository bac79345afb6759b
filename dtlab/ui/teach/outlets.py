"""The ways in which a draft reaches learners. Each takes a course of that one lesson."""

from collections.abc import Callable

import streamlit as st

from dtlab.lessons.course import Course
from dtlab.publish import scorm, site
from dtlab.ui import notes, widgets
from dtlab.ui.teach import question_files, rooms


def panel(course: Course) -> None:
    chosen = next(iter(OUTLETS))
    if len(OUTLETS) > 1:
        widgets.switch("Publish as", {n: n for n in OUTLETS}, default=chosen, key="dt-outlet")
        chosen = st.session_state["dt-outlet"]
    OUTLETS[chosen](course)


def _zip_button(label: str, file_name: str, make: Callable[[], bytes]) -> None:
    st.download_button(label, make, file_name, "application/zip", on_click="ignore")


def site_button(course: Course, name: str, label: str) -> None:
    st.markdown(f"Unzip it on any web server, or hand it out. Learners open `{site.INDEX}`.")
    _zip_button(label, f"{name}-site.zip", lambda: site.zipped(site.files(course)))


def _site(course: Course) -> None:
    notes.tell(site.contents(course), alert=False)
    site_button(course, course.lessons[0].slug, "Download the site")


def scorm_button(course: Course, name: str, label: str) -> None:
    st.markdown(scorm.INTO_AN_LMS)
    _zip_button(label, f"{name}-scorm.zip", lambda: site.zipped(scorm.files(course)))


def _scorm(course: Course) -> None:
    notes.tell(site.contents(course), alert=False)
    scorm_button(course, course.lessons[0].slug, "Download the SCORM package")


OUTLETS: dict[str, Callable[[Course], None]] = {
    "A site": _site,
    "A room": rooms.outlet,
    "SCORM": _scorm,
    "LMS quiz": question_files.quiz_outlet,
    "Worksheets": question_files.sheets_outlet,
}
