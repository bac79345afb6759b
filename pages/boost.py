"""Add small trees one round at a time, each correcting those before it."""

from functools import partial

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.player.events import Event
from dtlab.topics.boost import page as topic
from dtlab.topics.boost.board import OPEN
from dtlab.topics.boost.boosted import ADABOOST, GRADIENT, XGBOOST, Recipe, unused_settings
from dtlab.topics.boost.opened import rounds_until
from dtlab.topics.boost.residuals import Residuals
from dtlab.topics.topic import UnsuitableError
from dtlab.ui import chrome, pictures, state, widgets

HELP = {
    "learning_rate": "How much of each new tree is added. A smaller rate needs more rounds.",
    "reg_lambda": "Added to the size of every leaf, which pulls small leaves' values towards 0.",
    "gamma": "A split that gains less than this is pruned, unless a split below it stays.",
    "subsample": "Each round grows its tree on this share of the training rows, drawn afresh.",
}
WIDTHS = {"learning_rate": 190, "subsample": 96, "reg_lambda": 112, "gamma": 84}
TAKEAWAYS = {
    ADABOOST: "Each tree is grown on the weights that the last one left, so it attends to the rows "
    "that are still hard. Trees with a smaller error get a larger say.",
    GRADIENT: "Each tree is fitted to what the sum so far gets wrong. In the end that is only "
    "noise, so choose the number of rounds on validation rows.",
    XGBOOST: "XGBoost is gradient boosting with a price on complexity: λ shrinks the leaves that "
    "hold few rows, and γ prunes the splits that gain little.",
}
TRIES: list[chrome.Try] = [
    (
        "AdaBoost fits two moons with stumps",
        "boost",
        {"method": ADABOOST, "dataset": "moons", "step": 30},
    ),
    (
        "Gradient boosting on classes",
        "boost",
        {"method": GRADIENT, "dataset": "moons", "step": 1},
    ),
    (
        "XGBoost's similarity and gain, worked out on twelve rows",
        "boost",
        {"method": XGBOOST, "dataset": "sine", "size": 12, "round": 1, "step": 1},
    ),
]


def choose_method(method: str) -> None:
    """Each opens at its own depth and rate, and on its own table unless another was chosen."""
    dropped = {"max_depth", topic.RATE.name}
    if state.resolved().values["dataset"] in {each.dataset for each in topic.METHODS.values()}:
        dropped |= {"dataset", *settings.OF_ONE_TABLE}
    hidden = set(state.local(settings.HIDE))
    dropped -= hidden | set(settings.OF_ONE_TABLE if "dataset" in hidden else ())
    state.clear(*dropped, topic.ROUND.name, topic.CLASS.name, settings.STEP.name, method=method)


def slider(name: str, value: float) -> None:
    label = "Subsample" if name == topic.SUBSAMPLE.name else f"{topic.LABELS[name]} `{name}`"
    widgets.slider(label, name, topic.STOPS[name], value, help=HELP[name], width=WIDTHS[name])


def round_controls(lab: Lab, recipe: Recipe, number: int) -> None:
    """The way back from an opened tree and, if its round has several, the choice among them."""
    try:
        rounds = rounds_until(lab, recipe, number)
    except UnsuitableError:
        return
    number = min(number, rounds.found.n_rounds)
    closed = topic.ROUND.name, topic.CLASS.name, settings.BY.name
    st.button(f"← Back to round {number}", on_click=lambda: state.clear(*closed, step=number))
    if isinstance(rounds, Residuals) and len(rounds.names) > 2:
        asked = state.local(topic.CLASS)
        column = rounds.column if asked is None else min(asked, len(rounds.names) - 1)
        st.selectbox(
            "Class",
            range(len(rounds.names)),
            format_func=lambda position: f"The tree for {rounds.names[position]}",
            label_visibility="collapsed",
            width=240,
            **widgets.showing("dt-class", column, lambda chosen: state.set(**{"class": chosen})),
        )
    if recipe.method == GRADIENT and lab.dataset.task == "classification":
        st.caption("Leaves show their mean residual here. The round adds a multiple of it.")


def on_event(event: Event) -> None:
    if event["action"] == OPEN:
        asked, _ = settings.parse({topic.ROUND.name: str(event.get("value"))}, [topic.ROUND])
        state.set(**asked, step=1)


@st.fragment
def page() -> None:
    lab, (picture,) = pictures.of(topic.TOPIC)
    recipe, number = topic.recipe_of(lab, state.local), state.local(topic.ROUND)
    state.local(topic.CLASS, per_table=True)
    names = topic.METHODS[recipe.method].sliders
    sliders = {name: partial(slider, name, getattr(recipe, name)) for name in names}
    chrome.header(
        "boost", lab, ("dataset", "max_depth"), sliders, unused=unused_settings(recipe.method)
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if number is not None:
            round_controls(lab, recipe, number)
        elif topic.METHOD.name not in state.local(settings.HIDE) and not state.local(settings.SHOW):
            titles = {name: method.title for name, method in topic.METHODS.items()}
            chosen = widgets.showing("dt-method", recipe.method, choose_method)
            widgets.switch("Method", titles, **chosen)
    pictures.show(picture, f"dt-boost-{picture.name}", on_event, waiting="Boosting…")
    chrome.footer("boost", TRIES, TAKEAWAYS[recipe.method])


page()
