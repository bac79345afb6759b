"""Overfit's clicks, and the test rows that stay sealed until the learner commits."""

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics.overfit.board import unsealed
from dtlab.ui import board, state
from dtlab.views.numbers import count_of

_SETTINGS = ("max_depth", "min_samples_leaf")


def set_from_click(event: board.Event) -> None:
    action, value = event["action"], event.get("value")
    texts = dict(zip(_SETTINGS, value or (), strict=False)) if action == "both" else {action: value}
    asked = {name: str(text) for name, text in texts.items()}
    free = [settings.MODEL[name] for name in _SETTINGS if name not in state.local(settings.HIDE)]
    state.set(**settings.parse(asked, free)[0])


def sealed_test(lab: Lab) -> None:
    if not len(lab.split.test):
        return
    looks: list[tuple[object, ...]] = st.session_state.setdefault("dt-test-looks", [])
    rows = lab.but(**{name: param.default for name, param in settings.MODEL.items()}).key
    earlier = [key for its_rows, key in looks if its_rows == rows]
    with st.container(key="dt-sealed", horizontal=True, vertical_alignment="center"):
        st.button(
            "Commit to this setting",
            on_click=looks.append,
            args=((rows, lab.key),),
            disabled=lab.key in earlier,
        )
        if lab.key in earlier:
            again = (
                f" That is look {len(earlier)}: a test that steers your choice is no longer fair."
            )
            st.markdown(unsealed(lab) + (again if len(earlier) > 1 else ""))
        else:
            sealed = count_of(len(lab.split.test), "test row is", "test rows are")
            st.markdown(
                f"{sealed} sealed. Nothing above has seen them: choose first, then look once."
            )
