"""An everyday tree, the names of its parts, and a map of the course."""

import streamlit as st

from dtlab.topics import site_map
from dtlab.topics.home.page import UMBRELLA
from dtlab.ui import chrome, pictures

chrome.header("home")
st.markdown(
    "Each answer picks the next question: try it. "
    "The course shows how a computer finds such questions by itself, from a table."
)
pictures.show(UMBRELLA, "dt-home")

with st.container(key="dt-map", horizontal=True):
    for group, pages in site_map.groups().items():
        with st.container(gap=None):
            st.header(group, anchor=False)
            for each in pages:
                chrome.link(each.question, each.path)
                st.caption(each.blurb)

chrome.footer(
    "home",
    [
        ("Watch a tree grow from ten loans", "grow", {"dataset": "loans"}),
        ("See one memorise noise", "overfit", {"dataset": "moons", "max_depth": None}),
    ],
    "A tree answers by asking. Learning one means choosing its questions, and when to stop.",
)
