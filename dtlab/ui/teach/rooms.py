"""Open a room, and find those that were opened before."""

from datetime import datetime

import streamlit as st

from dtlab import escape
from dtlab.lessons import served
from dtlab.lessons.course import Course
from dtlab.lessons.source import LessonSource
from dtlab.room import site
from dtlab.room.opening import open_room
from dtlab.room.store import RoomEntry, StoreError, stored_rooms
from dtlab.ui.teach import draft, key

DRAFT = ""  # in place of a slug
_OPENED = "dt-room-opened"


def panel() -> None:
    draft.bring_back()
    course, own = served.lessons.course, draft.source()
    titles = {entry["slug"]: entry["title"] for entry in course.index["lessons"]}
    titles = {"workshop": "The 90-minute workshop", "demo": "The 15-minute demo", **titles}
    titles = {DRAFT: "The lesson that I am writing", **titles} if own else titles
    st.markdown(
        "In a room, learners answer on their phones, and the projector shows what the class "
        "thinks. They need no account."
    )
    slug = st.selectbox("Lesson", titles, format_func=titles.__getitem__, width=420)
    _opener(own if own and slug == DRAFT else course.sources[slug], "panel")
    try:
        rooms = stored_rooms()
    except (StoreError, OSError) as error:
        st.error(escape.markdown(error))
        return
    if rooms:
        key.hand_to_browser()
        st.markdown("**Your rooms**")
        st.html(f"<ul>{''.join(f'<li>{_links(room)}</li>' for room in rooms)}</ul>")


def outlet(course: Course) -> None:
    """For the draft's Publish menu."""
    st.markdown("Learners answer on their phones. The room keeps this lesson as it is now.")
    _opener(course.lessons[0], "outlet")
    opened = st.session_state.get(_OPENED)
    for room in (room for room in (stored_rooms() if opened else ()) if room.code == opened):
        key.hand_to_browser()
        st.html(f"<p>{_links(room)}</p>")


def _opener(source: LessonSource, where: str) -> None:
    asks_id = st.checkbox("Ask each learner for a student ID", key=f"dt-room-id-{where}")
    if st.button("Open a room", type="primary", key=f"dt-room-open-{where}"):
        try:
            st.session_state[_OPENED] = code = open_room(source, asks_id)
        except (ValueError, OSError) as error:
            st.error(escape.markdown(error))
        else:
            st.success(f"Room {code} is open. Go to its teacher's view, below.")


def _links(room: RoomEntry) -> str:
    opened = datetime.fromtimestamp(room.opened).astimezone()
    links = " · ".join(
        f'<a href="./{page}?code={room.code}" target="_blank">{name}</a>'
        for page, name in ((site.TEACHER, "Teacher's view"), (site.PROJECTOR, "Projector"))
    )
    state = f"opened {opened.day} {opened:%B %Y at %H:%M}{', now closed' * bool(room.closed)}"
    return f"<b>{room.code}</b> {escape.html(room.title)} ({state}): {links}"
