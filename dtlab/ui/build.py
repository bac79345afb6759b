"""Build's state and clicks. The learner's tree lives in the URL."""

from typing import Any

import streamlit as st

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.lab.settings import Param
from dtlab.topics.build import moves as stored
from dtlab.topics.build.actions import act
from dtlab.topics.build.board import build_board
from dtlab.topics.build.chooser import LAST_HINT
from dtlab.topics.build.contest import GUESSES, LARGER, SEEN, carried
from dtlab.topics.build.manual_tree import View, work_of
from dtlab.topics.build.moves import Moves
from dtlab.ui import board, notes, state

_VIEW: tuple[Param[Any], ...] = (
    Param("at", None, "a place in the tree, such as r.0.1", stored.read_place),
    settings.text("feature"),
    Param[Any]("left", (), "a list of whole numbers", lambda t: tuple(map(int, t.split(",")))),
    settings.text("cut"),
    settings.integer("hint", 0, 0, LAST_HINT),
    settings.choice("guess", None, (*GUESSES, SEEN)),
)
_NAMES = ("tree", *(param.name for param in _VIEW))


def current(lab: Lab) -> tuple[Moves, View]:
    table = _table(lab)

    def read(text: str) -> Moves:
        built_on, moves = stored.decode(text)
        if built_on != table:
            raise ValueError(text)
        return moves

    tree = Param[Moves]("tree", (), "a tree that this page built on this table", read)
    moves = state.local(tree, per_table=True)
    return moves, View(**{param.name: state.local(param, per_table=True) for param in _VIEW})


def show(lab: Lab, moves: Moves, view: View) -> None:
    with st.spinner("Scoring every question…"):
        drawn, kept = build_board(lab, moves, view), len(work_of(lab, moves).moves)
    notice = ""
    if kept < len(moves):
        notice = (
            f"Move {kept + 1} of your {len(moves)} does not fit these rows and settings, so the "
            "tree stops before it. Change them back to get it again, or carry on from here."
        )
    elif st.session_state.pop("dt-build-full", False):
        notice = "A link has no room for that move. Undo one, or let the algorithm finish."
    notes.notice(notice)
    board.show(drawn, "dt-build", lambda event: _on_event(lab, event))


def _on_event(lab: Lab, event: board.Event) -> None:
    if event.get("action") == "table":
        kept = carried(lab, work_of(lab, current(lab)[0]).moves)
        tree = {"tree": stored.encode(LARGER, kept)} if kept else {}
        state.clear(*_NAMES, *settings.OF_ONE_TABLE, "holdout", dataset=LARGER, **tree)
        return
    moves, view = act(lab, *current(lab), str(event.get("action")), str(event.get("value")))
    if not stored.has_room(_table(lab), moves):
        st.session_state["dt-build-full"] = True
        return
    values = vars(view) | {
        "at": view.at is not None and stored.place_text(view.at),
        "tree": moves and stored.encode(_table(lab), moves),
    }
    state.clear(*_NAMES, **{name: value for name, value in values.items() if value})


def _table(lab: Lab) -> str:
    """A bundled table goes by its name, so that the same rules can be tried on other rows."""
    return state.resolved().table.key if lab.private else lab.dataset.name
