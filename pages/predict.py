"""Follow a row down the tree, read the rules, and take the tree away."""

from functools import partial

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.player.events import Event
from dtlab.publish import sklearn_script
from dtlab.publish.exports import FORMATS
from dtlab.topics.predict import page as topic
from dtlab.topics.predict.row import typed_cells
from dtlab.topics.predict.threshold import positive_of
from dtlab.topics.topic import table_key
from dtlab.ui import chrome, focus, notes, pictures, state, widgets

OF_ONE_TABLE = (topic.OF, topic.ROW, topic.CELLS, topic.CELL)
LONGEST_EDIT = 1000
GROUPS = {
    "To show": ("svg", "png", "pdf", "dot", "html"),
    "To use": ("rules", "python", "sql", "mysql", "sklearn"),
}


def downloads(lab: Lab) -> None:
    """No file is made until its button is pressed."""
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


def threshold_controls(lab: Lab) -> None:
    with st.spinner("Growing the tree…"):
        scene = scene_of(lab)
    if len(scene.class_names) < 2:
        return
    hidden = (*state.local(settings.HIDE), *focus.current().varied)
    if topic.POSITIVE.name not in hidden:
        sought = scene.class_names[positive_of(scene, state.local(topic.POSITIVE))]
        bound = widgets.showing("dt-positive", sought, lambda name: state.set(positive=name))
        st.selectbox("Class to find", scene.class_names, width=170, **bound)
    if topic.THRESHOLD.name not in hidden:
        widgets.slider(
            "Threshold",
            topic.THRESHOLD.name,
            (at / 100 for at in range(101)),
            state.local(topic.THRESHOLD),
            help="A row is given the class if its probability is at least this.",
            width=330,
        )


def on_event(lab: Lab, event: Event) -> None:
    action, value = event.get("action"), str(event.get("value", ""))[:LONGEST_EDIT]
    if action == "edit":
        typed = typed_cells(lab.dataset.features.columns, (*state.local(topic.CELLS), value))
        state.set(cells=[f"{name}={text}" for name, text in typed.items()], of=table_key(lab))
    elif action in ("row", "follow"):
        state.clear(topic.CELLS.name, view="row", row=value.strip() or 0, of=table_key(lab))
    elif action == "cell":
        state.set(cell=value, of=table_key(lab))
    elif action == "on":
        state.set(on=value)
    elif action == topic.THRESHOLD.name:
        state.set(**settings.parse({action: value}, [topic.THRESHOLD])[0])


@st.fragment
def page() -> None:
    lab, shown = pictures.of(topic.TOPIC)
    chrome.header("predict", lab)
    for param in (*OF_ONE_TABLE, topic.POSITIVE):
        state.local(param, per_table=True)
    chosen_on = state.local(topic.OF)
    if chosen_on not in ("", table_key(lab)):
        state.clear(*(param.name for param in OF_ONE_TABLE))
    elif not chosen_on and topic.selection(lab, state.local) != topic.Selection():
        state.set(of=table_key(lab))
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.tabs("View", topic.VIEWS, topic.VIEW.name, state.local(topic.VIEW), wrap=True)
        if state.local(topic.VIEW) == "threshold":
            st.space("stretch")
            threshold_controls(lab)
    for picture in shown:
        pictures.show(picture, "dt-predict", partial(on_event, lab), waiting="Working it out…")
    if not shown:
        downloads(lab)
    chrome.footer(
        "predict",
        [
            (
                "A passenger of unknown age is shared between two leaves",
                "predict",
                {
                    "dataset": "titanic",
                    "missing": "fractional",
                    "row": 0,
                    "cells": ("sex=male", "pclass=2"),
                },
            ),
            (
                "A deep tree gives credit to a feature that it does not need",
                "predict",
                {"dataset": "applicants", "max_depth": None, "view": "importance"},
            ),
        ],
        "A prediction is one path of questions, and its probability is only a count of the "
        "training rows that ended in the same leaf. It explains the tree, which may be wrong "
        "about the world.",
    )


page()
