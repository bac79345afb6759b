"""Things to take away: worksheets, and the player as one file."""

from dataclasses import replace

import streamlit as st

from dtlab.exercises.kinds import KINDS
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.publish import question_bank, worksheets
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


def sheets() -> None:
    form, preview = st.columns([2, 3], gap="large")
    with form:
        st.markdown("Every learner gets the same questions with different numbers.")
        with st.container(horizontal=True):
            variants = st.number_input(
                "Learners",
                1,
                question_bank.MOST_VARIANTS,
                worksheets.VARIANTS,
                key="dt-variants",
                persist_state="session",
            )
            seed = st.number_input(
                "Seed",
                0,
                question_bank.MOST_SEED,
                0,
                key="dt-sheet-seed",
                persist_state="session",
                help="The same seed gives the same sheets.",
            )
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
            return
        batch = worksheets.Batch(variants, seed, tuple(name for name in KINDS if name in kinds))
        st.download_button(
            "Download the sheets and keys",
            lambda: worksheets.zipped(batch),
            f"worksheets-seed-{seed}.zip",
            "application/zip",
            type="primary",
            on_click="ignore",
        )
        st.caption(
            "Open sheets.html in a browser and print it: each variant starts a new page. "
            "keys.html has the worked answers, and answers.html lists them for marking."
        )
    with preview:
        shown = st.segmented_control(
            "Preview",
            ["Sheet", "Key"],
            default="Sheet",
            required=True,
            label_visibility="collapsed",
        )
        draw = worksheets.sheets_html if shown == "Sheet" else worksheets.keys_html
        with st.spinner("Drawing the questions…"):
            first = draw(replace(batch, variants=1))
        st.iframe(first, height=500, alt=f"{shown} of variant 1")
