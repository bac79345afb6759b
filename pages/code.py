"""Step through the algorithm's own code as it runs."""

import streamlit as st

from dtlab.data.paths import ROOT
from dtlab.lab import settings
from dtlab.topics.code.page import TOPIC
from dtlab.topics.code.small_table import UNKNOWN_SETTINGS
from dtlab.ui import chrome, pictures, state

NOTEBOOK = ROOT / "course" / "tree.ipynb"


@st.fragment
def page() -> None:
    lab, (run,) = pictures.of(TOPIC)
    chrome.header("code", lab, unused=(*UNKNOWN_SETTINGS, "categorical", "missing"))
    pictures.show(run, "dt-code", waiting="Running the code…")
    if not state.local(settings.PRESENT):
        st.download_button(
            "Download a notebook, and write these functions yourself",
            NOTEBOOK.read_bytes,
            NOTEBOOK.name,
            "application/x-ipynb+json",
            on_click="ignore",
        )
    chrome.footer(
        "code",
        [
            ("Step by call, and watch the stack rise and fall", "code", {"by": "call", "step": 0}),
            (
                "Ask for three rows a leaf, and see candidates skipped",
                "code",
                {"min_samples_leaf": 3, "by": "candidate", "step": 1},
            ),
        ],
        "This is `dtcore/textbook.py`, really running. `grow` finds one question and then calls "
        "itself on each side. Every call has its own rows, and makes one node.",
    )


page()
