"""The player as one file, to take away."""

import streamlit as st

from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.publish.offline import contents, offline_html
from dtlab.topics.grow.page import TOPIC
from dtlab.ui import board


def player(lab: Lab) -> None:
    with st.spinner("Growing the tree…"):
        scene = scene_of(lab)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download the player",
            lambda: offline_html(scene, f"A tree for {lab.dataset.name}"),
            "tree.html",
            "text/html",
            type="primary",
            on_click="ignore",
        )
        st.markdown(
            f"The player below as one HTML file, which needs no network.  \n**{contents(scene)}**",
            width="content",
        )
    board.show(TOPIC.pictures(lab, lambda param: param.default)[0].board(), "dt-player")
