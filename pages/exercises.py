"""Questions that diagnose mistakes, and three guided projects."""

import streamlit as st

from dtlab.exercises.kinds import KINDS
from dtlab.exercises.progress_store import ProgressStore
from dtlab.lab import settings
from dtlab.topics import site_map
from dtlab.topics.exercises.actions import LinkChanges, act, opening
from dtlab.topics.exercises.page import PARTS, Choices, board_of, choices, first_unfinished, part_of
from dtlab.ui import board, chrome, state, widgets
from dtlab.ui.exercises import work


def change_link(changes: LinkChanges) -> None:
    if changes:
        state.clear(*changes, **{name: to for name, to in changes.items() if to is not None})


def part_picker(store: ProgressStore, chosen: Choices) -> None:
    def go(part: str) -> None:
        store.remark = ""
        change_link(opening(first_unfinished(part, store.work, chosen.seed), chosen))

    titles = {part: title for part, (title, _) in PARTS.items()}
    bound = widgets.showing("dt-part", part_of(chosen.task.question), go)
    widgets.switch("Questions or a project", titles, wrap=True, **bound)


@st.fragment
def page() -> None:
    presenting = state.local(settings.PRESENT)
    store = work.demonstration() if presenting else work.own()
    chosen = choices(state.local, store.work)
    question = chosen.task.question
    state.shown(question=question, set=chosen.seed, variant=chosen.task.variant or None)
    chrome.header("exercises")
    with st.container(key="dt-work", horizontal=True, vertical_alignment="center"):
        part_picker(store, chosen)
        st.space("stretch")
        work.controls(store, presenting=presenting)
    with st.spinner("Drawing the question"):
        drawn = board_of(store, chosen)
    board.show(drawn, on_event=lambda event: change_link(act(store, chosen, event)))
    if not presenting:
        work.keep(store)

    taught_on = KINDS[question].page if question in KINDS else "overfit"
    chrome.footer(
        "exercises",
        [
            (f"See it at work: {site_map.page(taught_on).question}", taught_on, {}),
            (
                "Watch every sum worked out on ten loans",
                "grow",
                {"dataset": "loans", "by": "candidate", "step": 1},
            ),
        ],
        "Every number in a tree comes from counting rows. If you can work one split by hand, "
        "you can check any tree.",
    )


page()
