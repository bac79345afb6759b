"""When the app is hosted for others, Teach needs the teacher's key."""

import streamlit as st

from dtlab import escape
from dtlab.room import folder, site
from dtlab.ui import hosts, internals

_TYPED = "dt-teacher-key-typed"


def is_needed() -> bool:
    """Behind a proxy every visitor seems to come from this computer, so none is trusted for it."""
    return hosts.public is not None or internals.listening_host() not in hosts.LOOPBACK


def is_teacher() -> bool:
    return _needs_no_typing() or bool(st.session_state.get(_TYPED))


def admits() -> bool:
    if is_teacher() and not _needs_no_typing():
        hand_to_browser()
    return is_teacher()


def _needs_no_typing() -> bool:
    return not is_needed() or folder.holds_key(st.context.cookies)


def ask() -> None:
    st.markdown(
        "This app is hosted for others, so this page needs the teacher's key. Open the link marked "
        "**Teach** that `dtlab` printed when it started, or type the key that ends it."
    )
    with st.form("dt-teacher-key", border=False, width=420):
        typed = st.text_input("The teacher's key", type="password")
        if st.form_submit_button("Open Teach", type="primary"):
            if folder.is_teacher_key(typed):
                st.session_state[_TYPED] = True
                st.rerun()
            st.error("That is not the key.")


def hand_to_browser() -> None:
    """As a cookie, so that a link to a room need not hold it."""
    body = escape.json_in_script(folder.teacher_key())
    script = f'<script>fetch("./{site.SIGN_IN}", {{method: "POST", body: {body}}})</script>'
    st.html(script, unsafe_allow_javascript=True)
