"""The views of the Predict page. Only the one that is shown is worked out."""

from dataclasses import dataclass

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics.predict.decision_path import journey_board
from dtlab.topics.predict.importance import importance_board
from dtlab.topics.predict.misses import misses_board
from dtlab.topics.predict.mistakes import mistakes_board
from dtlab.topics.predict.row import typed_cells
from dtlab.topics.predict.rules import rules_board
from dtlab.ui import board, state, widgets
from dtlab.ui.predict.downloads import downloads

VIEWS = {
    "row": "One row",
    "rules": "Rules",
    "mistakes": "Mistakes",
    "importance": "Importance",
    "download": "Download",
}
VIEW = settings.choice("view", "row", VIEWS)
ON = settings.choice("on", "validation", ("validation", "training"))
ROW = settings.integer("row", None, 0, 10**9)
CELLS = settings.names("cells")
CELL = settings.integer("cell", None, 0, settings.MANY)
OF = settings.text("of")  # the table that the last three were chosen on
LONGEST_EDIT = 1000


@dataclass(frozen=True)
class Asked:
    view: str
    training: bool
    row: int | None
    edits: tuple[str, ...]
    cell: int | None


def asked() -> Asked:
    """Read the page's own parameters. Call it after `state.current` and before the header."""
    if state.local(OF) not in ("", _table()):
        state.clear(OF.name, ROW.name, CELLS.name, CELL.name)
    training = state.local(ON) == "training"
    return Asked(
        state.local(VIEW), training, state.local(ROW), state.local(CELLS), state.local(CELL)
    )


def show(lab: Lab, wanted: Asked) -> None:
    if not state.local(OF) and (wanted.row, wanted.edits, wanted.cell) != (None, (), None):
        state.set(of=_table())
    widgets.tabs("View", VIEWS, VIEW.name, wanted.view)
    with st.spinner("Working it out…"):
        drawn = _board(lab, wanted)
    if drawn is None:
        downloads(lab)
    else:
        board.show(drawn, "dt-predict", lambda event: _act(lab, event))


def _board(lab: Lab, wanted: Asked) -> bytes | None:
    match wanted.view:
        case "row":
            return journey_board(lab, wanted.row, wanted.edits)
        case "rules":
            return rules_board(lab)
        case "mistakes" if lab.dataset.task == "classification":
            return mistakes_board(lab, wanted.training, wanted.cell)
        case "mistakes":
            return misses_board(lab, wanted.training)
        case "importance":
            return importance_board(lab)
    return None


def _act(lab: Lab, event: board.Event) -> None:
    action, value = event.get("action"), str(event.get("value", ""))[:LONGEST_EDIT]
    if action == "edit":
        typed = typed_cells(lab.dataset.features.columns, (*state.local(CELLS), value))
        state.set(cells=[f"{name}={text}" for name, text in typed.items()], of=_table())
    elif action in ("row", "follow"):
        state.clear(CELLS.name)
        state.set(view="row", row=value.strip() or 0, of=_table())
    elif action == "cell":
        state.set(cell=value, of=_table())
    elif action == "on":
        state.set(on=value)


def _table() -> str:
    return state.resolved().table.key
