"""A tree, bagging, a forest and boosting on one table, and what each of them mends."""

from functools import partial

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.player.events import Event
from dtlab.topics.ensembles import page as topic
from dtlab.topics.ensembles.bias_variance import FAMILIES
from dtlab.ui import chrome, focus, pictures, state, widgets

HELP = {
    "trees": "How many trees bagging and the random forest grow.",
    "rounds": "How many small trees boosting adds, one after another.",
    "learning_rate": "How much of each new tree is added. A smaller rate needs more rounds.",
    "boost_depth": "The depth of each of boosting's trees.",
}
TAKEAWAYS = {
    "compare": "An ensemble usually beats one tree, but no kind always wins. More trees never "
    "make a forest overfit, while more rounds can make boosting overfit.",
    "importance": "Importance says which features a model relies on, and partial dependence says "
    "which way they push it. Both describe the model, and neither shows a cause.",
    "variance": "Bagging starts from trees with little bias, and averages their variance away. "
    "Boosting starts from trees with little variance, and removes their bias.",
}
TRIES: list[chrome.Try] = [
    (
        "A smaller learning rate needs more rounds, and overfits later",
        "ensembles",
        {"dataset": "diabetes", "learning_rate": 0.01, "rounds": 1000, "model": "boosting"},
    ),
    (
        "How age changed a passenger's chances",
        "ensembles",
        {"dataset": "titanic", "view": "importance", "model": "boosting", "feature": "age"},
    ),
]


def on_event(lab: Lab, event: Event) -> None:
    action, value = event["action"], str(event.get("value"))
    features = {str(at): name for at, name in enumerate(lab.dataset.features.columns)}
    if action == topic.FEATURE.name and value in features:
        state.set(feature=features[value])
    elif action == topic.MODEL.name:
        state.set(**settings.parse({action: value}, [topic.MODEL])[0])


def sliders() -> None:
    hidden = (*state.local(settings.HIDE), *focus.current().varied)
    for name, value in topic.sizes_of(state.local)._asdict().items():
        if name not in hidden:
            label, stops = topic.SLIDERS[name]
            widgets.slider(label, name, stops, value, help=HELP[name], width=168)


@st.fragment
def page() -> None:
    lab, (picture,) = pictures.of(topic.TOPIC)
    view = state.local(topic.VIEW)
    state.local(topic.FEATURE, per_table=True)
    if view == "variance":
        chrome.header("ensembles")
    else:
        chrome.header("ensembles", lab, ("dataset", "max_features"))
    with st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        widgets.tabs("View", topic.VIEWS, topic.VIEW.name, view)
        if view == "variance":
            titles = {name: family.title for name, family in FAMILIES.items()}
            widgets.tabs("Model", titles, topic.FAMILY.name, state.local(topic.FAMILY), wrap=True)
        else:
            with st.container(key="dt-folded", horizontal=True, horizontal_alignment="right"):
                sliders()
    pictures.show(
        picture, f"dt-ensembles-{view}", partial(on_event, lab), waiting="Growing the trees…"
    )
    chrome.footer("ensembles", TRIES, TAKEAWAYS[view])


page()
