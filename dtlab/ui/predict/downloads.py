"""A button for each export. No file is made until its button is pressed."""

from functools import partial

import streamlit as st

from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.publish import sklearn_script
from dtlab.publish.exports import FORMATS
from dtlab.ui import notes

GROUPS = {
    "To show": ("svg", "png", "pdf", "dot", "html"),
    "To use": ("rules", "python", "sql", "sklearn"),
}


def downloads(lab: Lab) -> None:
    with st.spinner("Growing the tree…"):
        scene = scene_of(lab)
    for column, (heading, names) in zip(st.columns(2), GROUPS.items(), strict=True):
        with column.container(border=True, height="stretch"):
            st.markdown(f"**{heading}**")
            for name in names:
                chosen = FORMATS[name]
                refusal = chosen.refusal(scene)
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    st.download_button(
                        chosen.label,
                        partial(chosen.make, lab, scene),
                        chosen.file_name,
                        chosen.mime,
                        on_click="ignore",
                        disabled=bool(refusal),
                        width=125,
                    )
                    notes.quiet(refusal or f"{chosen.about} {chosen.rows(lab, scene)}")
    reasons = "".join(f"\n- {reason}" for reason in sklearn_script.differences(scene))
    st.markdown(f"**Where scikit-learn can differ, on this table with these settings**\n{reasons}")
