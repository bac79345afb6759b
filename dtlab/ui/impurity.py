"""Impurity's state, tabs and clicks."""

from dtlab.topics.impurity import groups
from dtlab.topics.impurity.board import impurity_board
from dtlab.ui import board, state, widgets


def current() -> groups.ImpurityState:
    items = state.local(groups.ITEMS)
    return groups.ImpurityState(
        state.local(groups.PART),
        items,
        state.local(groups.moved_param(items)),
        state.local(groups.MEASURE),
        state.local(groups.GUESS),
    )


def show(bench: groups.ImpurityState) -> None:
    labels = {name: f"**{n}**  {words}" for n, (name, words) in enumerate(groups.PARTS.items(), 1)}
    widgets.tabs("Part", labels, groups.PART.name, bench.part)
    board.show(impurity_board(bench), "dt-impurity", _on_event)


def _on_event(event: board.Event) -> None:
    state.set(**groups.changes(current(), str(event.get("action")), str(event.get("value"))))
