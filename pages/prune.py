"""Cut a grown tree back, weakest branch first."""

from functools import partial

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.player.events import Event
from dtlab.topics.prune import page as topic
from dtlab.topics.prune import rules
from dtlab.topics.prune.crossval import alpha_in_use
from dtlab.topics.prune.rivals import offers
from dtlab.ui import chrome, pictures, state


def on_event(lab: Lab, event: Event) -> None:
    action, value = str(event["action"]), str(event.get("value"))
    if action != "rule":
        params = topic.METHOD, topic.LIMITED, settings.MODEL["ccp_alpha"]
        state.set(**settings.parse({action: value}, params)[0])
    elif not topic.is_fixed(state.local) and (rule := offers(lab).get(value)) is not None:
        state.clear(*rules.UNLIMITED, **rule)


def pruned_tree(lab: Lab) -> dict[str, object]:
    """Every shared setting of it, since another page has other defaults."""
    grown = rules.unpruned(lab, state.local(topic.LIMITED))
    chosen = {**state.resolved().values, **grown.settings, "ccp_alpha": alpha_in_use(lab, grown)}
    differing = {n: value for n, value in chosen.items() if value != settings.SHARED[n].default}
    return differing | {"dataset": chosen["dataset"], "view": "mistakes"}


@st.fragment
def page() -> None:
    lab = state.current(**topic.DEFAULTS)
    if state.local(topic.ALPHA):
        state.clear(topic.ALPHA.name, ccp_alpha=topic.alpha_of(lab, state.local))
    lab, (pruning, by_alpha, rivals) = pictures.of(topic.TOPIC)
    chrome.header("prune", lab, ("dataset", "criterion", "noise"))
    if topic.method_of(lab, state.local) != state.local(topic.METHOD):
        chrome.unsuitable(
            "Reduced-error pruning judges each branch on validation rows, and none of this "
            "table's rows are held out. Hold some out under More, or use a larger table. "
            "Weakest-link pruning needs none, so it is shown instead.",
            offer="diagonal",
        )
    clicked = partial(on_event, lab)
    pictures.show(pruning, "dt-prune", clicked, waiting="Growing the whole tree…")
    onward: list[chrome.Try] = []
    if topic.has_branches(lab, state.local(topic.LIMITED)):
        pictures.show(
            by_alpha,
            "dt-alpha",
            clicked,
            waiting="Growing a tree for each fold…",
            heading="Choosing when to stop cutting",
            lead="Give each leaf a price, α. A branch is cut if it lowers the cost by less than α "
            "for each leaf that it adds. To try a price, deal the training rows into groups called "
            "folds. Grow and prune a tree without one fold, and score it on that fold. Each fold "
            "takes a turn. This is **cross-validation**.",
        )
        pictures.show(
            rivals,
            "dt-rivals",
            clicked,
            waiting="Growing the rival…",
            heading="Pruning against stopping early",
            lead="A stopping rule judges a split before seeing what grows under it, and a depth "
            "limit cuts every branch at the same depth. Pruning sees the whole branch first.",
        )
        onward = [("See the mistakes of the tree at this α", "predict", pruned_tree(lab))]
    chrome.footer(
        "prune",
        [
            *onward,
            (
                "On xor, the tree that stops early never leaves the root",
                "prune",
                {"dataset": "xor", "min_impurity_decrease": 0.03},
            ),
            (
                "Titanic: validation rows cut 186 leaves to 20",
                "prune",
                {"dataset": "titanic", "method": "reduced_error"},
            ),
        ],
        "Grow too much, then cut back. The training rows say which branch is weakest, but only "
        "rows that the tree has not seen can say when to stop.",
    )


page()
