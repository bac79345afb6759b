"""The lessons that a teacher can choose from: their own draft, and those that are served."""

from collections.abc import Sequence

import streamlit as st

from dtlab import escape
from dtlab.lessons import served
from dtlab.lessons.compiler import Compiled, compile_lesson, mistakes_in
from dtlab.lessons.source import LessonSource
from dtlab.ui.teach import draft

DRAFT = "(draft)"  # in place of a slug


def titles() -> dict[str, str]:
    draft.bring_back()
    course = served.lessons.course
    listed = {entry["slug"]: entry["title"] for entry in course.index["lessons"]}
    own = {DRAFT: "The lesson that I am writing"} if draft.source() else {}
    return own | listed | {slug: f"The {slug}" for slug in course.sources if slug not in listed}


def by_slug() -> dict[str, LessonSource]:
    """The draft is among them if it has no mistake."""
    own = draft.source()
    return served.lessons.course.sources | ({own.slug: own} if own and not mistakes_in(own) else {})


def compiled(slugs: Sequence[str]) -> list[Compiled] | None:
    """None, after showing it, if one of them has a mistake."""
    sources = {DRAFT: draft.source(), **served.lessons.course.sources}
    try:
        return [compile_lesson(source) for slug in slugs if (source := sources.get(slug))]
    except ValueError as error:
        st.error(escape.markdown(error))
        return None
