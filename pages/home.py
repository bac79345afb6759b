"""The way into the course, an everyday tree to try, and the pages to explore."""

import streamlit as st

from dtlab.lab import settings
from dtlab.topics import site_map
from dtlab.topics.home.page import UMBRELLA
from dtlab.ui import chrome, pictures, state

# Only the browser knows whether this learner has begun.
BEGIN = """<div class="dt-start">
<p>A decision tree reaches an answer by asking one question after another. This course shows how
a computer finds those questions by itself. You need no background.</p>
<a class="dt-go dt-primary" id="dt-begin" href="./learn?resume">Begin the course</a>
<a href="#explore">Or explore the pages on your own</a>
</div>
<script>try {
  const begun = (work) => Object.keys(JSON.parse(localStorage[work]).lessons ?? {}).length;
  if (Object.keys(localStorage).filter((key) => key.startsWith("dtlab-work:")).some(begun)) {
    document.getElementById("dt-begin").textContent = "Continue the course";
  }
} catch { /* storage is blocked, so nothing was begun */ }</script>"""

chrome.header("home")
presenting = state.local(settings.PRESENT)
if not presenting:
    st.html(BEGIN, unsafe_allow_javascript=True)
pictures.show(UMBRELLA, "dt-home")

if not presenting:
    st.header("Explore on your own", anchor="explore")
    with st.container(key="dt-map", horizontal=True):
        for group, pages in site_map.groups().items():
            with st.container(gap=None):
                st.subheader(group, anchor=False)
                for each in pages:
                    chrome.link(each.title, each.path)
                    st.caption(f"{each.question} {each.blurb}")
