"""The menu's way to the course. The reader is a page of its own, which needs no session."""

import streamlit as st

st.html(
    '<p><a href="./learn">Open the course</a></p><script>location.replace("./learn")</script>',
    unsafe_allow_javascript=True,
)
